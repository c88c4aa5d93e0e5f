package dev.stepnet.report;

import dev.stepnet.io.text.Words;
import dev.stepnet.network.Affine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The network as columns of nodes. In a long column, the last node stands for all that have no room. */
final class NetworkFigure {
    private static final int MOST_NODES = 9;

    /** The sign of a link that stands for weights of both signs, or for a law. */
    private static final int MIXED = 0;

    private record Link(int fromColumn, int from, int toColumn, int to) {}

    private static final Comparator<Link> ORDER = Comparator.comparingInt(Link::fromColumn)
            .thenComparingInt(Link::from)
            .thenComparingInt(Link::toColumn)
            .thenComparingInt(Link::to);

    private final Subject subject;
    private final List<List<Affine>> layers;
    private final int[] variableOf;
    private final Map<Link, Integer> signs = new TreeMap<>(ORDER);

    private NetworkFigure(Subject subject) {
        this.subject = subject;
        this.layers = subject.network().layers();
        this.variableOf = new int[subject.network().inputs().size()];
        for (int v = 0; v < subject.variables().size(); v++) {
            for (int input : subject.variables().get(v).inputs()) {
                variableOf[input] = v;
            }
        }
    }

    static Figure of(Subject subject) {
        NetworkFigure network = new NetworkFigure(subject);
        network.linkLayers();
        network.linkOutput();
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("columns", network.columns());
        List<Object> links = new ArrayList<>();
        network.signs.forEach(
                (link, sign) -> links.add(List.of(link.fromColumn(), link.from(), link.toColumn(), link.to(), sign)));
        json.put("links", links);
        return new Figure("network", "Network", network.description(), network.caption(), json);
    }

    private void linkLayers() {
        for (int layer = 0; layer < layers.size(); layer++) {
            for (int j = 0; j < layers.get(layer).size(); j++) {
                for (var weight : layers.get(layer).get(j).weights().entrySet()) {
                    int from = layer == 0 ? variableOf[weight.getKey()] : weight.getKey();
                    link(layer, from, layer + 1, j, weight.getValue().signum());
                }
            }
        }
    }

    private void linkOutput() {
        int output = layers.size() + 1;
        List<Affine> terms = subject.network().terms();
        for (int j = 0; j < terms.size(); j++) {
            Affine term = terms.get(j);
            if (!term.equals(Affine.ZERO)) {
                link(
                        output - 1,
                        j,
                        output,
                        0,
                        term.weights().isEmpty() ? term.bias().signum() : MIXED);
            }
        }
        for (Affine part : subject.outputLayer()) {
            part.weights()
                    .forEach((input, weight) ->
                            link(0, variableOf[input], output, 0, layers.isEmpty() ? weight.signum() : MIXED));
        }
    }

    private void link(int fromColumn, int from, int toColumn, int to, int sign) {
        Link link = new Link(fromColumn, Math.min(from, MOST_NODES - 1), toColumn, Math.min(to, MOST_NODES - 1));
        signs.merge(link, sign, (a, b) -> a.equals(b) ? a : MIXED);
    }

    private List<Object> columns() {
        List<Object> columns = new ArrayList<>();
        List<Variable> variables = subject.variables();
        columns.add(column(
                "Inputs", "column", variables.size(), v -> variables.get(v).name()));
        for (int layer = 0; layer < layers.size(); layer++) {
            columns.add(
                    column("Layer " + (layer + 1), "neuron", layers.get(layer).size(), Integer::toString));
        }
        columns.add(List.of("Output", "", List.of(Words.printable(subject.target())), false));
        return columns;
    }

    private static List<Object> column(String title, String noun, int size, IntFunction<String> name) {
        List<String> nodes = IntStream.range(0, Math.min(size, MOST_NODES))
                .mapToObj(k -> size > MOST_NODES && k == MOST_NODES - 1
                        ? Html.grouped(size - k) + " more"
                        : Words.printable(name.apply(k)))
                .toList();
        return List.of(title, Html.count(size, noun), nodes, size > MOST_NODES);
    }

    private String description() {
        List<String> widths =
                layers.stream().map(layer -> Html.grouped(layer.size())).toList();
        return "Diagram of a network with " + Html.count(subject.variables().size(), "input") + " and "
                + (layers.isEmpty() ? "no hidden layer." : "hidden layers of width " + Words.list(widths) + ".");
    }

    private String caption() {
        if (layers.isEmpty()) {
            return "With no hidden layer, one law holds everywhere.";
        }
        return "A neuron is 1 where its weighted sum is above 0, and otherwise 0."
                + (subject.regressors().isEmpty()
                        ? ""
                        : " The links that pass below the layers bring the regressors to the laws.");
    }
}
