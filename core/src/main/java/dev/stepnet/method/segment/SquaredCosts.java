package dev.stepnet.method.segment;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.objective.CoupledCells;
import dev.stepnet.objective.Estimate;
import dev.stepnet.objective.Problem;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Costs under squared loss, in constant time from prefix sums of the moments of (1, regressors, target).
 *
 * <p>The cost is the last pivot of those moments. As in {@link Cholesky}, the diagonal is first shrunk by more than all
 * rounding can add, so the computed pivot is a lower bound. What was given up, at the computed law, bounds the
 * shortfall, and decides whether to go on from doubles to {@link DoubleDouble} numbers and from those to integers. For constant
 * pieces the upper end of an estimate is proven too.
 */
final class SquaredCosts implements Costs {
    private static final long MAX_DOUBLES = 1 << 25;
    private static final double MARGIN = Cholesky.margin(3, 2);

    /** A constant piece's cost, its total weight, and its mean target within an error. All of it is proven. */
    static class Level {
        double leastCost;
        double mostCost;
        double leastWeight;
        double mostWeight;
        double mean;
        double error;
    }

    private final Series series;
    private final List<IntegerColumn> columns;
    private final int order;
    private final double wideMargin;
    private final PrefixSums sums;

    /** For each regressor and position, the end of the longest piece from there on whose weighted rows it is fixed. */
    private final int[][] fixedUntil;

    private volatile @Nullable ExactSquares exact;

    SquaredCosts(Series series, List<IntegerColumn> regressors, Meter meter) {
        this.series = series;
        columns = Stream.concat(regressors.stream(), Stream.of(series.problem().target()))
                .toList();
        order = columns.size() + 1;
        // An entry errs by one ERROR in the sums and by less than half of one in each step of the elimination.
        wideMargin = order * (1 + order / 2.0) * PrefixSums.ERROR;
        List<List<Integers>> products = products();
        sums = PrefixSums.fitLongs(series, products)
                ? new PrefixSums(series, products, meter)
                : new PrefixSums(series, products.size(), this::moments, meter);
        fixedUntil = regressors.stream()
                .map(column -> fixedUntil(column.values(), meter))
                .toArray(int[][]::new);
    }

    /** Whether the sums for all the regressors are few enough to keep. */
    static boolean fits(Series series) {
        int size = series.problem().lawSize();
        return size == 1 || 2L * Cholesky.size(size + 1) * series.end() <= MAX_DOUBLES;
    }

    /** The costs with all regressors but those that depend on others over the whole table, and so on every piece. */
    static SquaredCosts of(Series series, Meter meter) {
        Problem problem = series.problem();
        if (problem.lawSize() == 1) {
            return new SquaredCosts(series, List.of(), meter);
        }
        int[] kept =
                CoupledCells.free(problem, series.cell(0, series.end())).get(0).independentColumns(problem, meter);
        List<IntegerColumn> regressors = problem.table().regressors();
        return new SquaredCosts(
                series,
                Arrays.stream(kept)
                        .filter(j -> j > 0)
                        .mapToObj(j -> regressors.get(j - 1))
                        .toList(),
                meter);
    }

    /** The factors of each moment, in the order of a packed triangle. */
    private List<List<Integers>> products() {
        List<List<Integers>> products = new ArrayList<>();
        for (int i = 0; i < order; i++) {
            for (int j = 0; j <= i; j++) {
                products.add(Stream.concat(
                                Stream.of(series.problem().table().weights()),
                                IntStream.of(i, j).filter(k -> k > 0).mapToObj(k -> columns.get(k - 1)))
                        .map(IntegerColumn::values)
                        .toList());
            }
        }
        return products;
    }

    private void moments(int row, DoubleDouble[] into) {
        into[0] = DoubleDouble.scaled(series.problem().table().weights(), row);
        for (int i = 1; i < order; i++) {
            DoubleDouble value = DoubleDouble.scaled(columns.get(i - 1), row);
            into[Cholesky.at(i, 0)] = into[0].times(value);
            for (int j = 1; j <= i; j++) {
                into[Cholesky.at(i, j)] = into[Cholesky.at(j, 0)].times(value);
            }
        }
    }

    private int[] fixedUntil(Integers values, Meter meter) {
        Integers weights = series.problem().table().weights().values();
        int[] until = new int[series.end()];
        int limit = series.end();
        int next = -1;
        int nextPosition = limit;
        for (int position = series.end() - 1; position >= 0; position--) {
            for (int i = series.offset(position + 1) - 1; i >= series.offset(position); i--) {
                meter.spend(5);
                int row = series.row(i);
                if (weights.signum(row) > 0) {
                    limit = next >= 0 && values.compare(row, next) != 0 ? nextPosition : limit;
                    next = row;
                    nextPosition = position;
                }
            }
            until[position] = limit;
        }
        return until;
    }

    boolean isConstant() {
        return order == 2;
    }

    @Override
    public long price(int from, int to) {
        return order <= 3 ? 10L * order : 5L * order * order * order;
    }

