package dev.stepnet.inference;

import dev.stepnet.exact.NormalEquations;
import dev.stepnet.objective.CoupledCells;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.ExactMoments;
import dev.stepnet.objective.LawLayout;
import dev.stepnet.objective.Problem;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Hansen's (2000) interval for the one break of a least-squares fit on one input: the splits whose likelihood ratio,
 * n (RSS - least RSS) / least RSS, is at most -2 ln(1 - sqrt(level)).
 */
public final class ProfileInterval {
    private final Problem problem;
    private final Meter meter = Meter.unlimited();

    /** The rows with weight, by their input. Split s has the first s of these points on its left. */
    private final DistinctPoints points;

    private final int[][] uses;
    private final LawLayout layout;

    /** The greatest sum of squares in the interval, in the unit of the moments. */
    private final BigFraction limit;

    private ProfileInterval(Problem problem, Evaluation fit, double level) {
        this.problem = problem;
        IntegerTable table = problem.table();
        int[] weighted = CoupledCells.weighted(problem, Sorting.identity(table.rows()));
        DistinctPoints gathered =
                DistinctPoints.by(List.of(table.inputs().get(0).select(weighted)), weighted.length, meter);
        points = new DistinctPoints(
                gathered.start(),
                Arrays.stream(gathered.rows()).map(i -> weighted[i]).toArray());
        RowPartition regions = fit.regions();
        int left = regions.rows()[0][0] < regions.rows()[1][0] ? 0 : 1;
        uses = CoupledCells.uses(
                problem,
                regions.width(),
                List.of(regions.patterns().get(left), regions.patterns().get(1 - left)),
                meter);
        layout = problem.layout(CoupledCells.laws(uses));
        double critical = -2 * StrictMath.log1p(-Math.sqrt(level));
        limit = problem.loss()
                .total(fit.losses())
                .multiply(BigFraction.from(critical)
                        .divide(table.counts().of(weighted))
                        .add(1))
                .divide(ExactMoments.unit(problem));
    }

    /**
     * The least and the greatest last value of the left region.
     *
     * @param fit an optimal one, with two regions and one break
     */
    public static List<BigFraction> of(Problem problem, Evaluation fit, double level) {
        return new ProfileInterval(problem, fit, level).ends();
    }

    private List<BigFraction> ends() {
        IntegerColumn input = problem.table().inputs().get(0);
        IntSummaryStatistics splits = allowedSplits();
        int low = splits.getMin();
        int high = splits.getMax();
        BigInteger[][] left = moments(0, low);
        BigInteger[][] right = moments(high, points.count());
        return Stream.of(true, false)
                .map(least -> outermost(low, high, left, right, least).orElseThrow())
                .map(split -> input.value(points.rows()[points.start()[split] - 1]))
                .toList();
    }

    /** Rows without weight count towards a region's size, on whichever side of the break they are needed. */
    private IntSummaryStatistics allowedSplits() {
        IntegerTable table = problem.table();
        DistinctPoints all = DistinctPoints.by(table.inputs(), table.rows(), meter);
        int[] before = table.counts().before(all);
        int least = problem.modelClass().minRows();
        IntSummaryStatistics splits = new IntSummaryStatistics();
        for (int point = 1, split = 0; point < all.count(); point++) {
            split += Integer.signum(CoupledCells.weighted(problem, all.rowsAt(point - 1)).length);
            if (split > 0
                    && split < points.count()
                    && before[point] >= least
                    && before[all.count()] - before[point] >= least) {
                splits.accept(split);
            }
        }
        return splits;
    }

    /** The least or greatest split in the interval among some, given the moments of the rows on either side of them all. */
    private OptionalInt outermost(int low, int high, BigInteger[][] left, BigInteger[][] right, boolean least) {
        // Taking in the rows between can only add to the least sum of squares.
        if (leastSquares(left, right).compareTo(limit) > 0) {
            return OptionalInt.empty();
        }
        if (low == high) {
            return OptionalInt.of(low);
        }
        int middle = (low + high) >>> 1;
        Supplier<OptionalInt> lower = () -> outermost(low, middle, left, plus(right, moments(middle, high)), least);
        Supplier<OptionalInt> upper =
                () -> outermost(middle + 1, high, plus(left, moments(low, middle + 1)), right, least);
        OptionalInt found = (least ? lower : upper).get();
        return found.isPresent() ? found : (least ? upper : lower).get();
    }

    private BigInteger[][] moments(int from, int to) {
        return ExactMoments.of(
                problem, Arrays.copyOfRange(points.rows(), points.start()[from], points.start()[to]), meter);
    }

    private static BigInteger[][] plus(BigInteger[][] a, BigInteger[][] b) {
        BigInteger[][] sum = new BigInteger[a.length][a.length];
        for (int i = 0; i < a.length; i++) {
            for (int j = 0; j < a.length; j++) {
                sum[i][j] = a[i][j].add(b[i][j]);
            }
        }
        return sum;
    }

    private BigFraction leastSquares(BigInteger[][] left, BigInteger[][] right) {
        BigInteger[][] gram = ExactMoments.ofDesign(layout, uses, cell -> cell == 0 ? left : right, meter);
        return new NormalEquations(gram, meter).least().lower();
    }
}
