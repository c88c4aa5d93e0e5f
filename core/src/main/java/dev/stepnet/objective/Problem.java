package dev.stepnet.objective;

import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import java.math.BigInteger;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * What an output layer must fit: the rows' targets, weights and regressors under one loss.
 *
 * <p>Doubles work on columns scaled into [-1, 1], and so measure loss in multiples of {@link #unit()}. Exact losses are
 * always in the data's own units.
 */
public final class Problem {
    final IntegerTable table;
    final Loss loss;
    final boolean hasBase;

    /** The target as outputs are measured: from a typical value if a base can absorb that, and plain for labels. */
    final IntegerColumn target;

    /** The coefficients of one law: a constant, then one for each regressor. */
    final int lawSize;

    private final List<String> labels;
    private final BigFraction unit;
    private final boolean penalised;

    public Problem(IntegerTable table, Loss loss, List<String> labels, boolean hasBase) {
        this(table, loss, labels, hasBase, false);
    }

    private Problem(IntegerTable table, Loss loss, List<String> labels, boolean hasBase, boolean penalised) {
        this.penalised = penalised;
        this.labels = labels;
        this.table = table;
        this.loss = loss;
        this.hasBase = hasBase;
        boolean residual = !loss.needsLabels() && loss.kind() != Loss.Kind.CUSTOM;
        target = residual && hasBase ? table.target().centred() : table.target();
        lawSize = table.regressors().size() + 1;
        BigFraction weight = table.weights().scaledUnit();
        unit = switch (loss.kind()) {
            case SQUARED, HUBER -> weight.multiply(target.scaledUnit().pow(2));
            case ABSOLUTE, QUANTILE, MAX -> weight.multiply(target.scaledUnit());
            case LOGISTIC, CUSTOM, ZERO_ONE -> weight;
        };
    }

    /** The same loss with a penalty added by its caller, which widens the tolerance. */
    public Problem penalised() {
        return new Problem(table, loss, labels, hasBase, true);
    }

    public IntegerTable table() {
        return table;
    }

    public Loss loss() {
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

    public BigFraction unit() {
        return unit;
    }

    /** The quantile or Huber's delta; for absolute loss, the median's 1/2. */
    public BigFraction parameter() {
        return loss.parameter().map(Fractions::of).orElse(BigFraction.of(1, 2));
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

    /** Joins the losses of disjoint sets of rows. */
    public BigFraction combine(BigFraction a, BigFraction b) {
        return loss.kind() == Loss.Kind.MAX ? Fractions.max(a, b) : a.add(b);
    }

    /** The relative gap within which a run counts as optimal. */
    public BigFraction relativeTolerance() {
        return switch (loss.kind()) {
            case ZERO_ONE -> BigFraction.ZERO;
            case SQUARED, ABSOLUTE, QUANTILE, MAX -> BigFraction.of(1, penalised ? 1_000_000 : 1_000_000_000);
            case HUBER, LOGISTIC, CUSTOM -> BigFraction.of(1, 1_000_000);
        };
    }

    /** The absolute gap that also counts as optimal, for losses whose least value may be an unattained 0. */
    public BigFraction absoluteTolerance() {
        boolean unattained = loss.kind() == Loss.Kind.LOGISTIC || loss.kind() == Loss.Kind.CUSTOM;
        return unattained ? table.totalWeight().divide(1_000_000_000) : BigFraction.ZERO;
    }
}
