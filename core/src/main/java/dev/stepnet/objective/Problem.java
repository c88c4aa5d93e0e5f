package dev.stepnet.objective;

import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Shape;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A class of networks on one table: all that a method needs to know of what it is to solve.
 *
 * <p>Doubles work on columns scaled into [-1, 1], and so measure loss in multiples of {@link #unit()}. Exact losses are
 * always in the data's own units.
 */
public final class Problem {
    final IntegerTable table;
    final LossFunction loss;
    final boolean hasBase;

    /** The target as outputs are measured: from a typical value if a base can absorb that, and plain for labels. */
    final IntegerColumn target;

    /** The coefficients of one law: a constant, then one for each regressor, then one for each common column. */
    final int lawSize;

    /** The leading coefficients of a law, which a term has too. */
    final int termSize;

    private final @Nullable Ridge ridge;

    private final ModelClass modelClass;
    private final List<String> labels;
    private final BigFraction unit;

    public Problem(IntegerTable table, ModelClass modelClass, List<String> labels) {
        this.table = table;
        this.modelClass = modelClass;
        this.labels = labels;
        loss = LossFunction.of(modelClass.loss());
        hasBase = modelClass.hasBase();
        target = loss.degree() > 0 && hasBase ? table.target().centred() : table.target();
        lawSize = table.regressors().size() + 1;
        unit = table.weights().scaledUnit().multiply(target.scaledUnit().pow(loss.degree()));
        termSize = Math.max(1, lawSize - modelClass.common().size());
        ridge = modelClass.uses(ModelClass.RIDGE)
                ? new Ridge(table, Fractions.of(modelClass.get(ModelClass.RIDGE)), termSize, hasBase)
                : null;
    }

    /** A resolved class on a data set, whose rows are put into an order of their own. */
    public static Problem of(Dataset data, ModelClass modelClass, Meter meter) {
        return withoutColumns(data, modelClass).withColumns(data, meter);
    }

    /** Enough of a problem to score a constant, and quick at any size. */
    public static Problem withoutColumns(Dataset data, ModelClass modelClass) {
        return new Problem(
                IntegerTable.withoutColumns(
                        data,
                        modelClass.inputs(),
                        modelClass.lawColumns(),
                        !LossFunction.of(modelClass.loss()).takesLargest()),
                modelClass,
                modelClass.labels(data));
    }

    /** Completes a problem that was made {@link #withoutColumns} from these data. */
    public Problem withColumns(Dataset data, Meter meter) {
        return new Problem(
                table.canonical(data, modelClass.inputs(), modelClass.lawColumns(), meter), modelClass, labels);
    }

    public ModelClass modelClass() {
        return modelClass;
    }

    /** Whether the output is one more Boolean gate, as it is for a plain network under zero-one loss. */
    public boolean isGated() {
        return loss.countsErrors() && modelClass.lawColumns().isEmpty();
    }

    /** The form of the networks, for a class with hidden layers. */
    public Shape shape() {
        Shape.Terms terms =
                ridge == null ? Shape.Terms.FREE : termSize == 1 ? Shape.Terms.RIDGED : Shape.Terms.RIDGED_SLOPES;
        return new Shape(modelClass.widths(), hasBase, isGated(), modelClass.minRows(), terms);
    }

    /** Whether a network is of the class. */
    public boolean contains(Evaluation network) {
        return network.regions().smallest(table.counts()) >= modelClass.minRows()
                && modelClass.contains(network.network(), table.names());
    }

    public IntegerTable table() {
        return table;
    }

    public LossFunction loss() {
        return loss;
    }

    public boolean hasBase() {
        return hasBase;
    }

    public IntegerColumn target() {
        return target;
    }

    public int lawSize() {
        return lawSize;
    }

    public int termSize() {
        return termSize;
    }

    public @Nullable Ridge ridge() {
        return ridge;
    }

    /** Whether a ridge or a common slope ties the regions' laws together, however few the regions are. */
    public boolean tiesLaws() {
        return ridge != null || termSize < lawSize;
    }

    /** The places of the coefficients of so many free laws. */
    public LawLayout layout(int laws) {
        return new LawLayout(laws, termSize, lawSize);
    }

    /** What the objective adds to a network's loss. */
    public BigFraction charge(NetworkWeights network) {
        return ridge == null
                ? modelClass.charge(network)
                : modelClass.charge(network).add(ridge.charge(network));
    }

    public BigFraction unit() {
        return unit;
    }

    /** About the sum of the rows' scaled weights. */
    public double scaledWeight() {
        return table.totalWeight().divide(table.weights().scaledUnit()).doubleValue();
    }

    /** Writes one row's (1, scaled regressors). */
    public void regressors(int row, double[] into, int start) {
        List<IntegerColumn> regressors = table.regressors();
        into[start] = 1;
        for (int j = 1; j < lawSize; j++) {
            into[start + j] = regressors.get(j - 1).scaled(row);
        }
    }

    /** The target as a caller's own loss sees it. */
    public double customTarget(int row) {
        if (labels.isEmpty()) {
            return target.value(row).doubleValue();
        }
        return table.isPositive(row) ? 1 : -1;
    }

    /** A classifier's labels, or none. */
    public List<String> labels() {
        return labels;
    }

    BigInteger weight(int row) {
        return table.weights().values().get(row);
    }

    /** The gap within which a run counts as optimal. */
    public Tolerance tolerance() {
        Tolerance each = loss.tolerance(modelClass);
        return new Tolerance(
                each.relative(),
                each.absolute().signum() == 0
                        ? BigFraction.ZERO
                        : each.absolute().multiply(table.totalWeight()));
    }
}
