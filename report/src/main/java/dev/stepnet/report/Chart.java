package dev.stepnet.report;

import dev.stepnet.io.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Collects the layers, legend and caption of a figure with two axes, in the form that {@code chart.js} draws.
 *
 * <p>A <em>paint</em> is a position on the chart's colour ramp if it has one, and otherwise a place in the palette.
 */
final class Chart {
    /** The paint of marks whose colour means nothing. */
    static final int PLAIN = -1;

    /** As many colours and symbols as can be told apart. */
    static final int PALETTE = 8;

    /** How a layer looks. Each has a class in {@code report.css}. */
    enum Style {
        AREA,
        PIXELS,
        GAP,
        INTERVAL,
        BAR,
        ROW,
        FIT,
        JUMP,
        GUIDE,
        SLIVER,
        DOT,
        PATH,
        POINT,
        RING,
        CLOSED,
        OPEN,
        ISOLATED,
        LABEL;

        String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Marks of one style, each a paint followed by its coordinates and whatever else the style needs. */
    static final class Layer {
        private final List<List<Object>> marks = new ArrayList<>();

        void add(Object... mark) {
            marks.add(Arrays.asList(mark));
        }
    }

    private final Map<String, Object> json = new LinkedHashMap<>();
    private final Map<Style, Layer> layers = new EnumMap<>(Style.class);
    private final List<Object> legend = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    /** The height is in hundredths of the width, on a wide screen. */
    Chart(Axis x, Axis y, int height) {
        json.put("x", x.json());
        json.put("y", y.json());
        json.put("height", height);
    }

    /** A chart that is as tall as it must be to name every band of its upright axis. */
    static Chart listing(Axis x, Axis bands) {
        Chart chart = new Chart(x, bands, 0);
        chart.json.put("listing", true);
        return chart;
    }

    void ramp(Axis values) {
        json.put("ramp", values.json());
    }

    /** Layers are drawn in the order of their styles. */
    Layer layer(Style style) {
        return layers.computeIfAbsent(style, absent -> new Layer());
    }

    void key(Style style, int paint, String text) {
        legend.add(List.of(style.key(), paint, Words.printable(text)));
    }

    /** Adds to the legend only if the layer has a mark. */
    void keyIfDrawn(Style style, String text) {
        if (!layer(style).marks.isEmpty()) {
            key(style, PLAIN, text);
        }
    }

    /** Adds a sentence to the caption. */
    void note(String sentence) {
        notes.add(sentence);
    }

    Figure figure(String kind, String heading, String description) {
        Map<String, Object> marks = new LinkedHashMap<>();
        layers.forEach((style, layer) -> marks.put(style.key(), layer.marks));
        json.put("layers", marks);
        json.put("legend", legend);
        return new Figure(kind, heading, description, String.join(" ", notes), json);
    }
}
