package dev.stepnet.report;

import static dev.stepnet.report.shape.Raster.PIXELS;
import static dev.stepnet.report.shape.Strip.SIDE;

import dev.stepnet.report.shape.Raster;
import dev.stepnet.report.shape.SliceLines;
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

    Pixels(Subject subject, List<SliceLines> slices) {
        this.runs = slices.stream()
                .flatMap(walls -> Raster.of(walls, subject.evaluator()).stream())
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

    private static void paint(byte[] levels, Raster.Run run, @Nullable OutputAxis ramp) {
        levels[run.start()] = level(run.first(), ramp);
        BigDecimal rise = run.last().subtract(run.first());
        BigDecimal step = rise.divide(BigDecimal.valueOf(Math.max(1, run.length() - 1)), MathContext.DECIMAL32);
        for (int k = 1; k < run.length(); k++) {
            levels[run.start() + k] = step.signum() == 0
                    ? levels[run.start()]
                    : level(run.first().add(step.multiply(BigDecimal.valueOf(k))), ramp);
        }
    }

    private static byte level(BigDecimal output, @Nullable OutputAxis ramp) {
        return (byte) (ramp == null ? Math.max(0, output.signum()) : ramp.position(output) * DIGITS / (SIDE + 1));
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
