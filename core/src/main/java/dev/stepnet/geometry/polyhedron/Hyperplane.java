package dev.stepnet.geometry.polyhedron;

import dev.stepnet.exact.Fractions;
import dev.stepnet.network.Affine;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** An affine function that is not constant, up to a positive factor: one first-layer neuron, or a side of a wall. */
public final class Hyperplane {
    /** The inputs that have a weight, in ascending order. */
    final int[] variables;

    /** The bias, then those weights. */
    final HomogeneousVector entries;

    private final Affine affine;
    private final int hash;
    private @Nullable Hyperplane negation;

    private Hyperplane(Affine affine) {
        this.affine = affine;
        variables = affine.weights().keySet().stream().mapToInt(i -> i).toArray();
        BigFraction[] values = Stream.concat(Stream.of(affine.bias()), affine.weights().values().stream())
                .toArray(BigFraction[]::new);
        entries = new HomogeneousVector(Fractions.numerators(Fractions.commonDenominator(values), values));
        hash = 31 * Arrays.hashCode(variables) + Arrays.hashCode(entries.exact);
    }

    public static Hyperplane of(Affine affine) {
        if (affine.weights().isEmpty()) {
            throw new IllegalArgumentException("a constant has no hyperplane");
        }
        return new Hyperplane(affine);
    }

    /** The function at the scale in which it was given. */
    public Affine affine() {
        return affine;
    }

    public Hyperplane negated() {
        if (negation == null) {
            negation = new Hyperplane(affine.negate());
            negation.negation = this;
        }
        return negation;
    }

    /**
     * Whether the first weight is positive. All such forms rise along one direction d = (1, e, e^2, ...) for a small e,
     * so a point has the same signs on them (counting 0 as negative) as the points just behind it, which lie on no wall.
     */
    public boolean isRising() {
        return entries.exact[1].signum() > 0;
    }

    /** The rising one of the two forms that share this hyperplane. */
    public Hyperplane rising() {
        return isRising() ? this : negated();
    }

    public boolean isParallelTo(Hyperplane other) {
        if (!Arrays.equals(variables, other.variables)) {
            return false;
        }
        BigInteger[] mine = entries.exact;
        BigInteger[] theirs = other.entries.exact;
        for (int i = 2; i < mine.length; i++) {
            if (!mine[i].multiply(theirs[1]).equals(theirs[i].multiply(mine[1]))) {
                return false;
            }
        }
        return true;
    }

    /** Orders rising forms by their inputs, then by direction, and parallel ones by where they are 0. */
    public static int compare(Hyperplane first, Hyperplane second) {
        int order = Arrays.compare(first.variables, second.variables);
        BigInteger[] a = first.entries.exact;
        BigInteger[] b = second.entries.exact;
        for (int i = 2; i < a.length && order == 0; i++) {
            order = a[i].multiply(b[1]).compareTo(b[i].multiply(a[1]));
        }
        return order != 0 ? order : b[0].multiply(a[1]).compareTo(a[0].multiply(b[1]));
    }

    /** The function in whole numbers without a common factor. */
    public Affine inIntegers() {
        return affine.times(BigFraction.of(entries.exact[1]).divide(leadingWeight()));
    }

    public int leadingVariable() {
        return variables[0];
    }

    public BigFraction leadingWeight() {
        return affine.weights().values().iterator().next();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Hyperplane that
                && hash == that.hash
                && Arrays.equals(variables, that.variables)
                && Arrays.equals(entries.exact, that.entries.exact);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return affine.toString();
    }
}
