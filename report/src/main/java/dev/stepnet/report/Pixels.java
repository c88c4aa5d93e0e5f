package dev.stepnet.report;

import static dev.stepnet.report.shape.Raster.PIXELS;
import static dev.stepnet.report.shape.Strip.SIDE;

import dev.stepnet.report.shape.Raster;
import dev.stepnet.report.shape.Walls;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A map's predictions on a grid, for models with too many cells to outline. */
final class Pixels implements MapFigure.Ground {
    /** Characters that need no escape, either in JSON or in HTML. */
    private static final String ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

    private static final int DIGITS = ALPHABET.length();

    private final List<Raster.Run> runs;

    Pixels(Subject subject, List<Walls> slices) {
        this.runs = slices.stream()
                .flatMap(walls -> Raster.of(walls, subject.circuit()).stream())
                .toList();
    }

    @Override
    public Stream<BigDecimal> extremes() {
        return runs.stream().flatMap(run -> Stream.of(run.first(), run.last()));
    }

    @Override
    public void draw(Chart chart, MapFigure.Colours colours) {
        byte[] levels = new byte[PIXELS * PIXELS];
        runs.forEach(run -> paint(levels, run, colours.ramp()));
        chart.layer(Chart.Style.PIXELS)
                .add(colours.ramp() == null ? 1 : SIDE / (DIGITS - 1), PIXELS, ALPHABET, encode(levels));
        chart.note("There are too many cells to outline, so the model is sampled on a grid of " + PIXELS + " by "
                + PIXELS + ". Thinner pieces, such as lines and single points, do not show.");
    }

    private static void paint(byte[] levels, Raster.Run run, @Nullable Axis ramp) {
        BigDecimal size = run.first().abs().max(run.last().abs());
        double first = ramp == null ? share(run.first(), size) : ramp.position(run.first());
        double last = ramp == null ? share(run.last(), size) : ramp.position(run.last());
        for (int k = 0; k < run.length(); k++) {
            double value = first + (last - first) * k / Math.max(1, run.length() - 1);
            levels[run.start() + k] = (byte) (ramp == null ? (value > 0 ? 1 : 0) : (int) (value * DIGITS / (SIDE + 1)));
        }
    }

    private static double share(BigDecimal value, BigDecimal size) {
        return size.signum() == 0
                ? 0
                : value.divide(size, MathContext.DECIMAL32).doubleValue();
    }

    /** Two characters for each run of equal pixels: its level, and its length less one. */
    private static String encode(byte[] levels) {
        StringBuilder text = new StringBuilder();
        int start = 0;
        for (int at = 1; at <= levels.length; at++) {
            if (at == levels.length || levels[at] != levels[start] || at - start == DIGITS) {
                text.append(ALPHABET.charAt(levels[start])).append(ALPHABET.charAt(at - start - 1));
                start = at;
            }
        }
        return text.toString();
    }
}
