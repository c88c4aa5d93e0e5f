package dev.stepnet.bench;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * How one solver's process ended, and the figures known about it.
 *
 * @param note why it failed, or nothing
 */
record Measurement(Status status, Map<Figure, Double> figures, String note) {
    enum Status {
        PROVED,
        /** Ended by a rule of its own, with no claim to the optimum. */
        CONVERGED,
        CAPPED,
        /** Ended early without a proof. */
        STOPPED,
        FAILED,
        ABSENT,
        NOT_APPLICABLE
    }

    enum Figure {
        /** The loss of the answer returned. */
        LOSS,
        /** The loss that the solver says its answer has, where that is a separate matter. */
        CLAIM,
        BOUND,
        SECONDS,
        CPU,
        NODES,
        PEAK_MB,
        ROWS,
        INPUTS
    }

    static Measurement of(Status status) {
        return new Measurement(status, Map.of(), "");
    }

    /** Reads a status followed by figures, as in "proved loss=4 seconds=0.7". */
    static Measurement parse(String text) {
        String[] words = text.strip().toUpperCase(Locale.ROOT).split("[ =]", -1);
        Measurement result = of(Status.valueOf(words[0]));
        for (int i = 1; i + 1 < words.length; i += 2) {
            result = result.with(Figure.valueOf(words[i]), Double.parseDouble(words[i + 1]));
        }
        return result;
    }

    /** NaN if it is not known. */
    double get(Figure figure) {
        return figures.getOrDefault(figure, Double.NaN);
    }

    Measurement with(Figure figure, double value) {
        Map<Figure, Double> more = new HashMap<>(figures);
        more.put(figure, value);
        return new Measurement(status, Map.copyOf(more), note);
    }

    /** The figure if the search ended in a proof, and otherwise NaN. */
    double ifProved(Figure figure) {
        return status == Status.PROVED ? get(figure) : Double.NaN;
    }
}
