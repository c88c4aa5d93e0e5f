package dev.stepnet.report.shape;

import dev.stepnet.network.Evaluator;
import dev.stepnet.report.shape.SliceLines.Wall;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The output at the centres of pixels, for slices with too many cells to outline. Doubles place the walls. */
public final class Raster {
    public static final int PIXELS = 500;

    private static final int PITCH = Strip.SIDE / PIXELS;

    /** Pixels of a row with one law. They are counted row by row from the lower left corner. */
    public record Run(int start, int length, BigDecimal first, BigDecimal last) {}

    private final SliceLines walls;
    private final Evaluator evaluator;
    private final List<Wall> crossing;
    private final List<double[]> lines;
    private final List<Run> runs = new ArrayList<>();

    private Raster(SliceLines walls, Evaluator evaluator) {
        this.walls = walls;
        this.evaluator = evaluator;
        this.crossing = List.copyOf(walls.crossing().values());
        this.lines = crossing.stream().map(wall -> wall.line().rounded()).toList();
    }

    public static List<Run> of(SliceLines walls, Evaluator evaluator) {
        Raster raster = new Raster(walls, evaluator);
        Strip x = walls.slice().x();
        Strip y = walls.slice().y();
        for (int row = firstFrom(y.from()); row < firstFrom(y.to()); row++) {
            raster.scan(row, firstFrom(x.from()), firstFrom(x.to()));
        }
        return raster.runs;
    }

    /** The first pixel whose centre is not before a coordinate. */
    private static int firstFrom(double coordinate) {
        return (int) Math.ceil(coordinate / PITCH - 0.5);
    }

    private static int centre(int pixel) {
        return pixel * PITCH + PITCH / 2;
    }

    private void scan(int row, int from, int to) {
        BitSet firing = walls.steady();
        Map<Integer, List<Wall>> passed = new TreeMap<>(Map.of(to, List.of()));
        for (int i = 0; i < lines.size(); i++) {
            double[] line = lines.get(i);
            double rest = line[1] * centre(row) + line[2];
            int pixel = line[0] > 0 ? firstFrom(-rest / line[0]) : rest > 0 ? from : to;
            crossing.get(i).set(firing, pixel <= from ? 1 : -1);
            if (from < pixel && pixel < to) {
                passed.computeIfAbsent(pixel, absent -> new ArrayList<>()).add(crossing.get(i));
            }
        }
        int start = from;
        for (Map.Entry<Integer, List<Wall>> next : passed.entrySet()) {
            addRun(row, start, next.getKey(), firing);
            next.getValue().forEach(wall -> wall.set(firing, 1));
            start = next.getKey();
        }
    }

    private void addRun(int row, int from, int to, BitSet firing) {
        Plane plane = walls.slice().plane(evaluator.law(evaluator.region(firing)));
        BigDecimal first = plane.value(Point.of(centre(from), centre(row)));
        BigDecimal last = plane.isFlat() ? first : plane.value(Point.of(centre(to - 1), centre(row)));
        runs.add(new Run(row * PIXELS + from, to - from, first, last));
    }
}
