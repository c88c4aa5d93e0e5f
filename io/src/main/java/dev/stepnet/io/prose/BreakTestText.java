package dev.stepnet.io.prose;

import dev.stepnet.io.model.BreakTestRecord;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** Says what the test for a break found. */
public final class BreakTestText {
    private BreakTestText() {}

    /** Sentences, or none for a model that was not tested. */
    public static List<String> lines(SavedModel model) {
        TrainingRecord training = model.training();
        BreakTestRecord test = training == null ? null : training.breakTest();
        if (training == null || test == null) {
            return List.of();
        }
        BigDecimal statistic = test.statistic();
        boolean stopped = training.outcome().stoppedBy() != null;
        List<String> lines = new ArrayList<>();
        lines.add("Test against no break: "
                + (statistic == null
                        ? "the fit leaves no residual, so sup-F has no value"
                        : "sup-F " + (stopped ? ">= " : "= ") + Numbers.significant(statistic, 4))
                + "; p " + (stopped || test.undecided() > 0 ? "<= " : "= ")
                + Numbers.significant(test.pValue(), 3, RoundingMode.CEILING) + ".");
        lines.add("It is from " + Words.count(test.replicates(), "wild bootstrap refit") + " with seed " + test.seed()
                + ", and assumes independent rows, whose variances may differ.");
        if (test.undecided() > 0) {
            lines.add("The " + Words.count(test.undecided(), "unfinished refit")
                    + " count against the break; finished, they could lower p to "
                    + Numbers.significant(test.leastPValue(), 3) + " at best.");
        }
        return lines;
    }
}
