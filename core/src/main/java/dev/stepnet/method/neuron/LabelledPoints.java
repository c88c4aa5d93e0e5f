package dev.stepnet.method.neuron;

import dev.stepnet.exact.IndependentColumns;
import dev.stepnet.exact.Integers;
import dev.stepnet.method.tree.LabelWeights;
import dev.stepnet.method.tree.NeuronSearch;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.method.tree.SubtreeResult;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A table as one neuron under zero-one loss sees it. Rows with the same inputs are one point, which loses its minority's
 * weight in any case, and the difference too if it gets the minority's label. Points with no majority are left out, and
 * so are columns that depend on earlier ones. Tasks rely on the order of the rest, and on the columns' medians.
 */
public final class LabelledPoints {
    private final Problem problem;
    private final LabelWeights rowWeights;
    private final DistinctPoints rows;

    /** Each point's number among all the distinct ones. */
    private final int[] numbers;

    private final boolean[] positive;
    private final long[] weights;
    private final long unavoidable;
    private final BigInteger exactlyUnavoidable;
    private final List<IntegerColumn> columns;
    private @Nullable UnitVectors vectors;

    public LabelledPoints(Problem problem, DistinctPoints rows, Meter meter) {
        this.problem = problem;
        this.rows = rows;
        rowWeights = new LabelWeights(problem.table());
        int[] kept = new int[rows.count()];
        positive = new boolean[kept.length];
        weights = new long[kept.length];
        int size = 0;
        long minorities = 0;
        BigInteger exactly = BigInteger.ZERO;
        for (int point = 0; point < kept.length; point++) {
            meter.spend(5L * (1 + rows.size(point)));
            long[] sums = rowWeights.rounded(rows.rows(), rows.start()[point], rows.start()[point + 1]);
            int majority = Long.compare(sums[1], sums[0]);
            if (!hasExactWeights()) {
                majority = wrong(point, 0).compareTo(wrong(point, 1));
                exactly = exactly.add(wrong(point, majority > 0 ? 1 : 0));
            }
            long minority = Math.min(sums[0], sums[1]);
            minorities += minority;
            kept[size] = point;
            positive[size] = majority > 0;
            weights[size] = sums[majority > 0 ? 1 : 0] - minority;
            size += majority == 0 ? 0 : 1;
        }
        numbers = Arrays.copyOf(kept, size);
        unavoidable = minorities;
        exactlyUnavoidable = hasExactWeights() ? BigInteger.valueOf(minorities) : exactly;
        columns = size == 0 ? List.of() : independent(meter);
    }

    /** Whether a problem asks for nothing but the one neuron with the fewest errors. */
    public static boolean describe(Problem problem) {
        return problem.isGated()
                && problem.hasBase()
                && problem.modelClass().widths().equals(List.of(1))
                && problem.modelClass().minRows() <= 1
                && !problem.modelClass().isSparse();
    }

    private BigInteger wrong(int number, int label) {
        return rowWeights.wrong(rows.rows(), rows.start()[number], rows.start()[number + 1], label);
    }

    private List<IntegerColumn> independent(Meter meter) {
        int[] firsts = new int[numbers.length];
        Arrays.setAll(firsts, point -> rows.rows()[rows.start()[numbers[point]]]);
        List<IntegerColumn> all = problem.table().inputs().stream()
                .map(input -> fromMedian(input.select(firsts), meter))
                .toList();
        List<Integers> values = all.stream().map(IntegerColumn::values).toList();
        return Arrays.stream(IndependentColumns.besideOnes(values, numbers.length, meter))
                .mapToObj(all::get)
                .toList();
    }

    private static IntegerColumn fromMedian(IntegerColumn column, Meter meter) {
        Integers values = column.values();
        return column.countedFrom(values.get(Sorting.order(values.size(), values::compare, meter)[values.size() / 2]));
    }

    public int size() {
        return numbers.length;
    }

    /** The independent columns, with one row for each point. */
    public List<IntegerColumn> columns() {
        return columns;
    }

    /** Whether the neuron should fire on a point. */
    public boolean isPositive(int point) {
        return positive[point];
    }

    /** What it costs to get a point wrong, beyond the {@link #unavoidable}. Every sum of these fits a double. */
    public long weight(int point) {
        return weights[point];
    }

    public long unavoidable() {
        return unavoidable;
    }

    /** What a weight of 1 is in the data's units. */
    public BigFraction unit() {
        return rowWeights.unit();
    }

    /** False if the rows' weights have so many digits that they were rounded down. */
    public boolean hasExactWeights() {
        return rowWeights.slack() == 0;
    }

    /** The exact loss of getting just these points wrong. */
    public BigFraction loss(int[] wrong) {
        BigInteger sum = exactlyUnavoidable;
        for (int point : wrong) {
            sum = sum.add(
                    wrong(numbers[point], 0).subtract(wrong(numbers[point], 1)).abs());
        }
        return rowWeights.inDataUnits(sum);
    }

    /** The roots of a search that has made these choices. */
    public Roots roots(int[] layout) {
        return new Roots(layout, List.of(NeuronSearch.plainHead()), unit());
    }

    /** The network of a neuron on (1, the {@link #columns}' integers). */
    public NetworkWeights network(BigFraction[] neuron) {
        Affine gate = Affine.of(Map.of(0, BigFraction.of(2)), BigFraction.of(-1));
        return NetworkWeights.ofGate(gate, 1).above(List.of(List.of(IntegerColumn.affine(columns, neuron))));
    }

    /** The same, with its exact loss. */
    SubtreeResult.Found score(BigFraction[] neuron, Meter meter) {
        NetworkWeights network = network(neuron);
        return new SubtreeResult.Found(
                network, Evaluation.of(problem, network, meter).loss());
    }

    /** The vectors for linear programs, which are made when they are first needed. */
    public synchronized UnitVectors vectors(Meter meter) {
        if (vectors == null) {
            vectors = new UnitVectors(this, meter.uncounted());
        }
        return vectors;
    }
}
