package dev.stepnet.method.knot;

import dev.stepnet.exact.Fractions;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A heuristic in doubles, with knots on the input's values. It can add the best knot, slide knots while
 * that gains, and take out each knot, or each two neighbours, to put them back wherever they do best.
 */
final class KnotDescent {
    /** The places in each piece at which a new knot is tried. */
    private static final int TRIES = 12;

    /** A smaller share of the loss is no gain. */
    private static final double GAIN = 1e-9;

    /** The corners, with the first and the last value among them. */
    private record Placement(int[] corners, double loss) {
        boolean beats(Placement other) {
            return loss < other.loss * (1 - GAIN);
        }
    }

    private final ValueMoments values;
    private final HatMoments hats;
    private final Meter meter;
    private Placement best;

    KnotDescent(ValueMoments values, HatMoments hats, Meter meter) {
        this.values = values;
        this.hats = hats;
        this.meter = meter;
        best = score(new int[] {0, values.count() - 1});
    }

    /** Adds a knot, and says whether that gained. */
    boolean grow() {
        return take(withKnot(best));
    }

    void slide() {
        take(slid(best, 1, best.corners.length - 2));
    }

    /** Moves knots far, once each, and says whether that gained. */
    boolean relocate() {
        boolean gained = false;
        for (int count = 1; count <= 2; count++) {
            for (int at = 1; at + count < best.corners.length; at++) {
                int[] fewer = Arrays.copyOf(best.corners, best.corners.length - count);
                System.arraycopy(best.corners, at + count, fewer, at, fewer.length - at);
                Placement trial = slid(score(fewer), at - 1, at);
                for (int added = 0; added < count; added++) {
                    trial = withKnot(trial);
                }
                gained |= take(slid(trial, 1, trial.corners.length - 2));
            }
        }
        return gained;
    }

    private boolean take(Placement trial) {
        boolean gains = trial.beats(best);
        best = gains ? trial : best;
        return gains;
    }

    private Placement withKnot(Placement from) {
        Placement chosen = from;
        int place = 0;
        for (int at = 1; at < from.corners.length; at++) {
            int left = from.corners[at - 1];
            int inside = from.corners[at] - left - 1;
            int tries = Math.min(TRIES, inside);
            for (int i = 0; i < tries; i++) {
                int[] more = Arrays.copyOf(from.corners, from.corners.length + 1);
                System.arraycopy(from.corners, at, more, at + 1, from.corners.length - at);
                more[at] = left + 1 + (int) ((inside - 1L) * i / Math.max(1, tries - 1));
                Placement trial = score(more);
                if (trial.beats(chosen)) {
                    chosen = trial;
                    place = at;
                }
            }
        }
        return slid(chosen, place - 1, place + 1);
    }

    /** Slides each of a run of knots by ever shorter steps, until none gains. */
    private Placement slid(Placement from, int first, int last) {
        Placement now = from;
        Placement before;
        do {
            before = now;
            for (int at = Math.max(1, first); at <= Math.min(last, now.corners.length - 2); at++) {
                for (int step = (now.corners[at + 1] - now.corners[at - 1]) / 2; step > 0; step /= 2) {
                    now = moved(moved(now, at, step), at, -step);
                }
            }
        } while (now.beats(before));
        return now;
    }

    private Placement moved(Placement from, int at, int step) {
        int[] corners = from.corners.clone();
        corners[at] += step;
        Placement trial = corners[at - 1] < corners[at] && corners[at] < corners[at + 1] ? score(corners) : from;
        return trial.beats(from) ? trial : from;
    }

    private Placement score(int[] corners) {
        List<KnotRange> gaps = new ArrayList<>();
        for (int at = 1; at + 1 < corners.length; at++) {
            gaps.add(KnotRange.of(corners[at], corners[at] + 1, 1));
        }
        SplineFactor factor = factor(corners);
        boolean isUsable = factor.isRegular() && values.hasRoomFor(gaps);
        return new Placement(corners, isUsable ? factor.leastLoss() : Double.POSITIVE_INFINITY);
    }

    private SplineFactor factor(int[] corners) {
        return new SplineFactor(new SplineEquations(new Corners(corners), hats, values.order(), meter));
    }

    /** The best line so far, unless doubles could solve none. */
    Optional<BrokenLine> line() {
        int[] corners = best.corners;
        double[] solution = factor(corners).solve();
        if (Double.isInfinite(best.loss) || !Arrays.stream(solution).allMatch(Double::isFinite)) {
            return Optional.empty();
        }
        BigFraction scale =
                Fractions.powerOfTwo(values.problem().target().values().bits());
        BigFraction[] law = new BigFraction[values.order() - 1];
        for (int j = ValueMoments.FIRST_COMMON; j < law.length; j++) {
            law[j] = BigFraction.from(solution[corners.length + j - ValueMoments.FIRST_COMMON])
                    .multiply(scale)
                    .divide(Fractions.powerOfTwo(values.column(j).values().bits()));
        }
        List<BigFraction> slopes = IntStream.range(1, corners.length)
                .mapToObj(at -> BigFraction.from(solution[at] - solution[at - 1])
                        .multiply(scale)
                        .divide(values.value(corners[at]).subtract(values.value(corners[at - 1]))))
                .toList();
        law[1] = slopes.get(0);
        law[0] = BigFraction.from(solution[0]).multiply(scale).subtract(law[1].multiply(values.value(0)));
        return Optional.of(new BrokenLine(
                law,
                IntStream.range(1, slopes.size())
                        .mapToObj(at -> new BrokenLine.Hinge(
                                BigFraction.of(values.value(corners[at])),
                                slopes.get(at).subtract(slopes.get(at - 1)),
                                false))
                        .filter(hinge -> hinge.change().signum() != 0)
                        .toList()));
    }
}
