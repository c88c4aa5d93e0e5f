package dev.stepnet.compile;

import dev.stepnet.exact.Fractions;
import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.geometry.polyhedron.ProductPolyhedron;
import dev.stepnet.geometry.polyhedron.Range;
import dev.stepnet.network.Affine;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Names a point of a cell, in short decimals where it finds such a one. */
final class Witness {
    private static final int TRIES = 24;
    private static final int NEIGHBOURS = 6;

    private final ProductPolyhedron cell;
    private final List<Affine> avoided;
    private final Meter meter;

    private Witness(ProductPolyhedron cell, List<Affine> avoided, Meter meter) {
        this.cell = cell;
        this.avoided = avoided;
        this.meter = meter;
    }

    /** A point at which none of some functions is 0. None of them may be 0 on the whole cell. */
    static List<BigFraction> in(ProductPolyhedron cell, List<Affine> avoided, Meter meter) {
        Witness witness = new Witness(cell, avoided, meter);
        List<BigFraction> first = witness.point(0, 0);
        // On a slanted wall the last coordinates are forced, and may be no decimals: try other orders and values.
        return isDecimal(first)
                ? first
                : IntStream.range(1, TRIES)
                        .mapToObj(i -> witness.point(i % cell.inputs(), i / cell.inputs()))
                        .filter(Witness::isDecimal)
                        .findFirst()
                        .orElse(first);
    }

    /** A point at which a function is not 0, if there is one. */
    static Optional<List<BigFraction>> ofNonZero(Circuit function, int inputs, CellLimit cellLimit) {
        ProductPolyhedron whole = function.whole(inputs);
        Optional<List<BigFraction>> found =
                Walk.everywhere(cellLimit).findNonZero(function, whole).map(leaf -> in(leaf, cellLimit));
        if (found.isEmpty() || isDecimal(found.get())) {
            return found;
        }
        return cellLimit
                .attempt(
                        CellLimit.BRIEF,
                        brief -> Walk.everywhere(brief)
                                .find(
                                        function,
                                        whole,
                                        leaf -> !leaf.cell().zeroes(leaf.law(), brief.meter())
                                                && isDecimal(in(leaf, brief)))
                                .map(leaf -> in(leaf, brief)))
                .flatMap(better -> better)
                .or(() -> found);
    }

    private static List<BigFraction> in(Walk.Leaf leaf, CellLimit cellLimit) {
        return in(leaf.cell(), List.of(leaf.law()), cellLimit.meter());
    }

    private static boolean isDecimal(List<BigFraction> point) {
        return point.stream().allMatch(value -> Fractions.exactDecimal(value).isPresent());
    }

    /**
     * Fixes the inputs in turn, passing over some good values of the first that has a choice. It goes backwards because
     * walls eliminate the first inputs, so that fixing a late one moves just one of the cell's lines.
     */
    private List<BigFraction> point(int start, int passed) {
        BigFraction[] point = new BigFraction[cell.inputs()];
        ProductPolyhedron rest = cell;
        int toPass = passed;
        for (int i = 0; i < point.length; i++) {
            int input = point.length - 1 - (start + i) % point.length;
            Range range = rest.range(offset(input, BigFraction.ZERO), meter);
            BigFraction only = range.only();
            if (only != null) {
                point[input] = only;
                continue;
            }
            // Each avoided function rules out one inner value at most, so this ends.
            var values = decimals(range).iterator();
            ProductPolyhedron slice = null;
            while (slice == null || !isUsable(slice) || toPass-- > 0) {
                point[input] = values.next();
                slice = rest.on(offset(input, point[input]), meter);
            }
            rest = slice;
        }
        return List.of(point);
    }

    private boolean isUsable(ProductPolyhedron slice) {
        return avoided.stream().noneMatch(function -> slice.zeroes(function, meter));
    }

    private static Hyperplane offset(int input, BigFraction value) {
        return Hyperplane.of(Affine.of(Map.of(input, BigFraction.ONE), value.negate()));
    }

    /** Endless values of a range and its ends: few decimal places first, and of those the nearest to 0. */
    private Stream<BigFraction> decimals(Range range) {
        BigFraction low = range.low();
        BigFraction high = range.high();
        BigFraction nearest =
                low != null && low.signum() > 0 ? low : high != null && high.signum() < 0 ? high : BigFraction.ZERO;
        return Stream.iterate(0, places -> places + 1)
                .flatMap(places -> near(nearest, places))
                .filter(value ->
                        (low == null || low.compareTo(value) <= 0) && (high == null || value.compareTo(high) <= 0));
    }

    private Stream<BigFraction> near(BigFraction value, int places) {
        meter.spend(200L * Meter.BIG * (1 + places / 10));
        BigInteger centre = new BigDecimal(value.getNumerator())
                .divide(new BigDecimal(value.getDenominator()), places, RoundingMode.DOWN)
                .unscaledValue();
        return IntStream.rangeClosed(-NEIGHBOURS, NEIGHBOURS)
                .mapToObj(step -> centre.subtract(BigInteger.valueOf(step)))
                .sorted(Comparator.comparing(BigInteger::abs))
                .map(digits -> Fractions.of(new BigDecimal(digits, places)));
    }
}