    @Override
    public Estimate estimate(int from, int to, double slack, Meter meter) {
        meter.spend(price(from, to));
        if (order > 3) {
            return finer(from, to, slack, meter);
        }
        // The same elimination as in inWide, written out in doubles for at most one regressor.
        int last = Cholesky.size(order - 1);
        double weight = sums.between(from, to, 0);
        double squares = sums.between(from, to, last + order - 1);
        double weightCut = cut(weight, to, 0);
        double squaresCut = cut(squares, to, last + order - 1);
        double pivot = weight - weightCut;
        double total = sums.between(from, to, last);
        double level = total / pivot;
        double cost = squares - squaresCut - level * total;
        double lost = squaresCut;
        if (order == 3 && to > fixedUntil[0][from]) {
            double x = sums.between(from, to, 1);
            double xx = sums.between(from, to, 2);
            double xCut = cut(xx, to, 2);
            double mean = x / pivot;
            double spread = xx - xCut - mean * x;
            double covariance = sums.between(from, to, 4) - mean * total;
            double slope = covariance / spread;
            cost -= slope * covariance;
            level -= slope * mean;
            lost += slope * slope * xCut;
            pivot = Math.min(pivot, spread);
        }
        lost = 4 * (lost + level * level * weightCut);
        double lower = cost > 0 ? cost : 0;
        double upper = lower + lost;
        if (!(pivot > 0 && lost <= slack)) {
            Estimate finer = finer(from, to, slack, meter);
            lower = finer.lower();
            upper = finer.upper();
        }
        return new Estimate(lower, upper);
    }

    private double cut(double diagonal, int to, int term) {
        return MARGIN * Math.abs(diagonal) + wideMargin * sums.before(to, term) + Rounding.TINY;
    }

    private Estimate finer(int from, int to, double slack, Meter meter) {
        if (series.offset(to) - series.offset(from) == 1) {
            return Estimate.exactly(0);
        }
        meter.spend(5L * order * order * order);
        Estimate wide = inWide(from, to);
        return wide.upper() - wide.lower() <= slack ? wide : exact(meter).estimate(from, to, meter);
    }

    private Estimate inWide(int from, int to) {
        // A regressor that is fixed on the piece adds nothing to the constant, and would make the moments singular.
        int[] used = new int[order];
        int size = 0;
        for (int j = 0; j < order; j++) {
            if (j == 0 || j == order - 1 || to > fixedUntil[j - 1][from]) {
                used[size++] = j;
            }
        }
        DoubleDouble[] reduced = new DoubleDouble[Cholesky.size(size)];
        DoubleDouble[] factor = new DoubleDouble[reduced.length];
        double[] cuts = new double[size];
        for (int i = 0; i < size; i++) {
            cuts[i] = wideMargin * sums.before(to, Cholesky.at(used[i], used[i])) + Rounding.TINY;
            for (int j = 0; j <= i; j++) {
                DoubleDouble entry = sums.wide(from, to, Cholesky.at(used[i], used[j]))
                        .minus(new DoubleDouble(i == j ? cuts[i] : 0, 0));
                for (int k = 0; k < j; k++) {
                    entry = entry.minus(reduced[Cholesky.at(i, k)].times(factor[Cholesky.at(j, k)]));
                }
                reduced[Cholesky.at(i, j)] = entry;
                factor[Cholesky.at(i, j)] = i == j ? DoubleDouble.ONE : entry.over(reduced[Cholesky.at(j, j)]);
            }
            if (i < size - 1 && !(reduced[Cholesky.at(i, i)].high() > 0)) {
                // No law does worse than zero, which settles a piece without weight.
                int squares = Cholesky.size(order) - 1;
                double most = sums.between(from, to, squares);
                return new Estimate(0, most + cut(most, to, squares));
            }
        }
        double[] law = new double[size];
        law[size - 1] = -1;
        double lost = cuts[size - 1];
        for (int j = size - 2; j >= 0; j--) {
            for (int i = j + 1; i < size; i++) {
                law[j] -= factor[Cholesky.at(i, j)].high() * law[i];
            }
            lost += law[j] * law[j] * cuts[j];
        }
        double cost = Math.max(0, reduced[reduced.length - 1].high());
        return new Estimate(Rounding.down(cost, 1), cost * (1 + 4 * Rounding.EPSILON) + 4 * lost);
    }

    private ExactSquares exact(Meter meter) {
        ExactSquares known = exact;
        return known != null ? known : prepareExact(meter);
    }

    private synchronized ExactSquares prepareExact(Meter meter) {
        ExactSquares known = exact;
        if (known == null) {
            known = new ExactSquares(series, columns, meter.uncounted());
            exact = known;
        }
        return known;
    }

    /** What {@link #estimate} gives for constant pieces and more, in one go and without an allocation. */
    void measure(int from, int to, double slack, Meter meter, Level into) {
        double weight = sums.between(from, to, 0);
        double total = sums.between(from, to, 1);
        double squares = sums.between(from, to, 2);
        double weightCut = cut(weight, to, 0);
        double squaresCut = cut(squares, to, 2);
        double level = total / (weight - weightCut);
        double cost = squares - squaresCut - level * total;
        double lost = 4 * (squaresCut + level * level * weightCut);
        if (weight > weightCut && lost <= slack) {
            into.leastCost = cost > 0 ? cost : 0;
            into.mostCost = into.leastCost + lost;
        } else {
            Estimate finer = finer(from, to, slack, meter);
            into.leastCost = finer.lower();
            into.mostCost = finer.upper();
        }
        locate(weight, total, to, into);
    }

    /** Targets are scaled into [-1, 1], so the sum of weights bounds the size of the sum of weighted targets. */
    private void locate(double weight, double total, int to, Level into) {
        double doubt = PrefixSums.ERROR * sums.before(to, 0) + Rounding.TINY;
        double weightError = 4 * Rounding.EPSILON * Math.abs(weight) + doubt;
        boolean known = weight > 4 * weightError;
        double inverse = known ? 1 / weight : 0;
        into.leastWeight = known ? weight - weightError : 0;
        into.mostWeight = weight + weightError;
        into.mean = total * inverse;
        into.error = known ? 8 * Rounding.EPSILON * Math.abs(into.mean) + 4 * doubt * inverse : 1;
    }
}
