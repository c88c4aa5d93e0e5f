package dev.stepnet.io;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.LogMean;
import dev.stepnet.io.model.LogOdds;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** What a {@link Model} says of one row. */
public final class Prediction {
    private final long region;
    private final BigDecimal output;
    private final @Nullable String label;
    private final boolean logOdds;
    private final boolean logMean;

    Prediction(long region, BigDecimal output, SavedModel model) {
        List<String> labels = model.network().labels();
        this.logOdds = model.givesProbabilities();
        this.logMean = model.givesLogMeans();
        this.region = region;
        this.output = output;
        this.label = labels.isEmpty() ? null : labels.get(output.signum() > 0 ? 1 : 0);
    }

    /** The number by which the model's description names the row's region. */
    public long region() {
        return region;
    }

    /** The network's output, also called the score. It is exact if it ends within 40 digits, and otherwise rounded to at least 17. */
    public BigDecimal output() {
        return new BigDecimal(Decimals.plain(output));
    }

    /** Empty unless the model is a classifier. */
    public Optional<String> label() {
        return Optional.ofNullable(label);
    }

    /** The probability of the second label. Empty unless the model was trained with logistic loss. */
    public OptionalDouble probability() {
        return logOdds ? OptionalDouble.of(LogOdds.probability(output())) : OptionalDouble.empty();
    }

    /**
     * The predicted count, exp(output). Empty unless the model was trained with Poisson loss. It is 0 for an output below
     * -700, and infinite for one above 700.
     */
    public OptionalDouble mean() {
        return logMean ? OptionalDouble.of(LogMean.mean(output())) : OptionalDouble.empty();
    }

    /** The label, or the mean, or else the output. */
    @Override
    public String toString() {
        if (logMean) {
            double mean = LogMean.mean(output);
            return Double.isFinite(mean) ? Decimals.plain(Fractions.shortestDecimal(mean)) : Double.toString(mean);
        }
        return label == null ? Decimals.plain(output) : label;
    }
}
