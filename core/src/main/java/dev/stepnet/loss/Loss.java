package dev.stepnet.loss;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What training minimises. Below, r is target - output, and the rows' losses are weighted and summed. */
public final class Loss {
    /** The families of losses. Later releases may add some. */
    public enum Kind {
        SQUARED,
        ABSOLUTE,
        MAX,
        ZERO_ONE,
        QUANTILE,
        HUBER,
        LOGISTIC,
        CUSTOM,
        POISSON
    }

    private final Kind kind;
    private final @Nullable BigDecimal parameter;
    private final @Nullable ConvexLoss function;

    private Loss(Kind kind, @Nullable BigDecimal parameter, @Nullable ConvexLoss function) {
        this.kind = kind;
        this.parameter = parameter;
        this.function = function;
    }

    /** The loss r^2. */
    public static Loss squared() {
        return new Loss(Kind.SQUARED, null, null);
    }

    /** The loss abs(r). */
    public static Loss absolute() {
        return new Loss(Kind.ABSOLUTE, null, null);
    }

    /** The largest weight x abs(r), instead of a sum. */
    public static Loss max() {
        return new Loss(Kind.MAX, null, null);
    }

    /** The loss 1 for a wrong label. */
    public static Loss zeroOne() {
        return new Loss(Kind.ZERO_ONE, null, null);
    }

    /** The loss max(q r, (q - 1) r), for q strictly between 0 and 1. */
    public static Loss quantile(double q) {
        return quantile(Column.of(q).get(0));
    }

    private static Loss quantile(BigDecimal q) {
        if (q.signum() <= 0 || q.compareTo(BigDecimal.ONE) >= 0) {
            throw new BadInputException("the quantile must lie strictly between 0 and 1, as in quantile:0.9");
        }
        return new Loss(Kind.QUANTILE, q, null);
    }

    /** The loss r^2 / 2 up to abs(r) = delta, and linear beyond. */
    public static Loss huber(double delta) {
        return huber(Column.of(delta).get(0));
    }

    private static Loss huber(BigDecimal delta) {
        if (delta.signum() <= 0) {
            throw new BadInputException("Huber's delta must be above 0, as in huber:1.5");
        }
        return new Loss(Kind.HUBER, delta, null);
    }

    /** The loss ln(1 + exp(-s x output)), s being -1 for the first label and +1 for the second. */
    public static Loss logistic() {
        return new Loss(Kind.LOGISTIC, null, null);
    }

    /**
     * The loss exp(output) - y x output - y + y ln(y) for a target y, which is half the Poisson deviance. The output is
     * the logarithm of the mean. A target need not be whole, but must be 0 or lie between 1e-100 and 1e100.
     */
    public static Loss poisson() {
        return new Loss(Kind.POISSON, null, null);
    }

    /** A caller's own loss. */
    public static Loss of(ConvexLoss function) {
        return new Loss(Kind.CUSTOM, null, function);
    }

    /** Reads the command line's spelling, such as {@code zero-one} or {@code quantile:0.9}. */
    public static Loss parse(String text) {
        String[] parts = text.strip().toLowerCase(Locale.ROOT).split(":", 2);
        return switch (parts.length == 2 ? parts[0] + ":" : parts[0]) {
            case "squared" -> squared();
            case "absolute" -> absolute();
            case "max" -> max();
            case "zero-one" -> zeroOne();
            case "logistic" -> logistic();
            case "poisson" -> poisson();
            case "quantile:" -> quantile(number(parts[1]));
            case "huber:" -> huber(number(parts[1]));
            default ->
                throw new BadInputException("'" + text + "' is no loss; use squared, absolute, max, zero-one,"
                        + " quantile:Q, huber:DELTA, logistic or poisson");
        };
    }

    private static BigDecimal number(String text) {
        try {
            return Column.of(List.of(new BigDecimal(text))).get(0);
        } catch (NumberFormatException e) {
            throw new BadInputException("the loss's parameter '" + text + "' is not a number", e);
        }
    }

    public Kind kind() {
        return kind;
    }

    /** The quantile, or Huber's delta. */
    public Optional<BigDecimal> parameter() {
        return Optional.ofNullable(parameter);
    }

    /** The function behind a caller's own loss. */
    public Optional<ConvexLoss> function() {
        return Optional.ofNullable(function);
    }

    /** Whether this loss can only be fitted to a target of two labels. */
    public boolean needsLabels() {
        return kind == Kind.ZERO_ONE || kind == Kind.LOGISTIC;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Loss that
                && kind == that.kind
                && Objects.equals(parameter, that.parameter)
                && Objects.equals(function, that.function);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, parameter, function);
    }

    /** The spelling that {@link #parse} reads, or {@code custom}. */
    @Override
    public String toString() {
        String name = kind.name().toLowerCase(Locale.ROOT).replace('_', '-');
        return parameter == null ? name : name + ":" + parameter.toPlainString();
    }
}
