package dev.stepnet.method.columns;

import dev.stepnet.method.columns.ExactPricing.Price;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.table.Steps;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** The linear program of Kurkova's Proposition 1: the least sum of abs(w) for which the sum of w g equals f. */
final class VariationMaster implements Master {
    /** The simplex method keeps a dense inverse, with a row and a column for each point. */
    static final int MAX_POINTS = 2048;

    private final FiniteFunction function;
    private final HalfspaceColumn empty;
    private final BasisPursuit<HalfspaceColumn> program;
    private final Incumbent<Representation> incumbent;
    private boolean certified = true;

    /** Starts from the steps, whose network is the incumbent. */
    VariationMaster(
            FiniteFunction function, PointSet pointSet, Steps steps, Incumbent<Representation> incumbent, Meter meter) {
        this.function = function;
        this.incumbent = incumbent;
        empty = pointSet.constant(false);
        List<HalfspaceColumn> basis = new ArrayList<>(List.of(empty));
        for (int point = 1; point < pointSet.size; point++) {
            meter.spend(50L * Meter.BIG * (pointSet.inputs() + 1));
            BitSet later = new BitSet();
            later.set(point, pointSet.size);
            basis.add(pointSet.exactly(later, steps.neuron(point)));
        }
        program = new BasisPursuit<>(function.values().values(), basis);
    }

    @Override
    public boolean improve(List<HalfspaceColumn> columns, Meter meter) {
        certified = false;
        List<HalfspaceColumn> offered = new ArrayList<>(columns);
        offered.add(empty);
        program.solve(offered, meter);
        return true;
    }

    @Override
    public BigFraction estimate() {
        double value = program.value();
        return Double.isFinite(value)
                ? BigFraction.from(value).multiply(function.values().scaledUnit())
                : incumbent.upper();
    }

    @Override
    public List<HalfspaceColumn> support() {
        return List.copyOf(program.basis());
    }

    @Override
    public double[] duals() {
        return program.duals();
    }

    @Override
    public double level() {
        return 1;
    }

    @Override
    public Duals exactDuals() {
        return Duals.of(duals());
    }

    @Override
    public BigFraction bound(Duals duals, Price price) {
        return function.bound(duals, price);
    }

    @Override
    public void certify(Meter meter) {
        Lifting.Solution weights = certified ? null : program.exactWeights(meter);
        if (weights != null) {
            incumbent.offer(Representation.of(layer(weights, meter), null));
        }
        certified = true;
    }

    /** A weight w on a sign is a term 2w on its neuron, less w on the base. */
    private WideLayer layer(Lifting.Solution weights, Meter meter) {
        BigFraction unit = function.values().unit().divide(weights.denominator());
        List<WideLayer.Unit> units = new ArrayList<>();
        for (int k = 0; k < weights.numerators().length; k++) {
            HalfspaceColumn column = program.basis().get(k);
            if (weights.numerators()[k].signum() != 0 && !column.equals(empty)) {
                meter.spend(20_000 + 200L * weights.denominator().bitLength());
                units.add(WideLayer.unit(column, unit.multiply(weights.numerators()[k].shiftLeft(1))));
            }
        }
        BigInteger total = Arrays.stream(weights.numerators()).reduce(BigInteger.ZERO, BigInteger::add);
        return new WideLayer(unit.multiply(total.negate()), units);
    }
}
