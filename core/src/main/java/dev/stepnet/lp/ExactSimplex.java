package dev.stepnet.lp;

import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Span;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.PriorityQueue;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The method of {@link Simplex} in integers. It starts from that solver's answer, which as a rule it only has to
 * confirm, and ends at a true optimum whatever the rank or the ties.
 */
public final class ExactSimplex {
    /** One term max(low r, high r), with r = b - a.x. */
    public record Row(BigInteger[] a, BigInteger b, BigInteger low, BigInteger high) {}

    public record Optimum(BigFraction[] x, BigFraction value) {}

    /** A row whose residual reaches zero after a step proportional to distance / speed, both non-negative. */
    private record Kink(int row, BigInteger distance, BigInteger speed, BigInteger rise) {
        int compare(Kink other) {
            int order = distance.multiply(other.speed).compareTo(other.distance.multiply(speed));
            return order != 0 ? order : Integer.compare(row, other.row);
        }
    }

    /** After so many pivots without progress, Bland's rule takes over until there is some: it cannot cycle. */
    private static final int PATIENCE = 30;

    private final int size;
    private final int columns;
    private final IntFunction<Row> rows;
    private final Meter meter;
    private final int[] basis;
    private final BitSet high = new BitSet();
    private int stalls;

    // The basis's inverse by column, and the vertex, over one positive denominator.
    private BigInteger[][] edges = {};
    private BigInteger[] x = {};
    private BigInteger denominator = BigInteger.ONE;

    private ExactSimplex(int size, IntFunction<Row> rows, int[] basis, Meter meter) {
        this.size = size;
        this.columns = basis.length;
        this.rows = rows;
        this.basis = basis;
        this.meter = meter;
    }

    /**
     * Minimises the sum of the rows, which must be bounded below.
     *
     * @param approximate the same program, up to a positive factor on each row and column
     */
    public static Optimum solve(IntFunction<Row> rows, Hinges approximate, Meter meter) {
        Vertex start = Simplex.solve(approximate, meter);
        ExactSimplex simplex =
                new ExactSimplex(approximate.rows(), rows, start.basis().clone(), meter);
        for (int i = 0; i < simplex.size; i++) {
            simplex.high.set(i, start.dual()[i] == approximate.high()[i]);
        }
        return simplex.solve();
    }

    private Optimum solve() {
        if (!invert()) {
            Arrays.fill(basis, -1);
            invert();
        }
        while (true) {
            BitSet inBasis = new BitSet();
            Arrays.stream(basis).filter(row -> row >= 0).forEach(inBasis::set);
            BigInteger[] pull = new BigInteger[columns];
            Arrays.fill(pull, BigInteger.ZERO);
            BigInteger value = BigInteger.ZERO;
            for (int i = inBasis.nextClearBit(0); i < size; i = inBasis.nextClearBit(i + 1)) {
                Row row = row(i);
                BigInteger residual = residual(row);
                if (residual.signum() != 0) {
                    high.set(i, residual.signum() > 0);
                }
                BigInteger dual = high.get(i) ? row.high : row.low;
                value = value.add(dual.multiply(residual));
                for (int j = 0; j < columns; j++) {
                    pull[j] = pull[j].add(dual.multiply(row.a[j]));
                }
            }
            if (!pivot(pull, inBasis)) {
                return new Optimum(
                        Arrays.stream(x)
                                .map(entry -> BigFraction.of(entry, denominator))
                                .toArray(BigFraction[]::new),
                        BigFraction.of(value, denominator));
            }
            invert();
        }
    }

    private Row row(int i) {
        meter.spend(4L * Meter.BIG * (columns + 1) * (1 + denominator.bitLength() / 1024));
        return rows.apply(i);
    }

    private BigInteger residual(Row row) {
        return row.b.multiply(denominator).subtract(Integers.dot(row.a, x));
    }

    private Row basisRow(int k) {
        if (basis[k] >= 0) {
            return rows.apply(basis[k]);
        }
        BigInteger[] unit = new BigInteger[columns];
        Arrays.setAll(unit, j -> j == k ? BigInteger.ONE : BigInteger.ZERO);
        return new Row(unit, BigInteger.ZERO, BigInteger.ZERO, BigInteger.ZERO);
    }

    /** Works out the edges and the vertex of the basis, unless it is singular. */
    private boolean invert() {
        Span span = new Span(2 * columns + 1, meter);
        for (int k = 0; k < columns; k++) {
            Row row = basisRow(k);
            BigInteger[] equation = Arrays.copyOf(row.a, 2 * columns + 1);
            Arrays.fill(equation, columns, 2 * columns, BigInteger.ZERO);
            equation[columns + k] = BigInteger.ONE.negate();
            equation[2 * columns] = row.b.negate();
            span.add(equation);
        }
        if (Arrays.stream(span.pivots()).anyMatch(pivot -> pivot >= columns)) {
            return false;
        }
        BigInteger sign = BigInteger.valueOf(span.determinant().signum());
        BigInteger[][] solutions = new BigInteger[columns + 1][];
        Arrays.setAll(
                solutions,
                k -> Arrays.stream(span.normal(columns + k), 0, columns)
                        .map(sign::multiply)
                        .toArray(BigInteger[]::new));
        edges = solutions;
        x = solutions[columns];
        denominator = span.determinant().abs();
        return true;
    }

    /** Exchanges one basis row whose dual is out of range. If none is, the duals prove the vertex optimal. */
    private boolean pivot(BigInteger[] pull, BitSet inBasis) {
        boolean bland = stalls > PATIENCE;
        int leaving = -1;
        BigInteger excess = BigInteger.ZERO;
        for (int k = 0; k < columns; k++) {
            Row row = basisRow(k);
            BigInteger dual = Integers.dot(pull, edges[k]).negate();
            BigInteger beyond =
                    dual.subtract(dual.min(row.high.multiply(denominator)).max(row.low.multiply(denominator)));
            if (beyond.signum() != 0
                    && (leaving < 0
                            || (bland ? basis[k] < basis[leaving] : beyond.abs().compareTo(excess.abs()) > 0))) {
                leaving = k;
                excess = beyond;
            }
        }
        if (leaving < 0) {
            return false;
        }
        PriorityQueue<Kink> kinks = kinks(edges[leaving], -excess.signum(), inBasis);
        Kink entering = kinks.remove();
        for (BigInteger descent = excess.abs(); !bland && descent.compareTo(entering.rise) > 0; ) {
            meter.spend(40L * Meter.BIG);
            descent = descent.subtract(entering.rise);
            high.flip(entering.row);
            entering = kinks.remove();
        }
        stalls = entering.distance.signum() == 0 ? stalls + 1 : 0;
        if (basis[leaving] >= 0) {
            high.set(basis[leaving], excess.signum() > 0);
        }
        basis[leaving] = entering.row;
        return true;
    }

    private PriorityQueue<Kink> kinks(BigInteger[] edge, int sign, BitSet inBasis) {
        PriorityQueue<Kink> kinks = new PriorityQueue<>(Kink::compare);
        for (int i = inBasis.nextClearBit(0); i < size; i = inBasis.nextClearBit(i + 1)) {
            Row row = row(i);
            BigInteger speed = Integers.dot(row.a, edge);
            BigInteger rise = speed.abs().multiply(row.high.subtract(row.low));
            if (rise.signum() > 0 && (sign * speed.signum() > 0) == high.get(i)) {
                kinks.add(new Kink(i, residual(row).abs(), speed.abs(), rise));
            }
        }
        return kinks;
    }
}
