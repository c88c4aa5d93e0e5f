package dev.stepnet.report;

import dev.stepnet.io.model.LogMean;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Places a network's outputs on an axis of its predictions. Under Poisson loss those are the means, on which a linear
 * law is a curve.
 *
 * @param isLog whether an output is the logarithm of its prediction
 */
record OutputAxis(Axis axis, boolean isLog) {
    /** A curve is drawn as so many straight pieces. */
    private static final int PIECES = 48;

    /** A mean too large for doubles lies beyond every picture all the same. */
    static BigDecimal prediction(BigDecimal output, boolean isLog) {
        return isLog ? BigDecimal.valueOf(Math.min(Double.MAX_VALUE, LogMean.mean(output))) : output;
    }

    int position(BigDecimal output) {
        return axis.position(prediction(output, isLog));
    }

    boolean shows(BigDecimal output) {
        return axis.shows(prediction(output, isLog));
    }

    /** The share of the way from one output to another at which a law enters the axis; 1 if it never does. */
    double entry(BigDecimal from, BigDecimal to) {
        if (!isLog || shows(from)) {
            return axis.entry(prediction(from, isLog), prediction(to, isLog));
        }
        double edge = StrictMath.log(axis.nearest(prediction(from, true)).doubleValue());
        double share = (edge - from.doubleValue()) / to.subtract(from).doubleValue();
        return share >= 0 && share <= 1 ? share : 1;
    }

    /** Evenly spaced positions of the part of a law that the axis shows, with both its ends. A straight law needs only those. */
    List<Integer> course(BigDecimal first, BigDecimal last) {
        if (!isLog || first.compareTo(last) == 0) {
            return List.of(position(first), position(last));
        }
        double from = entry(first, last);
        double length = 1 - entry(last, first) - from;
        return IntStream.rangeClosed(0, PIECES)
                .mapToObj(k -> position(first.add(last.subtract(first)
                        .multiply(BigDecimal.valueOf(from + length * k / PIECES), MathContext.DECIMAL64))))
                .toList();
    }

    /** Draws a law between two places along the other axis. */
    void draw(Chart chart, int paint, int from, int to, BigDecimal first, BigDecimal last) {
        List<Integer> heights = course(first, last);
        int pieces = heights.size() - 1;
        for (int k = 0; k < pieces; k++) {
            chart.layer(Chart.Style.FIT)
                    .add(
                            paint,
                            from + (to - from) * k / pieces,
                            heights.get(k),
                            from + (to - from) * (k + 1) / pieces,
                            heights.get(k + 1));
        }
    }
}
