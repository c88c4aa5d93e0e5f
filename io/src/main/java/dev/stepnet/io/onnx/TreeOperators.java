package dev.stepnet.io.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Affine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** What the tree operators make of their trees' votes. */
final class TreeOperators {
    /** By the codes that TreeEnsemble gives them. */
    private static final List<String> AGGREGATES = List.of("AVERAGE", "SUM", "MIN", "MAX");

    private static final List<String> TRANSFORMS = List.of("NONE", "SOFTMAX", "LOGISTIC", "SOFTMAX_ZERO", "PROBIT");

    private TreeOperators() {}

    static Tensor regressor(OperatorCall step) {
        Ensemble ensemble = TreeTables.byIds(step, "target_", TensorDecoder.length(step.integer("n_targets", 1)));
        List<Symbol> scores = scores(step, ensemble, step.text("aggregate_function", "SUM"), step.reals("base_values"));
        return Decisions.transformed(row(step, DataType.FLOAT, scores), step.text("post_transform", "NONE"));
    }

    static Tensor ensemble(OperatorCall step) {
        String aggregate = named(step, "aggregate_function", 1, AGGREGATES);
        List<Symbol> scores = scores(step, TreeTables.byPositions(step), aggregate, new double[0]);
        return Decisions.transformed(
                row(step, step.input(0).type(), scores), named(step, "post_transform", 0, TRANSFORMS));
    }

    private static Tensor row(OperatorCall step, DataType type, List<Symbol> cells) {
        return new Tensor(
                type, new int[] {1, cells.size()}, cells, step.input(0).batchAxis());
    }

    private static String named(OperatorCall step, String attribute, int otherwise, List<String> names) {
        return names.get(Ensemble.index(step.integer(attribute, otherwise), names.size(), attribute));
    }

    /**
     * The label, which comes from the scores themselves, since every post-transform keeps their order. Then the
     * probabilities, if they are plain sums of votes, as a forest's are.
     */
    static List<Tensor> classifier(OperatorCall step) {
        List<Symbol> labels = Decisions.classLabels(step, "classlabels_int64s");
        Ensemble ensemble = TreeTables.byIds(step, "class_", 2);
        long[] voted = Arrays.stream(step.integers("class_ids")).distinct().toArray();
        double[] bases = step.reals("base_values");
        if (Arrays.equals(voted, new long[] {1}) && bases.length > 0) {
            throw new BadInputException("it has base_values, and votes for its second class only, which runtimes read"
                    + " in different ways; add the base to the votes of one tree");
        }
        // A lone base value goes with the first class.
        if (bases.length == 1) {
            bases = new double[] {bases[0], 0};
        }
        List<Symbol> scores = scores(step, ensemble, "SUM", bases);
        Affine lead = voted.length == 1
                ? Layers.difference(scores.get((int) voted[0]).affine(), Affine.constant(border(step)))
                : Layers.difference(scores.get(1).affine(), scores.get(0).affine());
        Tensor label = Decisions.label(lead, labels, step.input(0).batchAxis());
        if (bases.length > 0 || !step.text("post_transform", "NONE").equals("NONE")) {
            return List.of(label);
        }
        if (voted.length != 1) {
            return List.of(label, row(step, DataType.FLOAT, scores));
        }
        // The first class gets 1 - p, and as much more as keeps a tie a tie when several such rows are averaged.
        Affine p = scores.get(0).affine();
        Symbol first = new Symbol.Linear(Layers.difference(p, lead.times(BigFraction.of(2))));
        return voted[0] == 0 && border(step).signum() > 0
                ? List.of(label, row(step, DataType.FLOAT, List.of(first, scores.get(0))))
                : List.of(label);
    }

    /**
     * Where a lone score turns to the second class. ONNX Runtime takes it for a probability if no vote is negative, and
     * otherwise for a margin. Stored votes are rounded, so that five of 0.1f add up to more than a half. They are off by
     * at most one part in 2^24 (2^53 for doubles), and a sum within that of a half is a tie, which the first class wins.
     */
    private static BigFraction border(OperatorCall step) {
        if (Arrays.stream(step.reals("class_weights")).anyMatch(weight -> weight < 0)) {
            return BigFraction.ZERO;
        }
        return BigFraction.of(1, 2).add(Fractions.powerOfTwo(step.holdsDoubles("class_weights") ? -54 : -25));
    }

    private static List<Symbol> scores(OperatorCall step, Ensemble ensemble, String aggregate, double[] bases) {
        // The least or greatest of one tree's votes is their sum.
        if (!AGGREGATES.subList(0, ensemble.size() == 1 ? 4 : 2).contains(aggregate)) {
            throw new BadInputException("the aggregate_function " + Words.quote(aggregate)
                    + " is not supported; trees can be combined by SUM or AVERAGE");
        }
        if (bases.length != 0 && bases.length != ensemble.targets()) {
            throw new BadInputException(
                    "it has " + bases.length + " base_values for " + Words.count(ensemble.targets(), "target"));
        }
        BigFraction share = BigFraction.of(1, aggregate.equals("AVERAGE") ? Math.max(1, ensemble.size()) : 1);
        List<Symbol> scores = new ArrayList<>();
        for (int target = 0; target < ensemble.targets(); target++) {
            Affine base = Affine.constant(TensorDecoder.exact(bases.length == 0 ? 0 : bases[target]));
            scores.add(new Symbol.Linear(
                    step.signals().votes(ensemble, target).times(share).plus(base)));
        }
        return scores;
    }
}
