package dev.stepnet.io.export;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import dev.stepnet.io.model.LogMean;
import dev.stepnet.io.text.Json;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An ONNX graph in doubles, from {@code x[rows, inputs]} to {@code prediction[rows]}. */
final class OnnxModel {
    private static final int OPSET = 13;
    private static final int IR_VERSION = 7;
    private static final Part IDLE = new Part(DoubleAffine.constant(0), 1, Part.ONE);
    private static final String USAGE = "x has a column for each name in the metadata's inputs, in that order, and"
            + " input_meanings says how each is coded. prediction holds %s%s%s";
    private static final String NO_FILLS =
            ", or NaN where a value is NaN, infinite, or so large that a product could overflow.";

    private final Lowered model;
    private final OnnxGraph graph = new OnnxGraph();

    /** The network's inputs. */
    private final String x;

    /** The layer below, and its number of columns. */
    private String values;

    private int width;

    private OnnxModel(Lowered model) {
        this.model = model;
        this.width = model.inputs().size();
        String given = graph.input("x", model.arguments().size());
        this.x = model.codings().hasFills() ? filled(given) : given;
        this.values = x;
    }

    static byte[] of(Lowered model) {
        String result =
                model.isClassifier() ? "0 or 1, the predicted label's index in labels" : "each row's prediction";
        ModelProto.Builder file = ModelProto.newBuilder()
                .setIrVersion(IR_VERSION)
                .setProducerName("stepnet")
                .setDocString(Preface.of(
                        model,
                        USAGE.formatted(
                                result,
                                model.codings().hasFills() ? "." + Preface.filling("NaN") : NO_FILLS,
                                Preface.scores(model, "%s")),
                        ""))
                .setGraph(new OnnxModel(model).build());
        file.addOpsetImportBuilder().setDomain("").setVersion(OPSET);
        describe(file, "inputs", model.arguments());
        describe(
                file,
                "input_meanings",
                model.arguments().stream()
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
        List<List<Neuron>> layers = model.layers();
        layers.subList(0, model.scoreDepth()).forEach(this::addLayer);
        List<Part> scoreParts = padded(model.scoreParts(), IDLE);
        String score = model.hasScore() ? output(scoreParts, factors(scoreParts)) : null;
        layers.subList(model.scoreDepth(), layers.size()).forEach(this::addLayer);
        String result = result(padded(model.parts(), IDLE));
        String usable = graph.total(graph.count(isWithinLimits(x)), 1);
        String incomplete =
                graph.apply("Less", usable, graph.vector(model.inputs().size()));
        UnaryOperator<String> orNan = value -> graph.apply("Where", incomplete, graph.vector(Double.NaN), value);
        graph.output("prediction", orNan.apply(result));
        if (score != null) {
            graph.output("score", orNan.apply(score));
            if (model.hasProbability()) {
                graph.output("probability", orNan.apply(logistic(score)));
            }
        }
        return graph.build();
    }

    private String isWithinLimits(String inputs) {
        String limits = graph.vector(IntStream.range(0, model.inputs().size())
                .mapToDouble(model::limit)
                .toArray());
        return graph.apply("LessOrEqual", graph.apply("Abs", inputs), limits);
    }

    private String filled(String given) {
        List<Lowered.Fill> fills = model.fills();
        String read = graph.columns(
                given, fills.stream().mapToLong(Lowered.Fill::argument).toArray());
        String present = graph.apply("Mul", read, vector(fills, fill -> fill.isIndicator() ? 0 : 1));
        return graph.apply("Where", isWithinLimits(read), present, vector(fills, Lowered.Fill::value));
    }

    /** Not the operator Sigmoid, which runtimes may approximate. */
    private String logistic(String score) {
        return graph.apply(
                "Reciprocal", graph.apply("Add", graph.apply("Exp", graph.apply("Neg", score)), graph.vector(1)));
    }

    private String mean(String output) {
        String isFaint = graph.apply("Less", output, graph.vector(-LogMean.LARGEST_OUTPUT));
        String isHuge = graph.apply("Greater", output, graph.vector(LogMean.LARGEST_OUTPUT));
        String held = graph.apply("Where", isFaint, graph.vector(0), graph.apply("Exp", output));
        return graph.apply("Where", isHuge, graph.vector(Double.NaN), held);
    }

    /** Runtimes simplify arithmetic with a lone constant after rounding it to a float, so none is left alone. */
    private static <T> List<T> padded(List<T> items, T idle) {
        return items.size() > 1
                ? items
                : Stream.concat(items.stream(), Stream.of(idle)).toList();
    }

    private void addLayer(List<Neuron> neurons) {
        List<Neuron> layer = padded(neurons, Neuron.constant(false));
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

    private String factors(List<Part> parts) {
        return affine(x, model.inputs().size(), each(parts, Part::factor));
    }

    private String output(List<Part> parts, String factors) {
        String coefficients =
                graph.apply("Div", affine(values, width, each(parts, Part::coefficient)), vector(parts, Part::divisor));
        return graph.total(graph.apply("Mul", coefficients, factors), 1);
    }

    private String result(List<Part> parts) {
        String factors = factors(parts);
        String output = output(parts, factors);
        if (!model.isClassifier()) {
            return model.predictsMean() ? mean(output) : output;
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
