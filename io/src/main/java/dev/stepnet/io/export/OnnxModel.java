package dev.stepnet.io.export;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import dev.stepnet.io.text.Json;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An ONNX graph in doubles, from {@code x[rows, inputs]} to {@code prediction[rows]}. */
final class OnnxModel {
    private static final int OPSET = 13;
    private static final int IR_VERSION = 7;
    private static final String USAGE = "x has a column for each name in the metadata's inputs, in that order, and"
            + " input_meanings says how each is coded. prediction holds %s, or NaN where a value is NaN, infinite,"
            + " or so large that a product could overflow.";

    private final Lowered model;
    private final OnnxGraph graph = new OnnxGraph();
    private final String x;

    /** The layer below, and its number of columns. */
    private String values;

    private int width;

    private OnnxModel(Lowered model) {
        this.model = model;
        this.width = model.inputs().size();
        this.x = graph.input("x", width);
        this.values = x;
    }

    static byte[] of(Lowered model) {
        String result =
                model.isClassifier() ? "0 or 1, the predicted label's index in labels" : "each row's prediction";
        ModelProto.Builder file = ModelProto.newBuilder()
                .setIrVersion(IR_VERSION)
                .setProducerName("stepnet")
                .setDocString(Preface.of(model, USAGE.formatted(result), ""))
                .setGraph(new OnnxModel(model).build());
        file.addOpsetImportBuilder().setDomain("").setVersion(OPSET);
        describe(file, "inputs", model.inputs());
        describe(
                file,
                "input_meanings",
                model.inputs().stream()
                        .map(name -> Preface.meaning(model, name))
                        .toList());
        if (model.isClassifier()) {
            describe(file, "labels", model.labels());
        }
        return file.build().toByteArray();
    }

    /** As JSON in ASCII, since onnxruntime's Java binding garbles characters beyond 16 bits. */
    private static void describe(ModelProto.Builder file, String key, List<String> texts) {
        String json = Json.line(texts)
                .chars()
                .mapToObj(c -> c < 0x80 ? Character.toString(c) : String.format("\\u%04x", c))
                .collect(Collectors.joining());
        file.addMetadataPropsBuilder().setKey(key).setValue(json);
    }

    private GraphProto build() {
        model.layers().forEach(layer -> addLayer(padded(layer, Neuron.constant(false))));
        String result = result(padded(model.parts(), new Part(DoubleAffine.constant(0), 1, Part.ONE)));
        int inputs = model.inputs().size();
        String limits = graph.vector(
                IntStream.range(0, inputs).mapToDouble(model::limit).toArray());
        String usable = graph.total(graph.count(graph.apply("LessOrEqual", graph.apply("Abs", x), limits)), 1);
        String incomplete = graph.apply("Less", usable, graph.vector(inputs));
        return graph.output("prediction", graph.apply("Where", incomplete, graph.vector(Double.NaN), result));
    }

    /** Runtimes simplify arithmetic with a lone constant after rounding it to a float, so none is left alone. */
    private static <T> List<T> padded(List<T> items, T idle) {
        return items.size() > 1
                ? items
                : Stream.concat(items.stream(), Stream.of(idle)).toList();
    }

    private void addLayer(List<Neuron> layer) {
        String thresholds = vector(layer, Neuron::threshold);
        if (layer.stream().anyMatch(neuron -> neuron.tolerance() > 0)) {
            String sizes = graph.sums(
                    graph.apply("Abs", values),
                    width,
                    each(layer, neuron -> neuron.sum().absolute()));
            thresholds = graph.apply("Add", graph.apply("Mul", sizes, vector(layer, Neuron::tolerance)), thresholds);
        }
        values = graph.count(graph.apply("Greater", graph.sums(values, width, each(layer, Neuron::sum)), thresholds));
        width = layer.size();
    }

    private String result(List<Part> parts) {
        String factors = affine(x, model.inputs().size(), each(parts, Part::factor));
        String coefficients =
                graph.apply("Div", affine(values, width, each(parts, Part::coefficient)), vector(parts, Part::divisor));
        String output = graph.total(graph.apply("Mul", coefficients, factors), 1);
        if (!model.isClassifier()) {
            return output;
        }
        String sizes =
                affine(values, width, each(parts, part -> part.coefficient().absolute()));
        String slack = graph.apply("Mul", graph.apply("Abs", factors), vector(parts, part -> model.tolerance()));
        return graph.count(graph.apply("Greater", output, graph.total(graph.apply("Mul", sizes, slack), 1)));
    }

    private String affine(String table, int columns, List<DoubleAffine> sums) {
        return graph.apply("Add", graph.sums(table, columns, sums), vector(sums, DoubleAffine::bias));
    }

    private <T> String vector(List<T> items, ToDoubleFunction<T> number) {
        return graph.vector(items.stream().mapToDouble(number).toArray());
    }

    private static <T> List<DoubleAffine> each(List<T> items, Function<T, DoubleAffine> sum) {
        return items.stream().map(sum).toList();
    }
}
