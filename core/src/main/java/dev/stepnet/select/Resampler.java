package dev.stepnet.select;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.data.Limits;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.objective.LossFunction;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Draws tables like the training one from a fitted network: the inputs stay, and each row takes the residual and the
 * weight of a random row of its own region. Drawing whole rows instead is known to misjudge a break's position.
 */
public final class Resampler {
    private static final MathContext DIGITS = new MathContext(30);
    private static final BigDecimal LEAST = BigDecimal.ONE.scaleByPowerOfTen(-Limits.exponent());
    private static final BigDecimal GREATEST = new BigDecimal("9.999").scaleByPowerOfTen(Limits.exponent());

    private final Dataset data;
    private final Random random;
    private final boolean labelled;
    private final boolean byProbability;
    private final BigDecimal[] outputs;

    /** A balanced fit gives the log-odds among equally common labels. This turns them into those of the table. */
    private final double priorLogOdds;

    /** For each row, the rows of its region that have weight. */
    private final List<List<Integer>> donors = new ArrayList<>();

    public Resampler(Network network, Loss loss, Dataset training, long seed) {
        this.data = Rows.pick(training, Rows.canonical(training), loss);
        this.random = new Random(seed);
        this.labelled = loss.needsLabels();
        this.byProbability = LossFunction.of(loss).givesLogOdds();
        this.outputs = new BigDecimal[data.rows()];
        this.priorLogOdds = data.isBalanced() ? logOdds(data.unbalanced()) : 0;
        Map<BitSet, List<Integer>> regions = new HashMap<>();
        Map<BitSet, Affine> laws = new HashMap<>();
        List<Column> columns = network.inputs().stream()
                .map(name -> Objects.requireNonNull(data.columns().get(name)))
                .toList();
        int places = finestPlace(data.target());
        for (int row = 0; row < outputs.length; row++) {
            List<BigDecimal> values = valuesAt(columns, row);
            BitSet region = network.region(values);
            outputs[row] =
                    decimal(laws.computeIfAbsent(region, network::law).apply(i -> Fractions.of(values.get(i))), places);
            donors.add(regions.computeIfAbsent(region, key -> new ArrayList<>()));
            if (Rows.weight(data, row).signum() > 0) {
                donors.get(row).add(row);
            }
        }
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

    /** Three places beyond the target's own keep the drawn values short, and so as quick to fit. A label needs the sign. */
    private BigDecimal decimal(BigFraction output, int places) {
        return labelled
                ? Fractions.round(output, DIGITS)
                : new BigDecimal(output.getNumerator())
                        .divide(new BigDecimal(output.getDenominator()), places + 3, RoundingMode.HALF_EVEN);
    }

    public Dataset next() {
        int[] rows = IntStream.range(0, outputs.length).toArray();
        int[] drawn = Arrays.stream(rows).map(this::donor).toArray();
        Dataset.Builder sample = Dataset.builder().target(Rows.column(rows, row -> target(row, drawn[row])));
        data.columns().forEach(sample::column);
        data.unbalanced().weights().ifPresent(weights -> sample.weights(Rows.column(drawn, weights::get)));
        return data.isBalanced() ? sample.build().balanced() : sample.build();
    }

    private int donor(int row) {
        List<Integer> pool = donors.get(row);
        return byProbability || Rows.weight(data, row).signum() == 0 ? row : pool.get(random.nextInt(pool.size()));
    }

    private BigDecimal target(int row, int donor) {
        BigDecimal observed = data.target().get(donor);
        if (!labelled) {
            return withinLimits(outputs[row].add(observed.subtract(outputs[donor]), new MathContext(Limits.digits())));
        }
        boolean second = byProbability
                ? random.nextDouble() * (1 + StrictMath.exp(-outputs[row].doubleValue() - priorLogOdds)) < 1
                : (outputs[row].signum() > 0) ^ ((outputs[donor].signum() > 0) != (observed.signum() > 0));
        return second ? BigDecimal.ONE : BigDecimal.ZERO;
    }

    /** Targets at the limits of a column can give sums beyond them, which must not cost the user the fit. */
    private static BigDecimal withinLimits(BigDecimal value) {
        return value.abs().compareTo(LEAST) < 0
                ? BigDecimal.ZERO
                : value.min(GREATEST).max(GREATEST.negate());
    }
}
