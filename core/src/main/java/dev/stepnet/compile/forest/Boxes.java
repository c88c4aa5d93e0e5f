package dev.stepnet.compile.forest;

import dev.stepnet.piecewise.Forest;
import dev.stepnet.piecewise.ValueSet;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A forest as a constant plus weighted indicators of boxes, with at most one box for each split.
 *
 * <p>Call a subtree's default the value that it gives when every split takes its lower side. A split then equals its
 * lower side's default, plus the difference of the two defaults on its upper side, plus the same corrections from the
 * splits below. These boxes have fewer walls than the leaves, and are more often shared between trees.
 */
final class Boxes {
    /** The values that a box allows one input. A record's own hashing is slow until the JVM has warmed up. */
    record Side(int input, ValueSet values) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Side that && input == that.input && values.equals(that.values);
        }

        @Override
        public int hashCode() {
            return 31 * values.hashCode() + input;
        }
    }

    /** Each box lists its restricted inputs in order, so that equal sets are equal keys. */
    private final Map<List<Side>, BigFraction> weights = new LinkedHashMap<>();

    private final Meter meter;
    private final LongConsumer size;
    private final BigFraction constant;

    /** Tells {@code size} the number of boxes as they grow. */
    Boxes(Forest forest, Meter meter, LongConsumer size) {
        this.meter = meter;
        this.size = size;
        BigFraction sum = forest.base();
        for (Forest.Tree tree : forest.trees()) {
            sum = sum.add(add(tree, List.of()));
        }
        constant = sum;
    }

    BigFraction constant() {
        return constant;
    }

    /** No weight is 0, and no box is empty or the whole space. */
    Map<List<Side>, BigFraction> weights() {
        return weights;
    }

    /** Adds the corrections of a subtree that is reached on a box, and returns its default there. */
    private BigFraction add(Forest.Tree tree, List<Side> box) {
        Forest.Split split = tree.asSplit().orElse(null);
        if (split == null) {
            return tree.value();
        }
        int place = place(box, split.input());
        boolean restricted = restricts(box, place, split.input());
        ValueSet reached = restricted ? box.get(place).values() : ValueSet.ALL;
        meter.spend(Meter.BIG
                * (20L
                        + box.size()
                        + reached.cuts().size()
                        + split.values().cuts().size()));
        ValueSet inside = reached.intersection(split.values());
        ValueSet outside = reached.intersection(split.values().complement());
        if (inside.equals(ValueSet.NONE) || outside.equals(ValueSet.NONE)) {
            // The path has already decided this split, so one subtree is never reached.
            return add(inside.equals(ValueSet.NONE) ? split.outside() : split.inside(), box);
        }
        List<Side> insideBox = with(box, place, restricted, new Side(split.input(), inside));
        List<Side> outsideBox = with(box, place, restricted, new Side(split.input(), outside));
        BigFraction insideDefault = add(split.inside(), insideBox);
        BigFraction outsideDefault = add(split.outside(), outsideBox);
        return split.values().startsInside()
                ? correct(insideDefault, outsideBox, outsideDefault)
                : correct(outsideDefault, insideBox, insideDefault);
    }

    private BigFraction correct(BigFraction lower, List<Side> upperBox, BigFraction upper) {
        if (!upper.equals(lower)) {
            addBox(upperBox, upper.subtract(lower));
            size.accept(weights.size());
        }
        return lower;
    }

    private void addBox(List<Side> box, BigFraction weight) {
        weights.merge(box, weight, (old, more) -> {
            BigFraction sum = old.add(more);
            return sum.signum() == 0 ? null : sum;
        });
    }

    /**
     * Restates the same function with boxes that hold one input only to the right of one cut, if at all. A set of values
     * is the sum of these half-lines, added where it begins and taken away where it ends. No box becomes the
     * whole space, since each has the upper side of a split, which does not start inside.
     */
    void openToTheRight(int input) {
        Map<List<Side>, BigFraction> before = new LinkedHashMap<>(weights);
        weights.clear();
        before.forEach((box, weight) -> {
            int place = place(box, input);
            ValueSet values = restricts(box, place, input) ? box.get(place).values() : ValueSet.ALL;
            meter.spend(Meter.BIG * (20L + box.size()) * (1 + values.cuts().size()));
            boolean inside = values.startsInside();
            if (inside) {
                addBox(box.stream().filter(side -> side.input() != input).toList(), weight);
            }
            for (ValueSet.Cut cut : values.cuts()) {
                inside = !inside;
                ValueSet right = cut.isInclusive() ? ValueSet.atLeast(cut.value()) : ValueSet.above(cut.value());
                addBox(with(box, place, true, new Side(input, right)), inside ? weight : weight.negate());
            }
        });
    }

    private static boolean restricts(List<Side> box, int place, int input) {
        return place < box.size() && box.get(place).input() == input;
    }

    private static int place(List<Side> box, int input) {
        int place = 0;
        while (place < box.size() && box.get(place).input() < input) {
            place++;
        }
        return place;
    }

    private static List<Side> with(List<Side> box, int place, boolean replace, Side side) {
        List<Side> sides = new ArrayList<>(box.size() + 1);
        sides.addAll(box);
        if (replace) {
            sides.set(place, side);
        } else {
            sides.add(place, side);
        }
        return sides;
    }
}
