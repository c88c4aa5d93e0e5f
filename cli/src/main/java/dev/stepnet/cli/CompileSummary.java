package dev.stepnet.cli;

import dev.stepnet.Compilation;
import dev.stepnet.SizeBounds;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.Forest;
import dev.stepnet.piecewise.Pieces;
import dev.stepnet.piecewise.ReluNetwork;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What {@code compile} prints: the source, the network's size, and the theorems' bounds.
 *
 * @param size the source's pieces, nodes, units or neurons
 */
record CompileSummary(String kind, long size, String source, Compilation compilation) {
    private static final int DIGITS_IN_FULL = 12;

    static CompileSummary of(Object function, Compilation compilation) {
        if (function instanceof Pieces pieces) {
            int count = pieces.pieces().size();
            return new CompileSummary("pieces", count, Words.count(count, "piece"), compilation);
        }
        if (function instanceof Forest forest) {
            String source = Words.count(forest.trees().size(), "tree") + " with " + Words.count(forest.nodes(), "node");
            return new CompileSummary("trees", forest.nodes(), source, compilation);
        }
        if (function instanceof ReluNetwork relu) {
            int units = BuiltModel.neurons(relu.layers());
            String source = "a ReLU network of " + Words.count(units, "unit");
            return new CompileSummary("relu", units, source, compilation);
        }
        List<List<Affine>> layers = ((Network) function).layers();
        int neurons = BuiltModel.neurons(layers);
        String source =
                "a model of " + Words.count(neurons, "neuron") + " in " + Words.count(layers.size(), "hidden layer");
        return new CompileSummary("model", neurons, source, compilation);
    }

    String text() {
        Network network = compilation.network();
        List<String> lines = new ArrayList<>();
        lines.add("Compiled " + source + " into " + (hasShortcuts() ? "a shortcut" : "a plain") + " network with "
                + BuiltModel.shape(network) + ".");
        lines.add(
                compilation.isExact()
                        ? "It equals the source at every point, walls included."
                        : "It equals the source almost everywhere: it may differ on the walls between pieces.");
        if (kind.equals("trees") || kind.equals("relu")) {
            lines.add("Its sums are exact, so a runtime that adds in floating point can differ by its rounding.");
        }
        lines.add("");
        lines.add("Inputs:       " + Words.printable(Words.list(network.inputs())));
        if (!network.labels().isEmpty()) {
            lines.add("Labels:       " + Words.quoteAll(network.labels()));
        }
        SizeBounds bounds = compilation.bounds();
        lines.add("Complex:      " + bounds.complex() + ", with |P| " + figure(bounds.faces()) + " faces, p "
                + figure(bounds.pieces()) + " of full dimension");
        lines.add("Theorem 2.7:  3|P| " + figure(bounds.neurons()) + ", its bound on the neurons of an exact network");
        lines.add("Theorem 2.10: p(p-1)/2 + 1 " + figure(bounds.almostEverywhereWidth())
                + ", its bound on the width of a network that is right almost everywhere");
        return String.join("\n", lines) + "\n";
    }

    /** A count with its relation. A long one is rounded down. */
    private String figure(BigInteger count) {
        BigDecimal value = new BigDecimal(count);
        boolean inFull = value.precision() <= DIGITS_IN_FULL;
        return (inFull && compilation.bounds().isComplete() ? "= " : ">= ")
                + (inFull
                        ? count.toString()
                        : value.round(new MathContext(3, RoundingMode.DOWN))
                                .toString()
                                .replace("E+", "e"));
    }

    private boolean hasShortcuts() {
        Network network = compilation.network();
        return Stream.concat(Stream.of(network.base()), network.terms().stream())
                .anyMatch(term -> !term.weights().isEmpty());
    }

    Map<String, Object> json(BigDecimal seconds) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("source", kind);
        json.put("source_size", size);
        json.putAll(BuiltModel.sizes(compilation.network()));
        if (!compilation.network().labels().isEmpty()) {
            json.put("labels", new Json.OneLine(compilation.network().labels()));
        }
        json.put("shortcut", hasShortcuts());
        json.put("exact", compilation.isExact());
        json.put("bounds", json(compilation.bounds()));
        json.put("seconds", seconds);
        return json;
    }

    private static Map<String, Object> json(SizeBounds bounds) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("complex", bounds.complex());
        json.put("complete", bounds.isComplete());
        json.put("faces", bounds.faces());
        json.put("pieces", bounds.pieces());
        json.put("neurons", bounds.neurons());
        json.put("almost_everywhere_width", bounds.almostEverywhereWidth());
        return json;
    }
}
