package dev.stepnet.io.export;

/**
 * One summand of the output: {@code coefficient(h) / divisor * factor(x)}, with h the last hidden layer.
 *
 * @param factor 1, or one input less its centre
 */
record Part(DoubleAffine coefficient, double divisor, DoubleAffine factor) {
    static final DoubleAffine ONE = DoubleAffine.constant(1);
}
