package dev.stepnet.report;

import dev.stepnet.io.text.Words;
import dev.stepnet.network.Affine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The network as columns of nodes. In a long column, the last node stands for those that matter least. */
final class NetworkFigure {
    private static final int MOST_NODES = 9;
    /** Neurons of a few weights each leave room for a longer column. */
    private static final int MOST_SPARSE_NODES = 36;

    private static final int FEW_WEIGHTS = 3;

    /** The sign of a link that stands for weights of both signs, or for a law. */
    private static final int MIXED = 0;

    private record Link(int fromColumn, int from, int toColumn, int to) {}

    private static final Comparator<Link> ORDER = Comparator.comparingInt(Link::fromColumn)
            .thenComparingInt(Link::from)
            .thenComparingInt(Link::toColumn)
            .thenComparingInt(Link::to);

    private final Subject subject;
    private final List<List<Affine>> layers;
    private final List<String> names;
    private final int[] columnOf;
    private final int read;
    /** The inputs, then each hidden layer. */
    private final List<NetworkNodes> nodes = new ArrayList<>();

    private final Map<Link, Integer> signs = new TreeMap<>(ORDER);

    private NetworkFigure(Subject subject, Supplier<List<Importance.Entry>> importance) {
        this.subject = subject;
        this.layers = subject.network().layers();
        this.names = subject.model().columns();
        this.columnOf = IntStream.range(0, subject.network().inputs().size())
                .map(input -> names.indexOf(subject.column(input)))
                .toArray();
        this.read = subject.columnsRead().size();
        int most = subject.scorecard() != null
                        && subject.firstLayer().stream()
                                .allMatch(neuron -> neuron.weights().size() <= FEW_WEIGHTS)
                ? MOST_SPARSE_NODES
                : MOST_NODES;
        nodes.add(new NetworkNodes(
                names.size(),
                names.size() <= MOST_NODES && subject.scorecard() == null
                        ? IntStream.range(0, names.size()).boxed().toList()
                        : importance.get().stream()
                                .limit(read == names.size() && read <= most ? most : most - 1)
                                .map(entry -> names.indexOf(entry.column()))
                                .toList()));
        for (int layer = 0; layer < layers.size(); layer++) {
            nodes.add(new NetworkNodes(layers.get(layer).size(), neuronsToShow(layer, most)));
        }
    }

    /** Each node below keeps a neuron that reads it, while there is room. Sparse neurons stand beside what they read. */
    private List<Integer> neuronsToShow(int layer, int most) {
        List<Affine> neurons = layers.get(layer);
        int[] topmost = neurons.stream()
                .mapToInt(neuron -> neuron.weights().keySet().stream()
                        .mapToInt(from -> nodes.get(layer).place(layer == 0 ? columnOf[from] : from))
                        .min()
                        .orElse(Integer.MAX_VALUE))
                .toArray();
        Map<Integer, Integer> readers = new HashMap<>();
        int[] turn = Arrays.stream(topmost)
                .map(place -> readers.merge(place, 1, Integer::sum))
                .toArray();
        Comparator<Integer> beside =
                Comparator.<Integer>comparingInt(j -> topmost[j]).thenComparing(j -> j);
        return IntStream.range(0, neurons.size())
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(j -> turn[j]).thenComparing(beside))
                .limit(neurons.size() <= most ? most : most - 1)
                .sorted(subject.scorecard() == null ? Comparator.naturalOrder() : beside)
                .toList();
    }

    /** {@code importance} is asked for only if the inputs need an order. */
    static Figure of(Subject subject, Supplier<List<Importance.Entry>> importance) {
        NetworkFigure network = new NetworkFigure(subject, importance);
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
                    int from = layer == 0 ? columnOf[weight.getKey()] : weight.getKey();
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
                            link(0, columnOf[input], output, 0, layers.isEmpty() ? weight.signum() : MIXED));
        }
    }

    private void link(int fromColumn, int from, int toColumn, int to, int sign) {
        Link link = new Link(
                fromColumn,
                nodes.get(fromColumn).place(from),
                toColumn,
                toColumn < nodes.size() ? nodes.get(toColumn).place(to) : 0);
        signs.merge(link, sign, (a, b) -> a.equals(b) ? a : MIXED);
    }

    private List<Object> columns() {
        List<Object> columns = new ArrayList<>();
        NetworkNodes inputs = nodes.get(0);
        columns.add(inputs.json(
                "Inputs", "column", names::get, inputs.hidden() == names.size() - read ? "unused" : "more"));
        for (int layer = 1; layer <= layers.size(); layer++) {
            columns.add(nodes.get(layer).json("Layer " + layer, "neuron", Integer::toString, "more"));
        }
        columns.add(List.of(
                "Output",
                subject.model().givesLogMeans() ? "log-mean" : "",
                List.of(Words.printable(subject.target())),
                false));
        return columns;
    }

    private String description() {
        List<String> widths =
                layers.stream().map(layer -> Html.grouped(layer.size())).toList();
        return "Diagram of a network with " + Html.count(names.size(), "input") + " and "
                + (layers.isEmpty() ? "no hidden layer." : "hidden layers of width " + Words.list(widths) + ".");
    }

    private String caption() {
        if (layers.isEmpty()) {
            return "With no hidden layer, one law holds everywhere.";
        }
        return "A neuron is 1 where its weighted sum is above 0, and otherwise 0."
                + (names.size() <= MOST_NODES && subject.scorecard() == null
                        ? ""
                        : " The inputs that matter most are on top.")
                + (subject.regressors().isEmpty()
                        ? ""
                        : " The links that pass below the layers bring the regressors to the laws.");
    }
}
