package dev.stepnet.select;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.data.Limits;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.problem.CountRange;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Draws tables like the training one from a fitted network. The inputs stay, since drawing whole rows is known to misjudge
 * a break's position. Labels and Poisson counts are drawn from the fitted means. Under any other loss, each occurrence of a
 * row takes the residual and the weight of a random one of its own region.
 */
public final class Resampler {
    private static final MathContext DIGITS = new MathContext(30);
    private static final MathContext RATE_DIGITS = new MathContext(15);

    /** What a row has to give. Under zero-one loss its residual is 1 for a wrong label, and otherwise 0. */
    private record Gift(BigDecimal residual, BigDecimal weight) {}

    /** A region's gifts, with the running sum of their occurrences. */
    private record Pool(List<Gift> gifts, int[] ends) {}

    private final Dataset data;
    private final Draws draws;
    private final Loss.Kind kind;
    private final BigDecimal[] outputs;

    /** A balanced fit gives the log-odds among equally common labels. This turns them into those of the table. */
    private final double priorLogOdds;

    /** For each row, the pool of its region. */
    private final Pool[] pools;

    /** For each row, the occurrences that draw a gift there: with counts, one row draws for all that have its columns. */
    private final int[] takers;

    public Resampler(Network network, Loss loss, Dataset training, long seed) {
        this.data = DrawnTable.sorted(training, loss);
        this.draws = new Draws(seed);
        this.kind = loss.kind();
        this.outputs = new BigDecimal[data.rows()];
        this.priorLogOdds = data.isBalanced() ? logOdds(data.unbalanced()) : 0;
        Map<BitSet, List<Integer>> regions = new HashMap<>();
        Map<BitSet, Affine> laws = new HashMap<>();
        List<Column> columns = network.inputs().stream()
                .map(name -> Objects.requireNonNull(data.columns().get(name)))
                .toList();
        int places = finestPlace(data.target());
        takers = new int[data.rows()];
        for (int row = 0, first = 0; row < outputs.length; row++) {
            List<BigDecimal> values = valuesAt(columns, row);
            BitSet region = network.region(values);
            outputs[row] =
                    decimal(laws.computeIfAbsent(region, network::law).apply(i -> Fractions.of(values.get(i))), places);
            if (Rows.weight(data, row).signum() > 0) {
                regions.computeIfAbsent(region, key -> new ArrayList<>()).add(row);
                boolean joins =
                        data.counts().isPresent() && takers[first] > 0 && values.equals(valuesAt(columns, first));
                first = joins ? first : row;
                takers[first] += data.count(row);
            }
        }
        pools = new Pool[data.rows()];
        for (List<Integer> rows : regions.values()) {
            Pool pool = pool(rows);
            rows.forEach(row -> pools[row] = pool);
        }
    }

    /** No table that is drawn has more rows than this. */
    public static long mostRows(Dataset training, Loss loss) {
        long each = loss.kind() == Loss.Kind.POISSON
                ? 1
                : loss.needsLabels() && training.unbalanced().weightsOfOne().isEmpty() ? 2 : training.rows() + 1;
        return Math.min(training.totalCount(), each * training.rows());
    }

    private Pool pool(List<Integer> rows) {
        List<Gift> gifts = rows.stream().map(this::gift).toList();
        if (data.counts().isEmpty()) {
            return new Pool(gifts, IntStream.rangeClosed(1, gifts.size()).toArray());
        }
        Map<Gift, Integer> distinct = new LinkedHashMap<>();
        IntStream.range(0, gifts.size())
                .forEach(i -> distinct.merge(gifts.get(i), data.count(rows.get(i)), Integer::sum));
        int[] ends = distinct.values().stream().mapToInt(Integer::intValue).toArray();
        Arrays.parallelPrefix(ends, Integer::sum);
        return new Pool(List.copyOf(distinct.keySet()), ends);
    }

