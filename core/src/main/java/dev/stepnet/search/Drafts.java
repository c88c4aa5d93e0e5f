package dev.stepnet.search;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.codec.Unusable;
import dev.stepnet.network.Affine;
import dev.stepnet.output.Draft;
import dev.stepnet.output.Evaluation;
import dev.stepnet.output.Objective;
import dev.stepnet.table.Feature;
import dev.stepnet.work.Meter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Networks as bytes. No loss is written: a network that is read is checked against its class and scored afresh. */
public final class Drafts {
    private Drafts() {}

    public static void write(Encoder out, Draft draft) {
        out.list(draft.layers(), layer -> out.list(layer, neuron -> write(out, neuron)));
        write(out, draft.base());
        out.list(draft.terms(), term -> write(out, term));
    }

    private static void write(Encoder out, Affine function) {
        out.list(function.weights().entrySet(), weight -> {
            out.whole(weight.getKey());
            out.fraction(weight.getValue());
        });
        out.fraction(function.bias());
    }

    public static Draft read(Decoder in) {
        return new Draft(in.list(() -> in.list(() -> affine(in))), affine(in), in.list(() -> affine(in)));
    }

    private static Affine affine(Decoder in) {
        Map<Integer, BigFraction> weights = new HashMap<>();
        for (int left = in.count(); left > 0; left--) {
            weights.put(in.natural(), in.fraction());
        }
        return Affine.of(weights, in.fraction());
    }

    /** Scores a saved network, which must be of the class that the widths, the objective and the least size give. */
    public static Evaluation audit(Draft draft, Objective objective, List<Integer> widths, int minRows) {
        Unusable.unless(fits(draft, objective, widths), "its network has the wrong shape");
        Evaluation evaluation = Evaluation.of(objective, draft, Meter.unlimited());
        Unusable.unless(evaluation.regions().smallest() >= minRows, "its network has too small a region");
        return evaluation;
    }

    private static boolean fits(Draft draft, Objective objective, List<Integer> widths) {
        List<List<Affine>> layers = draft.layers();
        if (!layers.isEmpty() && layers.size() != widths.size()) {
            return false;
        }
        List<Integer> below = keys(objective.table().inputs());
        for (int depth = 0; depth < layers.size(); depth++) {
            if (layers.get(depth).size() > widths.get(depth) || !readOnly(layers.get(depth), below)) {
                return false;
            }
            below = IntStream.range(0, layers.get(depth).size()).boxed().toList();
        }
        List<Integer> regressors = keys(objective.table().regressors());
        return draft.terms().size() == (layers.isEmpty() ? 0 : below.size())
                && readOnly(draft.terms(), regressors)
                && readOnly(List.of(draft.base()), regressors)
                && (objective.hasBase() || draft.base().equals(Affine.ZERO));
    }

    private static List<Integer> keys(List<Feature> features) {
        return features.stream().map(Feature::index).toList();
    }

    private static boolean readOnly(List<Affine> functions, List<Integer> keys) {
        return functions.stream()
                .allMatch(function -> keys.containsAll(function.weights().keySet()));
    }
}
