package dev.stepnet.report.shape;

import dev.stepnet.exact.IntegerAffine;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The coordinates that a picture must reach to show what a network does: its thresholds, and where its walls meet. */
public final class Landmarks {
    /** Up to this many walls, every meeting counts. Among more, some are nearly parallel and meet far from the rest. */
    private static final int FEW = 12;

    private static final int MOST_PAIRED = 80;

    private final List<BigDecimal> across = new ArrayList<>();
    private final List<BigDecimal> up = new ArrayList<>();

    /** The slices' coordinates are the inputs' own values. */
    public Landmarks(Network network, List<IntegerAffine> layer, List<Slice> slices) {
        Set<Line> lines = new LinkedHashSet<>();
        List<IntegerAffine> forms =
                Stream.concat(layer.stream(), labelBoundaries(network)).toList();
        for (Slice slice : slices) {
            forms.stream()
                    .map(slice::plane)
                    .filter(plane -> !plane.isFlat())
                    .forEach(plane -> lines.add(plane.zeros()));
        }
        lines.stream().filter(line -> !isOblique(line)).forEach(this::addIntercepts);
        addMeetings(List.copyOf(lines));
        if (isOnePlace(across) || isOnePlace(up)) {
            for (Line line : lines.stream().filter(Landmarks::isOblique).toList()) {
                addIntercepts(line);
                across.add(BigDecimal.ZERO);
                up.add(BigDecimal.ZERO);
            }
        }
    }

    /** Those of the regions in which at most one neuron fires; the others could only be found by a search. */
    private static Stream<IntegerAffine> labelBoundaries(Network network) {
        return network.labels().isEmpty()
                ? Stream.empty()
                : Stream.concat(
                                Stream.of(network.base()),
                                network.terms().stream().map(network.base()::plus))
                        .map(law -> IntegerAffine.of(law.weights(), law.bias()));
    }

    private static boolean isOblique(Line line) {
        return line.a().signum() != 0 && line.b().signum() != 0;
    }

    private static boolean isOnePlace(List<BigDecimal> values) {
        return values.stream().allMatch(value -> value.compareTo(values.get(0)) == 0);
    }

    private void addIntercepts(Line line) {
        if (line.a().signum() != 0) {
            across.add(line.meet(Line.level(0)).across());
        }
        if (line.b().signum() != 0) {
            up.add(line.meet(Line.upright(0)).up());
        }
    }

    private void addMeetings(List<Line> lines) {
        int count = Math.min(lines.size(), MOST_PAIRED);
        List<Line> some = IntStream.range(0, count)
                .mapToObj(i -> lines.get((int) ((long) i * lines.size() / count)))
                .toList();
        List<Point> meetings = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            for (Line other : some.subList(0, i)) {
                if (!other.isParallel(some.get(i))) {
                    meetings.add(other.meet(some.get(i)));
                }
            }
        }
        int dropped = count <= FEW ? 0 : meetings.size() / 10;
        across.addAll(middle(meetings.stream().map(Point::across), dropped));
        up.addAll(middle(meetings.stream().map(Point::up), dropped));
    }

    private static List<BigDecimal> middle(Stream<BigDecimal> values, int dropped) {
        List<BigDecimal> sorted = values.sorted().toList();
        return sorted.subList(dropped, sorted.size() - dropped);
    }

    public List<BigDecimal> across() {
        return across;
    }

    public List<BigDecimal> up() {
        return up;
    }
}
