package dev.stepnet;

import dev.stepnet.compile.Equality;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** A point at which two networks give different numbers, or two classifiers different labels. */
public final class Difference {
    private final Equality.Counterexample found;

    Difference(Equality.Counterexample found) {
        this.found = found;
    }

    /** The first network's inputs, then those that only the second has. */
    public List<String> inputs() {
        return found.inputs();
    }

    /** A value for each of {@link #inputs()}: a short decimal, unless only fractions were found. */
    public List<BigFraction> point() {
        return found.point();
    }

    /** The first network's output there. A classifier predicts its second label if this is above 0. */
    public BigFraction firstOutput() {
        return found.first();
    }

    public BigFraction secondOutput() {
        return found.second();
    }

    @Override
    public String toString() {
        return firstOutput() + " against " + secondOutput() + " at " + inputs() + " = " + point();
    }
}
