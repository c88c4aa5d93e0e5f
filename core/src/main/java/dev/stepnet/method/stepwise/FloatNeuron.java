package dev.stepnet.method.stepwise;

import dev.stepnet.network.Affine;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** A neuron that fires on the rows from a position of a direction's order onwards, or on those before it. */
record FloatNeuron(SortedDirection direction, int position, boolean above) {
    /** Its value in each row, as 0 or 1. */
    double[] column() {
        int[] order = direction.order();
        double[] column = new double[order.length];
        for (int i = above ? position : 0; i < (above ? order.length : position); i++) {
            column[order[i]] = 1;
        }
        return column;
    }

    /** How many inputs it reads. */
    int inputs() {
        return position == 0 ? 0 : direction.isPair() ? 2 : 1;
    }

    /** For any rows, whose columns are given by index, numbers that are positive about where the {@link #exact} neuron fires. */
    double[] sides(SortedColumns table, int rows, IntFunction<double[]> columns) {
        double sign = above ? 1 : -1;
        double[] sides = new double[rows];
        double bias = position == 0 ? sign : 0;
        for (int k = 0; k < inputs(); k++) {
            int index = k == 0 ? direction.first() : direction.second();
            double weight = sign * (k == 0 ? StrictMath.cos(direction.angle()) : StrictMath.sin(direction.angle()));
            double[] own = table.standardised(index);
            bias -= weight
                    * (own[direction.order()[position - 1]] + own[direction.order()[position]])
                    / 2;
            table.addStandardised(sides, weight, index, columns);
        }
        for (int row = 0; row < rows; row++) {
            sides[row] += bias;
        }
        return sides;
    }

    /** The same neuron in the data's units, with its wall midway between the rows on either side. */
    Affine exact(SortedColumns table) {
        if (position == 0) {
            return Affine.constant(BigFraction.of(above ? 1 : -1));
        }
        Map<Integer, BigFraction> weights = new HashMap<>();
        if (direction.isPair()) {
            BigFraction lead = table.perUnit(direction.first(), StrictMath.cos(direction.angle()));
            weights.put(direction.first(), BigFraction.of(lead.signum()));
            weights.put(
                    direction.second(),
                    SortedColumns.shortened(table.perUnit(direction.second(), StrictMath.sin(direction.angle()))
                            .divide(lead.abs())));
        } else {
            weights.put(direction.first(), BigFraction.ONE);
        }
        Affine rising = Affine.of(weights, BigFraction.ZERO);
        BigFraction twice = IntStream.of(position - 1, position)
                .mapToObj(i -> rising.apply(
                        index -> table.column(index).value(direction.order()[i])))
                .reduce(BigFraction.ZERO, BigFraction::add);
        Affine neuron = Affine.of(weights, twice.divide(-2));
        return above ? neuron : neuron.negate();
    }
}
