package dev.stepnet.cli;

import dev.stepnet.exact.Fractions;
import dev.stepnet.network.Affine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;

/** Points and hyperplanes in JSON, with numbers as exact strings, as in a model file. */
final class ExactJson {
    private ExactJson() {}

    static Map<String, Object> point(List<String> inputs, List<BigFraction> point) {
        Map<String, Object> json = new LinkedHashMap<>();
        for (int input = 0; input < inputs.size(); input++) {
            json.put(inputs.get(input), Fractions.text(point.get(input)));
        }
        return json;
    }

    static Map<String, Object> hyperplane(List<String> inputs, Affine function) {
        Map<String, Object> weights = new LinkedHashMap<>();
        function.weights().forEach((input, weight) -> weights.put(inputs.get(input), Fractions.text(weight)));
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("weights", weights);
        json.put("bias", Fractions.text(function.bias()));
        return json;
    }
}
