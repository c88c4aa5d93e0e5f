package dev.stepnet;

import dev.stepnet.network.Affine;
import java.util.BitSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.numbers.fraction.BigFraction;

/** The training rows on which the last hidden layer has one pattern. */
public final class Region {
    private final Supplier<BitSet> pattern;
    private final int rows;
    private final Function<BitSet, Affine> laws;
    private final BigFraction loss;

    Region(Supplier<BitSet> pattern, int rows, Function<BitSet, Affine> laws, BigFraction loss) {
        this.pattern = pattern;
        this.rows = rows;
        this.laws = laws;
        this.loss = loss;
    }

    /** The neurons of the last hidden layer that fire here. */
    public BitSet pattern() {
        return (BitSet) pattern.get().clone();
    }

    public int rows() {
        return rows;
    }

    /** The output here, as a function of the network's inputs. */
    public Affine law() {
        return laws.apply(pattern.get());
    }

    /** The loss of these rows. A penalty or a ridge belongs to no region. */
    public double loss() {
        return loss.doubleValue();
    }

    public BigFraction exactLoss() {
        return loss;
    }
}