    private Gift gift(int row) {
        BigDecimal observed = data.target().get(row);
        BigDecimal residual = kind == Loss.Kind.ZERO_ONE
                ? bit((outputs[row].signum() > 0) != (observed.signum() > 0))
                : observed.subtract(outputs[row]).stripTrailingZeros();
        return new Gift(residual, Rows.weightOfOne(data, row));
    }

    private static BigDecimal bit(boolean holds) {
        return holds ? BigDecimal.ONE : BigDecimal.ZERO;
    }

    private static double logOdds(Dataset data) {
        double[] totals = new double[2];
        for (int row = 0; row < data.rows(); row++) {
            totals[data.target().get(row).signum() > 0 ? 1 : 0] +=
                    Rows.weight(data, row).doubleValue();
        }
        return totals[0] > 0 && totals[1] > 0 ? StrictMath.log(totals[1] / totals[0]) : 0;
    }

    private static List<BigDecimal> valuesAt(List<Column> columns, int row) {
        return columns.stream().map(column -> column.get(row)).toList();
    }

    private static int finestPlace(Column target) {
        return IntStream.range(0, target.size())
                .map(row -> target.get(row).scale())
                .max()
                .orElse(0);
    }

    /** Three places beyond the target's own keep the drawn values short, and so as quick to fit. */
    private BigDecimal decimal(BigFraction output, int places) {
        return kind == Loss.Kind.ZERO_ONE || kind == Loss.Kind.LOGISTIC || kind == Loss.Kind.POISSON
                ? Fractions.round(output, DIGITS)
                : new BigDecimal(output.getNumerator())
                        .divide(new BigDecimal(output.getDenominator()), places + 3, RoundingMode.HALF_EVEN);
    }

    public Dataset next() {
        DrawnTable table = new DrawnTable(data);
        for (int row = 0; row < outputs.length; row++) {
            if (kind == Loss.Kind.LOGISTIC) {
                drawLabels(row, table);
            } else if (Rows.weight(data, row).signum() == 0) {
                table.add(row, data.target().get(row), BigDecimal.ZERO, data.count(row));
            } else if (kind == Loss.Kind.POISSON) {
                drawEvents(row, table);
            } else {
                drawGifts(row, table);
            }
        }
        return table.build();
    }

    private void drawLabels(int row, DrawnTable table) {
        int seconds = draws.successes(data.count(row), StrictMath.exp(-outputs[row].doubleValue() - priorLogOdds));
        BigDecimal weight = Rows.weightOfOne(data, row);
        table.add(row, BigDecimal.ZERO, weight, data.count(row) - seconds);
        table.add(row, BigDecimal.ONE, weight, seconds);
    }

    /**
     * The weight is an exposure, and the target a rate: the events over it. The loss sees the targets of a row's
     * occurrences only through their sum, so they share the events evenly.
     */
    private void drawEvents(int row, DrawnTable table) {
        BigDecimal exposure = Rows.weight(data, row);
        double mean = Math.min(exposure.doubleValue() * StrictMath.exp(outputs[row].doubleValue()), Double.MAX_VALUE);
        BigDecimal rate = new BigDecimal(draws.poisson(mean)).divide(exposure, RATE_DIGITS);
        // A rate that the loss does not take comes only from a row at the very limits, which then keeps its own.
        BigDecimal target =
                mean < Double.MAX_VALUE && CountRange.objection(rate).isEmpty()
                        ? rate
                        : data.target().get(row);
        table.add(row, target, Rows.weightOfOne(data, row), data.count(row));
    }

    private void drawGifts(int row, DrawnTable table) {
        Pool pool = pools[row];
        draws.multinomial(takers[row], pool.ends(), (index, times) -> {
            Gift gift = pool.gifts().get(index);
            BigDecimal target = kind == Loss.Kind.ZERO_ONE
                    ? bit((outputs[row].signum() > 0) != (gift.residual().signum() > 0))
                    : outputs[row].add(gift.residual(), new MathContext(Limits.digits()));
            table.add(row, target, gift.weight(), times);
        });
    }
}
