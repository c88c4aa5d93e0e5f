package dev.stepnet.compile;

import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/** A few scattered points. A value at one takes no cell, whereas a walk to its first leaf takes one for each step. */
final class Probes {
    private static final int COUNT = 8;
    private static final int REACH = 1 << 20;

    private final List<List<BigFraction>> points = new ArrayList<>();
    private final Meter meter;

    /** The first point's coordinates are within 1 of 0, and each later point reaches four times as far. */
    Probes(int inputs, Meter meter) {
        this.meter = meter;
        Random random = new Random(0);
        for (int i = 0; i < COUNT; i++) {
            int denominator = REACH >> (2 * i);
            points.add(random.ints(inputs, -REACH, REACH)
                    .mapToObj(numerator -> BigFraction.of(numerator, denominator))
                    .toList());
        }
    }

    List<List<BigFraction>> points() {
        return points;
    }

    /**
     * Whether a probe, moved onto a hyperplane, shows that a function is not 0 on some open part of it. A point on none
     * of the function's own steps has its law in common with those around it. A miss shows nothing.
     */
    boolean showNonZero(Circuit function, Hyperplane hyperplane) {
        return points.stream()
                .map(point -> onto(hyperplane, point))
                .anyMatch(point -> function.at(point, meter).signum() != 0
                        && function.forms().stream()
                                .allMatch(form -> form.affine().apply(point).signum() != 0));
    }

    private static IntFunction<BigFraction> onto(Hyperplane hyperplane, List<BigFraction> point) {
        int moved = hyperplane.leadingVariable();
        BigFraction value =
                point.get(moved).subtract(hyperplane.affine().apply(point::get).divide(hyperplane.leadingWeight()));
        return input -> input == moved ? value : point.get(input);
    }
}
