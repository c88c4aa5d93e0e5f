package dev.stepnet.io.model;

import dev.stepnet.loss.Loss;
import dev.stepnet.objective.LossFunction;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Tolerance;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a model was asked to be: the columns of the target and the weights, and the class that was searched.
 *
 * @param modelClass every option of training; the widths in it are those asked for, which the network may not need
 */
public record TrainingOptions(String target, @Nullable String weights, ModelClass modelClass, Preparation preparation) {
    public TrainingOptions(String target, @Nullable String weights, ModelClass modelClass) {
        this(target, weights, modelClass, Preparation.NONE);
    }

    /** Whether rows may differ in weight. */
    public boolean isWeighted() {
        return weights != null || preparation.balances();
    }

    public List<String> inputs() {
        return modelClass.inputs();
    }

    /** Empty for a plain network. */
    public List<String> regressors() {
        return modelClass.regressors();
    }

    /** Empty where the width is free. */
    public List<Integer> layers() {
        return modelClass.widths();
    }

    public boolean noBase() {
        return !modelClass.hasBase();
    }

    public Loss loss() {
        return modelClass.loss();
    }

    public LossFunction lossFunction() {
        return LossFunction.of(loss());
    }

    /** The gap within which a fit counts as optimal. Its absolute part is for each unit of weight. */
    public Tolerance tolerance() {
        return lossFunction().tolerance(modelClass);
    }

    public int minRows() {
        return modelClass.minRows();
    }

    /** The price of the output weights of one layer of free width. */
    public @Nullable BigDecimal penalty() {
        return modelClass.uses(ModelClass.PENALTY) ? modelClass.get(ModelClass.PENALTY) : null;
    }

    /** What the objective adds to the loss, as "penalty", "ridge" or "break cost", if anything. */
    public Optional<String> charge() {
        return Stream.of(ModelClass.PENALTY, ModelClass.RIDGE, ModelClass.BREAK_COST)
                .filter(modelClass::uses)
                .map(option -> option.name().replace('_', ' '))
                .findAny();
    }

    /** The options in use that have no accessor here, as plain values by name. */
    public Map<String, Object> others() {
        Map<String, Object> others = new LinkedHashMap<>(modelClass.named());
        OptionsJson.FIRST_KEYS.keySet().forEach(option -> others.remove(option.name()));
        return others;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TrainingOptions that
                && target.equals(that.target)
                && Objects.equals(weights, that.weights)
                && preparation.equals(that.preparation)
                && modelClass.named().equals(that.modelClass.named());
    }

    @Override
    public int hashCode() {
        return Objects.hash(target, weights, preparation, modelClass.named());
    }
}
