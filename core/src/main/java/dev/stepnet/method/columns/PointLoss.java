package dev.stepnet.method.columns;

import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A smooth convex loss of the outputs at the distinct points. Doubles measure outputs in multiples of {@link
 * #outputUnit} from {@link #outputOffset}, and loss in multiples of the problem's unit.
 */
interface PointLoss {
    BigFraction outputUnit();

    BigFraction outputOffset();

    double value(double[] outputs);

    /** Minus the derivatives. */
    double[] residuals(double[] outputs);

    double[] curvatures(double[] outputs);

    boolean isQuadratic();

    /**
     * A lower bound, in the data's units, on the least over all outputs o of loss(o) + t x duals.o, for some t from 0 to
     * {@code most}.
     *
     * @param duals with a sum of 0
     */
    BigFraction bound(long[] duals, BigFraction most);
}
