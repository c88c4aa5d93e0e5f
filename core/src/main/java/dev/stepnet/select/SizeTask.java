package dev.stepnet.select;

import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.problem.ModelClass;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * What a selection by size is asked for.
 *
 * @param weight that of all the rows
 * @param asked the inputs and the loss, and whatever else every candidate must obey
 * @param columns the inputs, in groups that get slopes together
 */
public record SizeTask(Dataset data, BigFraction weight, ModelClass asked, List<List<String>> columns, int maxSize) {
    public SizeTask(Dataset data, ModelClass asked, List<List<String>> columns, int maxSize) {
        this(data, Rows.totalWeight(data), asked, columns, maxSize);
    }

    /** The first is a sum of steps under a middling ridge. */
    public List<Recipe> recipes(int mostRidges) {
        return Recipe.all(asked, weight.divide(data.totalCount()), maxSize, mostRidges);
    }

    boolean isLogistic() {
        return asked.loss().equals(Loss.logistic());
    }
}
