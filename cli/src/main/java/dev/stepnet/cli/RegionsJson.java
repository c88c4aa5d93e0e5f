package dev.stepnet.cli;

import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.prose.RegionTable;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Json;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.problem.NetworkWeights;
import java.math.RoundingMode;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The key {@code regions} of a result: each region's rule, and its law in words and in numbers. */
final class RegionsJson {
    private final SavedModel model;
    private final List<String> sloping;
    private final Function<BitSet, Affine> laws;

    private RegionsJson(SavedModel model) {
        this.model = model;
        this.sloping = sloping(model);
        this.laws = NetworkWeights.of(model.network()).laws();
    }

    static List<Object> of(SavedModel model, RegionTable table) {
        return table.lines().stream().map(new RegionsJson(model)::region).toList();
    }

    /** The inputs in which a law could slope, whether or not it does. */
    private static List<String> sloping(SavedModel model) {
        Network network = model.network();
        if (model.training() != null) {
            return model.training().options().modelClass().lawColumns();
        }
        return Stream.concat(Stream.of(network.base()), network.terms().stream())
                .flatMap(part -> part.weights().keySet().stream())
                .distinct()
                .sorted()
                .map(network.inputs()::get)
                .toList();
    }

    private Object region(RegionTable.Line line) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("region", line.number());
        json.put("rule", line.rule());
        json.put("law", line.law().toString());
        if (line.training() != null) {
            json.put("rows", line.training().rows());
            json.put("loss", line.training().loss());
        }
        Affine law = laws.apply(line.pattern());
        Map<String, Object> slopes = new LinkedHashMap<>();
        for (String input : sloping) {
            int index = model.network().inputs().indexOf(input);
            slopes.put(input, coefficient(law.weights().getOrDefault(index, BigFraction.ZERO)));
        }
        json.put("intercept", coefficient(law.bias()));
        json.put("slopes", slopes);
        return new Json.OneLine(json);
    }

    private static Object coefficient(BigFraction estimate) {
        return Map.of("estimate", Decimals.of(estimate, RoundingMode.HALF_EVEN));
    }
}
