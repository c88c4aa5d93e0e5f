package dev.stepnet.piecewise;

import dev.stepnet.exact.Fractions;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** An immutable set of real numbers: a union of finitely many intervals and points. */
public final class ValueSet {
    public static final ValueSet NONE = new ValueSet(false, List.of());
    public static final ValueSet ALL = NONE.complement();

    /** A place between real numbers: just below a value or just above it. Cuts are ordered from left to right. */
    public static final class Cut implements Comparable<Cut> {
        private final BigFraction value;
        private final boolean inclusive;

        /** Rounding keeps the order, so two of these that differ settle a comparison. */
        private final double rounded;

        private Cut(BigFraction value, boolean inclusive) {
            this.value = value;
            this.inclusive = inclusive;
            this.rounded = value.doubleValue();
        }

        public BigFraction value() {
            return value;
        }

        /** Whether the value itself lies to the right of the cut. */
        public boolean isInclusive() {
            return inclusive;
        }

        @Override
        public int compareTo(Cut other) {
            int order = rounded < other.rounded ? -1 : rounded > other.rounded ? 1 : value.compareTo(other.value);
            return order != 0 ? order : Boolean.compare(other.inclusive, inclusive);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Cut that && inclusive == that.inclusive && value.equals(that.value);
        }

        @Override
        public int hashCode() {
            return 31 * Double.hashCode(rounded) + Boolean.hashCode(inclusive);
        }

        @Override
        public String toString() {
            return (inclusive ? "below " : "above ") + Fractions.text(value);
        }
    }

    private final boolean startsInside;
    private final List<Cut> cuts;
    private final int hash;

    private ValueSet(boolean startsInside, List<Cut> cuts) {
        this.startsInside = startsInside;
        this.cuts = List.copyOf(cuts);
        this.hash = 31 * cuts.hashCode() + Boolean.hashCode(startsInside);
    }

    public static ValueSet above(BigFraction value) {
        return new ValueSet(false, List.of(new Cut(value, false)));
    }

    public static ValueSet atLeast(BigFraction value) {
        return new ValueSet(false, List.of(new Cut(value, true)));
    }

    public static ValueSet below(BigFraction value) {
        return atLeast(value).complement();
    }

    public static ValueSet atMost(BigFraction value) {
        return above(value).complement();
    }

    public ValueSet complement() {
        return new ValueSet(!startsInside, cuts);
    }

    public ValueSet union(ValueSet other) {
        return complement().intersection(other.complement()).complement();
    }

    public ValueSet intersection(ValueSet other) {
        List<Cut> merged = new ArrayList<>();
        boolean inside = startsInside && other.startsInside;
        int i = 0;
        int j = 0;
        while (i < cuts.size() || j < other.cuts.size()) {
            int order = i == cuts.size()
                    ? 1
                    : j == other.cuts.size() ? -1 : cuts.get(i).compareTo(other.cuts.get(j));
            Cut cut = order <= 0 ? cuts.get(i) : other.cuts.get(j);
            i += order <= 0 ? 1 : 0;
            j += order >= 0 ? 1 : 0;
            if (inside != (isInsideAfter(i) && other.isInsideAfter(j))) {
                inside = !inside;
                merged.add(cut);
            }
        }
        return new ValueSet(startsInside && other.startsInside, merged);
    }

    private boolean isInsideAfter(int cutsPassed) {
        return startsInside == (cutsPassed % 2 == 0);
    }

    public boolean contains(BigFraction value) {
        Cut justAbove = new Cut(value, false);
        return isInsideAfter(
                (int) cuts.stream().filter(cut -> cut.compareTo(justAbove) < 0).count());
    }

    /** Whether the set holds the numbers to the left of all its cuts. */
    public boolean startsInside() {
        return startsInside;
    }

    /** The places where membership changes, from left to right. */
    public List<Cut> cuts() {
        return cuts;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ValueSet that && startsInside == that.startsInside && cuts.equals(that.cuts);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return "ValueSet[startsInside=" + startsInside + ", cuts=" + cuts + "]";
    }
}
