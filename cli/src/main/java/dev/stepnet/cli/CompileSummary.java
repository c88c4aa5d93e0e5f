package dev.stepnet.cli;

import dev.stepnet.Compilation;
import dev.stepnet.SizeBounds;
import dev.stepnet.io.source.Origin;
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
 * @param rounded the source's irrational constants that were taken as doubles
 */
record CompileSummary(Subject source, List<String> rounded, Compilation compilation) {
    private static final int DIGITS_IN_FULL = 12;

    /** A source's kind, its number of pieces, nodes, units or neurons, and both in words. */
    private record Subject(String kind, long size, String words) {}

    static CompileSummary of(Origin origin, Compilation compilation) {
        return new CompileSummary(subject(origin.function()), origin.rounded(), compilation);
    }

    private static Subject subject(Object function) {
        if (function instanceof Pieces pieces) {
            int count = pieces.pieces().size();
            return new Subject("pieces", count, Words.count(count, "piece"));
        }
        if (function instanceof Forest forest) {
            String words = Words.count(forest.trees().size(), "tree") + " with " + Words.count(forest.nodes(), "node");
            return new Subject("trees", forest.nodes(), words);
        }
        if (function instanceof ReluNetwork relu) {
            int units = BuiltModel.neurons(relu.layers());
            return new Subject("relu", units, "a ReLU network of " + Words.count(units, "unit"));
        }
        List<List<Affine>> layers = ((Network) function).layers();
        int neurons = BuiltModel.neurons(layers);
        String words =
                "a model of " + Words.count(neurons, "neuron") + " in " + Words.count(layers.size(), "hidden layer");
        return new Subject("model", neurons, words);
    }

    String text() {
        Network network = compilation.network();
        List<String> lines = new ArrayList<>();
        lines.add("Compiled " + source.words + " into " + (hasShortcuts() ? "a shortcut" : "a plain") + " network with "
                + BuiltModel.shape(network) + ".");
        String equal =
                rounded.isEmpty() ? "It equals" : "With " + Words.list(rounded) + " rounded to doubles, it equals";
        lines.add(equal
                + (compilation.isExact()
                        ? " the source at every point, walls included."
                        : " the source almost everywhere: it may differ on the walls between pieces."));
        if (source.kind.equals("trees") || source.kind.equals("relu")) {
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
        json.put("source", source.kind);
        json.put("source_size", source.size);
        json.putAll(BuiltModel.sizes(compilation.network()));
        if (!compilation.network().labels().isEmpty()) {
            json.put("labels", new Json.OneLine(compilation.network().labels()));
        }
        json.put("shortcut", hasShortcuts());
        json.put("exact", compilation.isExact());
        json.put("rounded_constants", !rounded.isEmpty());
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
