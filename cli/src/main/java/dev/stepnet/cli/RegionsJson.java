package dev.stepnet.cli;

import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.prose.RegionTable;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Json;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.problem.NetworkWeights;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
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
        RegionsJson json = new RegionsJson(model);
        return IntStream.range(0, table.lines().size())
                .mapToObj(index -> json.region(table.lines().get(index), index))
                .toList();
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

    private Object region(RegionTable.Line line, int index) {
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
        for (int j = 0; j < sloping.size(); j++) {
            int input = model.network().inputs().indexOf(sloping.get(j));
            slopes.put(sloping.get(j), coefficient(law.weights().getOrDefault(input, BigFraction.ZERO), index, 1 + j));
        }
        json.put("intercept", coefficient(law.bias(), index, 0));
        json.put("slopes", slopes);
        return new Json.OneLine(json);
    }

    private Object coefficient(BigFraction estimate, int region, int entry) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("estimate", Decimals.of(estimate, RoundingMode.HALF_EVEN));
        TrainingRecord training = model.training();
        if (training != null && training.errors() != null) {
            Optional<BigDecimal> error = training.errors().regions().get(region).get(entry);
            json.put("se", error.isPresent() ? error.get() : Json.NULL);
        }
        return json;
    }
}
