package dev.stepnet.search;

import dev.stepnet.geometry.Cone;
import dev.stepnet.geometry.Points;
import dev.stepnet.network.Affine;
import dev.stepnet.table.Feature;
import dev.stepnet.table.Groups;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * What one layer reads: distinct points, the rows at each, and the cone of all neurons on them.
 *
 * @param reading restates a vector of that cone as a function of the layer's inputs
 */
record Space(Cone whole, Groups points, Function<BigFraction[], Affine> reading) {
    /** The space of features that have one row for each point. */
    static Space affine(List<Feature> features, Groups points, Meter meter) {
        Points vectors = Points.affine(
                points.count(), features.stream().map(Feature::values).toList(), meter);
        return new Space(Cone.whole(vectors, meter), points, vector -> Feature.affine(features, vector));
    }

    Affine neuron(Cone cone, Meter meter) {
        BigInteger[] vector = cone.neuron(meter);
        return reading.apply(Arrays.stream(vector).map(BigFraction::of).toArray(BigFraction[]::new));
    }
}
