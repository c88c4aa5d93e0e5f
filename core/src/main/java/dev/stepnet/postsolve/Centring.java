package dev.stepnet.postsolve;

import dev.stepnet.exact.Fractions;
import dev.stepnet.lp.Margin;
import dev.stepnet.network.Affine;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.LinearForm;
import dev.stepnet.table.Standardised;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import dev.stepnet.work.Stopped;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a neuron for people: on no input that it can do without, midway between its two sides, with a leading weight of 1 or -1 and the fewest digits
 * that keep every point strictly on its side. Each candidate is checked exactly.
 */
public final class Centring {
    private static final int DIGITS_OF_DOUBLE = 15;

    /** Each input costs a linear program, so a neuron with hundreds of them keeps those that this leaves untried. */
    private static final long DROPPING_WORK = 4_000_000_000L;

    private final List<IntegerColumn> features;
    private final int size;
    private final BitSet fires;
    private final Meter meter;

    private Centring(List<IntegerColumn> features, int size, BitSet fires, Meter meter) {
        this.features = features;
        this.size = size;
        this.fires = fires;
        this.meter = meter;
    }

    /**
     * An equivalent of a neuron that fires on just these of the features' rows.
     *
     * @param optional if this stops, the neuron keeps its own direction and inputs
     *
     */
    public static Affine centre(
            Affine neuron, List<IntegerColumn> features, int size, BitSet fires, Meter meter, Meter optional) {
        if (fires.isEmpty() || fires.cardinality() == size) {
            return Affine.constant(BigFraction.of(fires.isEmpty() ? -1 : 1));
        }
        Centring centring = new Centring(features, size, fires, meter);
        return centring.withoutNeedlessInputs(centring.centre(neuron, optional), optional);
    }

    private Affine centre(Affine neuron, Meter optional) {
        Affine found = shortest(neuron.weights().size() == 1 ? neuron : widest(optional));
        // Margins too thin for doubles leave the neuron's own direction, which separates the sides by definition.
        Affine own = normalised(neuron);
        for (int digits = 4; found == null && digits <= 4096; digits *= 2) {
            found = withThreshold(round(own, digits));
        }
        return found != null ? found : Objects.requireNonNull(withThreshold(own));
    }

    /** The direction in the fewest digits that separate the sides, with its threshold; null if doubles have too few. */
    private @Nullable Affine shortest(Affine direction) {
        Affine found = null;
        for (int digits = 1;
                found == null
                        && digits <= DIGITS_OF_DOUBLE
                        && !direction.weights().isEmpty();
                digits++) {
            found = withThreshold(round(normalised(direction), digits));
        }
        return found;
    }

    /**
     * Tries to do without each input, the one with the least effect first. One pass is enough: an input that is needed
     * beside some others is needed beside fewer of them.
     */
    private Affine withoutNeedlessInputs(Affine neuron, Meter optional) {
        List<IntegerColumn> candidates = IntegerColumn.readBy(neuron, features);
        candidates.sort(Comparator.comparing(
                input -> Objects.requireNonNull(neuron.weights().get(input.index()))
                        .abs()
                        .multiply(input.scaledUnit())));
        Meter budget = optional.limitedTo(DROPPING_WORK);
        Affine lean = neuron;
        try {
            for (IntegerColumn input : candidates) {
                budget.poll();
                List<IntegerColumn> rest = IntegerColumn.readBy(lean, features);
                if (rest.removeIf(other -> other.index() == input.index()) && !rest.isEmpty()) {
                    lean = Objects.requireNonNullElse(new Centring(rest, size, fires, budget).separating(), lean);
                }
            }
            return lean;
        } catch (Stopped e) {
            return lean;
        }
    }

    /** A short neuron that separates the sides, if one is found. */
    private @Nullable Affine separating() {
        if (features.size() > 1) {
            Affine direction = widest(meter);
            return direction.weights().isEmpty() || withThreshold(normalised(direction)) == null
                    ? null
                    : shortest(direction);
        }
        Affine rising = Affine.of(Map.of(features.get(0).index(), BigFraction.ONE), BigFraction.ZERO);
        Affine found = withThreshold(rising);
        return found != null ? found : withThreshold(rising.negate());
    }

