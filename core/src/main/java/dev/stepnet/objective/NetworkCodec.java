package dev.stepnet.objective;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.network.Affine;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.work.Meter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;

/** Networks as bytes. No loss is written: a network that is read is checked against its class and scored afresh. */
public final class NetworkCodec {
    private NetworkCodec() {}

    public static void write(Encoder out, NetworkWeights network) {
        write(out, network.layers());
        write(out, network.base());
        out.list(network.terms(), term -> write(out, term));
    }

    public static void write(Encoder out, List<List<Affine>> layers) {
        out.list(layers, layer -> out.list(layer, neuron -> write(out, neuron)));
    }

    public static void write(Encoder out, Affine function) {
        out.list(function.weights().entrySet(), weight -> {
            out.whole(weight.getKey());
            out.fraction(weight.getValue());
        });
        out.fraction(function.bias());
    }

    public static NetworkWeights read(Decoder in) {
        return new NetworkWeights(layers(in), affine(in), in.list(() -> affine(in)));
    }

    public static List<List<Affine>> layers(Decoder in) {
        return in.list(() -> in.list(() -> affine(in)));
    }

    public static Affine affine(Decoder in) {
        Map<Integer, BigFraction> weights = new HashMap<>();
        for (int left = in.count(); left > 0; left--) {
            weights.put(in.natural(), in.fraction());
        }
        return Affine.of(weights, in.fraction());
    }

    /** Scores a saved network, which must be of the problem's class. */
    public static Evaluation audit(NetworkWeights network, Problem problem) {
        BadCheckpointException.unless(
                problem.modelClass().contains(network, problem.table.names()), "its network has the wrong shape");
        Evaluation evaluation = Evaluation.of(problem, network, Meter.unlimited());
        BadCheckpointException.unless(problem.contains(evaluation), "its network has too small a region");
        return evaluation;
    }
}
