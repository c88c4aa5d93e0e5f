package dev.stepnet.method.tree;

import dev.stepnet.geometry.cone.Cone;
import dev.stepnet.geometry.cone.Points;
import dev.stepnet.network.Affine;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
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
public record LayerInput(Cone whole, DistinctPoints points, Function<BigFraction[], Affine> reading) {
    /** The input of features that have one row for each point. */
    public static LayerInput affine(List<IntegerColumn> features, DistinctPoints points, Meter meter) {
        return affine(features, points, new int[0], meter);
    }

    /** The same, with the first cuts of an earlier search. */
    static LayerInput affine(List<IntegerColumn> features, DistinctPoints points, int[] firstCuts, Meter meter) {
        Points vectors = Points.affine(
                points.count(), features.stream().map(IntegerColumn::values).toList(), firstCuts, meter);
        return new LayerInput(Cone.whole(vectors, meter), points, vector -> IntegerColumn.affine(features, vector));
    }

    public Affine neuron(Cone cone, Meter meter) {
        BigInteger[] vector = cone.neuron(meter);
        return reading.apply(Arrays.stream(vector).map(BigFraction::of).toArray(BigFraction[]::new));
    }
}