    private Affine widest(Meter optional) {
        Standardised points;
        double[] weights;
        try {
            points = Standardised.of(features, Sorting.identity(size), optional);
            weights = Margin.widest(points.values(), points.columns(), fires::get, optional);
        } catch (Stopped e) {
            return Affine.ZERO;
        }
        double largest =
                Arrays.stream(weights, 1, weights.length).map(Math::abs).max().orElseThrow();
        Arrays.setAll(weights, j -> Math.abs(weights[j]) > 1e-9 * largest ? weights[j] : 0);
        double[] scaled = points.onScaled(weights);
        return Arrays.stream(scaled).allMatch(Double::isFinite) ? IntegerColumn.affine(features, scaled) : Affine.ZERO;
    }

    private static Affine normalised(Affine neuron) {
        BigFraction lead =
                Objects.requireNonNull(neuron.weights().get(neuron.weights().firstKey()));
        return Affine.of(neuron.weights(), BigFraction.ZERO).times(lead.abs().reciprocal());
    }

    /** Every number of a function rounded to so many significant digits. */
    public static Affine round(Affine function, int digits) {
        MathContext context = new MathContext(digits, RoundingMode.HALF_EVEN);
        Map<Integer, BigFraction> weights = new TreeMap<>(function.weights());
        weights.replaceAll((index, weight) -> Fractions.of(Fractions.round(weight, context)));
        return Affine.of(weights, Fractions.of(Fractions.round(function.bias(), context)));
    }

    /** The direction with a threshold between the sides, or null if it does not separate them. */
    private @Nullable Affine withThreshold(Affine direction) {
        LinearForm form = new LinearForm(direction, features);
        double silentTop = Double.NEGATIVE_INFINITY;
        double firingBottom = Double.POSITIVE_INFINITY;
        double[] values = new double[size];
        for (int row = 0; row < size; row++) {
            meter.spend(4L * form.cost());
            values[row] = form.approximate(row);
            if (fires.get(row)) {
                firingBottom = Math.min(firingBottom, values[row]);
            } else {
                silentTop = Math.max(silentTop, values[row]);
            }
            if (silentTop - firingBottom > 3 * form.error()) {
                return null;
            }
        }
        BigInteger low = null;
        BigInteger high = null;
        for (int row = 0; row < size; row++) {
            if (Math.abs(values[row] - (fires.get(row) ? firingBottom : silentTop)) <= 3 * form.error()) {
                meter.spend((long) Meter.BIG * form.cost());
                BigInteger value = form.numerator(row);
                if (fires.get(row)) {
                    high = high == null ? value : high.min(value);
                } else {
                    low = low == null ? value : low.max(value);
                }
            }
        }
        if (low == null || high == null || low.compareTo(high) >= 0) {
            return null;
        }
        return Affine.of(
                direction.weights(),
                Fractions.of(
                        shortestBetween(new BigDecimal(low), new BigDecimal(high), new BigDecimal(form.denominator()))
                                .negate()));
    }

    /** The shortest decimal in the middle half of an interval, whose ends are given over a positive denominator. */
    static BigDecimal shortestBetween(BigDecimal low, BigDecimal high, BigDecimal denominator) {
        BigDecimal quadruple = denominator.multiply(BigDecimal.valueOf(4));
        BigDecimal middle = low.add(high).multiply(BigDecimal.valueOf(2));
        BigDecimal reach = high.subtract(low);
        BigDecimal width = reach.divide(quadruple, MathContext.DECIMAL32);
        for (int scale = width.scale() - width.precision() - 1; ; scale++) {
            BigDecimal rounded = middle.divide(quadruple, scale, RoundingMode.HALF_EVEN);
            if (rounded.multiply(quadruple).subtract(middle).abs().compareTo(reach) <= 0) {
                return rounded;
            }
        }
    }
}
