package dev.stepnet.select;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Network;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.LossFunction;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.CountRange;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Meter;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Scores a network on any rows, by the same arithmetic as on its training rows. */
public final class HeldOut {
    private HeldOut() {}

    public static BigFraction loss(Network network, Loss loss, Dataset data) {
        List<String> inputs = network.inputs();
        for (String name : inputs) {
            if (!data.columns().containsKey(name)) {
                throw new BadInputException("the data have no column '" + name + "'");
            }
        }
        requireSameLabels(network.labels(), data);
        if (loss.equals(Loss.poisson())) {
            CountRange.check(data.target());
        }
        List<String> regressors = Stream.concat(Stream.of(network.base()), network.terms().stream())
                .flatMap(law -> law.weights().keySet().stream())
                .distinct()
                .map(inputs::get)
                .toList();
        Meter meter = Meter.unlimited();
        IntegerTable table = IntegerTable.withoutColumns(
                        data, inputs, regressors, !LossFunction.of(loss).takesLargest())
                .canonical(data, inputs, regressors, meter);
        NetworkWeights weights = NetworkWeights.of(network);
        return Evaluation.of(
                        new Problem(table, ModelClass.USUAL.with(ModelClass.LOSS, loss), network.labels()),
                        weights,
                        meter)
                .loss();
    }

    /** The first label's name depends on which others occur, so only the second must agree. */
    private static void requireSameLabels(List<String> labels, Dataset data) {
        boolean agree = data.labels().isEmpty()
                ? labels.isEmpty() || ModelClass.hasBinaryTarget(data)
                : !labels.isEmpty() && labels.get(1).equals(data.labels().get(1));
        if (!agree) {
            throw new BadInputException(
                    "the network predicts " + kind(labels) + ", but the target has " + kind(data.labels()));
        }
    }

    private static String kind(List<String> labels) {
        return labels.isEmpty() ? "numbers" : "the labels " + labels;
    }
}
