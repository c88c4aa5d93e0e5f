package dev.stepnet.problem;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.NetworkWeights;
import dev.stepnet.objective.Problem;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Networks as bytes. No loss is written: a network that is read is checked against its class and scored afresh. */
public final class NetworkCodec {
    private NetworkCodec() {}

    public static void write(Encoder out, NetworkWeights network) {
        out.list(network.layers(), layer -> out.list(layer, neuron -> write(out, neuron)));
        write(out, network.base());
        out.list(network.terms(), term -> write(out, term));
    }

    private static void write(Encoder out, Affine function) {
        out.list(function.weights().entrySet(), weight -> {
            out.whole(weight.getKey());
            out.fraction(weight.getValue());
        });
        out.fraction(function.bias());
    }

    public static NetworkWeights read(Decoder in) {
        return new NetworkWeights(in.list(() -> in.list(() -> affine(in))), affine(in), in.list(() -> affine(in)));
    }

    private static Affine affine(Decoder in) {
        Map<Integer, BigFraction> weights = new HashMap<>();
        for (int left = in.count(); left > 0; left--) {
            weights.put(in.natural(), in.fraction());
        }
        return Affine.of(weights, in.fraction());
    }

    /** Scores a saved network, which must be of the class that the widths, the objective and the least size give. */
    public static Evaluation audit(NetworkWeights network, Problem problem, List<Integer> widths, int minRows) {
        BadCheckpointException.unless(fits(network, problem, widths), "its network has the wrong shape");
        Evaluation evaluation = Evaluation.of(problem, network, Meter.unlimited());
        BadCheckpointException.unless(evaluation.regions().smallest() >= minRows, "its network has too small a region");
        return evaluation;
    }

    private static boolean fits(NetworkWeights network, Problem problem, List<Integer> widths) {
        List<List<Affine>> layers = network.layers();
        if (!layers.isEmpty() && layers.size() != widths.size()) {
            return false;
        }
        List<Integer> below = keys(problem.table().inputs());
        for (int depth = 0; depth < layers.size(); depth++) {
            if (layers.get(depth).size() > widths.get(depth) || !readOnly(layers.get(depth), below)) {
                return false;
            }
            below = IntStream.range(0, layers.get(depth).size()).boxed().toList();
        }
        List<Integer> regressors = keys(problem.table().regressors());
        return network.terms().size() == (layers.isEmpty() ? 0 : below.size())
                && readOnly(network.terms(), regressors)
                && readOnly(List.of(network.base()), regressors)
                && (problem.hasBase() || network.base().equals(Affine.ZERO));
    }

    private static List<Integer> keys(List<IntegerColumn> features) {
        return features.stream().map(IntegerColumn::index).toList();
    }

    private static boolean readOnly(List<Affine> functions, List<Integer> keys) {
        return functions.stream()
                .allMatch(function -> keys.containsAll(function.weights().keySet()));
    }
}
