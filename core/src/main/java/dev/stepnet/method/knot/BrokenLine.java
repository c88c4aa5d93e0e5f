package dev.stepnet.method.knot;

import dev.stepnet.network.Affine;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A law plus hinges, in the table's integers.
 *
 * @param law the coefficients of 1, the input and the common columns, left of all knots
 */
record BrokenLine(BigFraction[] law, List<Hinge> hinges) {
    /**
     * A change of slope.
     *
     * @param endsGap whether the knot is on a value whose rows were counted towards the region on its right
     */
    record Hinge(BigFraction knot, BigFraction change, boolean endsGap) {}

    /** Every neuron fires to the right of its knot, unless that would leave a region too few rows. */
    Evaluation evaluate(ValueMoments values, Meter meter) {
        Problem problem = values.problem();
        Evaluation rising = Evaluation.of(problem, network(values, false), meter);
        return problem.contains(rising) ? rising : Evaluation.of(problem, network(values, true), meter);
    }

    private NetworkWeights network(ValueMoments values, boolean asCounted) {
        IntegerColumn input = values.column(1);
        IntegerColumn target = values.problem().target();
        Affine base = IntegerColumn.affine(
                        IntStream.range(1, law.length).mapToObj(values::column).toList(), law)
                .times(target.unit())
                .plus(Affine.constant(target.offset()));
        List<Affine> neurons = new ArrayList<>();
        List<Affine> terms = new ArrayList<>();
        for (Hinge hinge : hinges) {
            BigFraction knot = input.offset().add(input.unit().multiply(hinge.knot));
            Affine past = Affine.of(Map.of(input.index(), BigFraction.ONE), knot.negate());
            Affine term = past.times(hinge.change.multiply(target.unit()).divide(input.unit()));
            boolean falls = asCounted && hinge.endsGap;
            base = falls ? base.plus(term) : base;
            neurons.add(falls ? past.negate() : past);
            terms.add(falls ? term.negate() : term);
        }
        return new NetworkWeights(neurons.isEmpty() ? List.of() : List.of(neurons), base, terms);
    }
}
