package dev.stepnet.bench;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.commons.rng.core.source32.MersenneTwister;

/** A seeded table with the columns x1..xn and y. Known optima hold only as long as its digits stay the same. */
final class Simulation {
    private static final List<String> SERIES = List.of("steps", "many-steps", "kinks");
    private static final double[] STEP_PLACES = {0.13, 0.31, 0.5, 0.68, 0.87};
    private static final double[] STEP_LEVELS = {0, 2, -1, 1, 3, 0};

    private final String shape;
    private final int rows;
    private final int inputs;
    private final int knots;
    private final MersenneTwister random;

    private Simulation(String[] recipe) {
        shape = recipe[0];
        rows = Integer.parseInt(recipe[1]);
        inputs = SERIES.contains(shape) ? 1 : Integer.parseInt(recipe[2]);
        knots = Integer.parseInt(recipe[2]);
        random = new MersenneTwister(new int[] {Integer.parseInt(recipe[3])});
    }

    /** Writes the CSV text of a recipe "shape,rows,inputs,seed". A series has one input; that of kinks has so many knots. */
    static void write(String recipe, Writer out) throws IOException {
        Simulation table = new Simulation(recipe.split(",", -1));
        for (int input = 1; input <= table.inputs; input++) {
            out.write("x" + input + ",");
        }
        out.write("y\n");
        for (int row = 0; row < table.rows; row++) {
            out.write((SERIES.contains(table.shape)
                            ? row + "," + rounded(table.signal(row) + table.normal())
                            : table.point())
                    + "\n");
        }
    }

    private double signal(int row) {
        return switch (shape) {
            case "many-steps" -> (double) (row / 100 * 7919L % 11 - 5);
            // A zigzag between 0 and 6.
            case "kinks" -> 6 * Math.abs((row * (knots + 1.0) / rows + 1) % 2 - 1);
            default ->
                STEP_LEVELS[
                        (int) DoubleStream.of(STEP_PLACES)
                                .filter(place -> row > rows * place)
                                .count()];
        };
    }

    private String point() {
        StringBuilder line = new StringBuilder();
        double[] x = new double[inputs];
        int relevant = shape.equals("three-columns") ? Math.min(3, inputs) : inputs;
        double sum = 0;
        for (int input = 0; input < inputs; input++) {
            x[input] = normal();
            sum += input < relevant ? x[input] : 0;
            line.append(rounded(x[input])).append(',');
        }
        if (!shape.equals("two-cuts")) {
            return line + (sum / Math.sqrt(relevant) + 0.3 + 0.5 * normal() > 0 ? "1" : "0");
        }
        double first = x[0] + 0.5 * x[Math.min(1, inputs - 1)] > -0.3 ? 2 : 0;
        double second = x[inputs - 1] - 0.4 * x[0] > -0.2 ? 1.5 : 0;
        return line + rounded(first - second + 0.5 * normal());
    }

    private double normal() {
        return Math.sqrt(-2 * StrictMath.log(1 - uniform())) * StrictMath.cos(2 * Math.PI * uniform());
    }

    /** The twister's reference conversion to 53 bits, so that other languages can make the same table. */
    private double uniform() {
        long high = Integer.toUnsignedLong(random.next()) >> 5;
        long low = Integer.toUnsignedLong(random.next()) >> 6;
        return (double) (high << 26 | low) * 0x1p-53;
    }

    private static String rounded(double value) {
        return new BigDecimal(value).setScale(4, RoundingMode.HALF_EVEN).toPlainString();
    }
}
