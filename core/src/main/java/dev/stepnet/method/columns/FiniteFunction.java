package dev.stepnet.method.columns;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.ProductSum;
import dev.stepnet.method.columns.ExactPricing.Price;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** A function on a finite set: a table with one row for each distinct point, in lexicographic order. */
record FiniteFunction(IntegerTable table) {
    /** Reads a data set's target as a function of all its columns. Labels become -1 and +1. */
    static FiniteFunction of(Dataset data, IntFunction<String> rowName) {
        List<IntegerColumn> inputs = new ArrayList<>();
        data.columns().values().forEach(column -> inputs.add(IntegerColumn.of(inputs.size(), column)));
        IntegerColumn read = IntegerColumn.of(IntegerTable.UNREAD, data.target());
        IntegerColumn target = data.labels().isEmpty()
                ? read
                : whole(IntStream.range(0, data.rows())
                        .mapToLong(row -> 2L * read.values().signum(row) - 1)
                        .toArray());
        DistinctPoints points = DistinctPoints.by(inputs, data.rows(), Meter.unlimited());
        requireFunction(points, target, rowName);
        long[] ones = new long[points.count()];
        Arrays.fill(ones, 1);
        return new FiniteFunction(new IntegerTable(
                List.copyOf(data.columns().keySet()),
                points.atPoints(inputs).stream().map(IntegerColumn::centred).toList(),
                List.of(),
                points.atPoints(List.of(target)).get(0),
                whole(ones)));
    }

    private static IntegerColumn whole(long[] values) {
        return IntegerColumn.of(IntegerTable.UNREAD, Integers.of(values), BigFraction.ONE);
    }

    /** Names the first row that contradicts an earlier one. */
    private static void requireFunction(DistinctPoints points, IntegerColumn target, IntFunction<String> rowName) {
        int earlier = -1;
        int later = Integer.MAX_VALUE;
        for (int point = 0; point < points.count(); point++) {
            int first = points.rows()[points.start()[point]];
            for (int i = points.start()[point]; i < points.start()[point + 1]; i++) {
                if (points.rows()[i] < later && target.values().compare(first, points.rows()[i]) != 0) {
                    earlier = first;
                    later = points.rows()[i];
                }
            }
        }
        if (earlier >= 0) {
            throw new BadInputException(rowName.apply(earlier) + " and " + rowName.apply(later)
                    + " have the same inputs but different targets, so no network equals the function and its"
                    + " variation is infinite; remove one of them, or add an input that tells them apart");
        }
    }

    /**
     * The function on a face: some points that agree on all but the last few inputs. A network that equals the function
     * equals it there too, so the face's variation is a lower bound. It is the face whose steps cost most.
     */
    FiniteFunction face(int mostInputs, int mostPoints, Meter meter) {
        List<IntegerColumn> inputs = table.inputs();
        int fixed = inputs.size() - mostInputs;
        DistinctPoints faces = DistinctPoints.by(inputs.subList(0, fixed), size(), meter);
        int[] roughest = {0};
        for (int face = 0; face < faces.count(); face++) {
            int[] points = Arrays.copyOfRange(
                    faces.rows(), faces.start()[face], faces.start()[face] + Math.min(mostPoints, faces.size(face)));
            roughest = roughness(points) > roughness(roughest) ? points : roughest;
        }
        List<IntegerColumn> free = new ArrayList<>();
        for (IntegerColumn input : inputs.subList(fixed, inputs.size())) {
            free.add(new IntegerColumn(free.size(), input.values().select(roughest), input.unit(), input.offset())
                    .centred());
        }
        return new FiniteFunction(new IntegerTable(
                table.names().subList(fixed, inputs.size()),
                free,
                List.of(),
                values().select(roughest),
                table.weights().select(roughest)));
    }

    private double roughness(int[] points) {
        return IntStream.range(1, points.length)
                .mapToDouble(i -> Math.abs(values().scaled(points[i]) - values().scaled(points[i - 1])))
                .sum();
    }

    int size() {
        return table.rows();
    }

    IntegerColumn values() {
        return table.target();
    }

    BigFraction sumOfSquares() {
        Integers f = values().values();
        BigInteger sum = IntStream.range(0, size())
                .mapToObj(point -> f.get(point).pow(2))
                .reduce(BigInteger.ZERO, BigInteger::add);
        return values().unit().pow(2).multiply(sum);
    }

    /** The largest absolute value. It bounds the variation, since no perceptron exceeds 1. */
    BigFraction largest() {
        Integers f = values().values();
        return values().unit()
                .multiply(IntStream.range(0, size())
                        .mapToObj(point -> f.get(point).abs())
                        .reduce(BigInteger.ZERO, BigInteger::max));
    }

    /**
     * A lower bound on the variation, from a limit on any perceptron's absolute correlation with some duals u. If f
     * is the sum of w g, then u.f is the sum of w u.g, which is at most the sum of abs(w) times that correlation.
     */
    BigFraction bound(Duals duals, Price price) {
        BigFraction correlation = price.atMost();
        if (correlation.signum() == 0) {
            return BigFraction.ZERO;
        }
        ProductSum sum = new ProductSum();
        for (int point = 0; point < size(); point++) {
            sum.add(values().values().get(point).multiply(BigInteger.valueOf(duals.values()[point])));
        }
        return values().unit().multiply(sum.value().abs()).divide(correlation);
    }
}
