package dev.stepnet.io;

import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a {@link Model} says of one row. */
public final class Prediction {
    private final long region;
    private final BigDecimal output;
    private final @Nullable String label;

    Prediction(long region, BigDecimal output, List<String> labels) {
        this.region = region;
        this.output = new BigDecimal(Decimals.plain(output));
        this.label = labels.isEmpty() ? null : labels.get(output.signum() > 0 ? 1 : 0);
    }

    /** The number by which the model's description names the row's region. */
    public long region() {
        return region;
    }

    /** The network's output: exact if it ends within 40 digits, and otherwise rounded to at least 17. */
    public BigDecimal output() {
        return output;
    }

    /** Empty unless the model is a classifier. */
    public Optional<String> label() {
        return Optional.ofNullable(label);
    }

    /** The label, or else the output. */
    @Override
    public String toString() {
        return label == null ? output.toPlainString() : label;
    }
}
