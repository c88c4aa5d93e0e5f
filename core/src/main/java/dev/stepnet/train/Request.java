package dev.stepnet.train;

import dev.stepnet.loss.Loss;
import java.util.List;

/**
 * One fit's options, checked against its data.
 *
 * @param widths the hidden layers, of which there may be none
 * @param labels a classifier's two labels, or none
 * @param searchOnly whether to use the general search even where a special method applies, so as to compare the two
 */
public record Request(
        List<String> inputs,
        List<String> regressors,
        List<Integer> widths,
        boolean hasBase,
        Loss loss,
        List<String> labels,
        int minRows,
        double gap,
        int threads,
        boolean searchOnly) {}
