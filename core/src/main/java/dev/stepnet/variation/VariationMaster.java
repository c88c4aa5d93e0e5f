package dev.stepnet.variation;

import dev.stepnet.lp.BasisPursuit;
import dev.stepnet.lp.Lifting;
import dev.stepnet.variation.Pricing.Price;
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

    private final Mapping function;
    private final Halfspace empty;
    private final BasisPursuit<Halfspace> program;
    private Representation best;
    private boolean certified = true;

    /** Starts from the steps, whose network is given. */
    VariationMaster(Mapping function, Domain domain, Steps steps, Representation first, Meter meter) {
        this.function = function;
        best = first;
        empty = domain.constant(false);
        List<Halfspace> basis = new ArrayList<>(List.of(empty));
        for (int point = 1; point < domain.size; point++) {
            meter.spend(50L * Meter.BIG * (domain.inputs() + 1));
            BitSet later = new BitSet();
            later.set(point, domain.size);
            basis.add(domain.exactly(later, steps.neuron(point)));
        }
        program = new BasisPursuit<>(function.values().values(), basis);
    }

    @Override
    public boolean improve(List<Halfspace> columns, Meter meter) {
        certified = false;
        List<Halfspace> offered = new ArrayList<>(columns);
        offered.add(empty);
        program.solve(offered, meter);
        return true;
    }

    @Override
    public BigFraction estimate() {
        double value = program.value();
        return Double.isFinite(value)
                ? BigFraction.from(value).multiply(function.values().scaledUnit())
                : upper();
    }

    @Override
    public List<Halfspace> support() {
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
            best = best.or(Representation.of(layer(weights, meter), null));
        }
        certified = true;
    }

    /** A weight w on a sign is a term 2w on its neuron, less w on the base. */
    private Layer layer(Lifting.Solution weights, Meter meter) {
        BigFraction unit = function.values().unit().divide(weights.denominator());
        List<Layer.Unit> units = new ArrayList<>();
        for (int k = 0; k < weights.numerators().length; k++) {
            Halfspace column = program.basis().get(k);
            if (weights.numerators()[k].signum() != 0 && !column.equals(empty)) {
                meter.spend(20_000 + 200L * weights.denominator().bitLength());
                units.add(Layer.unit(column, unit.multiply(weights.numerators()[k].shiftLeft(1))));
            }
        }
        BigInteger total = Arrays.stream(weights.numerators()).reduce(BigInteger.ZERO, BigInteger::add);
        return new Layer(unit.multiply(total.negate()), units);
    }

    @Override
    public BigFraction upper() {
        return best.cost();
    }

    Representation best() {
        return best;
    }
}
