package dev.stepnet.io.model;

import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The keys of a model file that define its network. */
final class NetworkJson {
    private static final BigFraction MINUS_ONE = BigFraction.of(-1);

    private NetworkJson() {}

    static Map<String, Object> write(Network network) {
        List<Object> layers = new ArrayList<>();
        List<String> columns = network.inputs();
        List<String> below = columns;
        for (List<Affine> layer : network.layers()) {
            layers.add(write(layer, below));
            below = neuronKeys(layer.size());
        }
        Map<String, Object> output = new LinkedHashMap<>();
        output.put("base", write(network.base(), columns));
        output.put("terms", write(network.terms(), columns));

        Map<String, Object> json = new LinkedHashMap<>();
        json.put("inputs", new Json.OneLine(network.inputs()));
        json.put("layers", layers);
        json.put("output", output);
        if (!network.labels().isEmpty()) {
            json.put("labels", new Json.OneLine(network.labels()));
        }
        return json;
    }

    private static List<Json.Written> write(List<Affine> functions, List<String> keys) {
        return functions.stream().map(function -> write(function, keys)).toList();
    }

    /** A compiled model has so many functions that a map for each would double the time of saving. */
    private static Json.Written write(Affine function, List<String> keys) {
        return json -> {
            json.startObject(false).name("weights").startObject(false);
            function.weights()
                    .forEach((index, weight) -> json.name(keys.get(index)).value(text(weight)));
            json.end().name("bias").value(text(function.bias())).end();
        };
    }

    /** Refuses a number that could not be read back. */
    private static String text(BigFraction number) {
        String text = Fractions.text(number);
        if (text.length() > JsonCursor.MAX_DIGITS) {
            try {
                new JsonCursor("weight", text).fraction();
            } catch (BadInputException e) {
                throw new BadInputException(
                        "a weight is longer than the limit of " + JsonCursor.MAX_DIGITS + " digits for a model file",
                        e);
            }
        }
        return text;
    }

    static Network read(JsonCursor root) {
        List<String> inputs = root.get("inputs").strings();
        Map<String, Integer> columns = positions(inputs);
        List<List<Affine>> layers = new ArrayList<>();
        Map<String, Integer> below = columns;
        for (JsonCursor layer : root.get("layers").items()) {
            List<Affine> neurons = readAll(layer, below);
            layers.add(neurons);
            below = positions(neuronKeys(neurons.size()));
        }
        Affine base = read(root.get("output").get("base"), columns);
        List<Affine> terms = readAll(root.get("output").get("terms"), columns);
        List<String> labels = root.find("labels").map(JsonCursor::strings).orElse(List.of());
        try {
            return Network.of(inputs, layers, base, terms, labels);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
    }

    private static List<Affine> readAll(JsonCursor list, Map<String, Integer> keys) {
        return list.items().stream().map(item -> read(item, keys)).toList();
    }

    private static Affine read(JsonCursor function, Map<String, Integer> keys) {
        Map<Integer, BigFraction> weights = new HashMap<>();
        JsonCursor members = function.get("weights");
        members.forEachMember((key, value) -> {
            Integer index = keys.get(key);
            if (index == null) {
                throw new BadInputException(Words.quote(function.path()) + " has a weight for " + Words.quote(key)
                        + ", which is not among the values it can read");
            }
            // Nearly all weights of a compiled model are one of these.
            weights.put(
                    index,
                    value.equals("1")
                            ? BigFraction.ONE
                            : value.equals("-1")
                                    ? MINUS_ONE
                                    : members.member(key, value).fraction());
        });
        return Affine.of(weights, function.get("bias").fraction());
    }

    private static List<String> neuronKeys(int width) {
        return IntStream.range(0, width).mapToObj(Integer::toString).toList();
    }

    private static Map<String, Integer> positions(List<String> keys) {
        Map<String, Integer> positions = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            positions.put(keys.get(i), i);
        }
        return positions;
    }
}
