package dev.stepnet.compile;

import dev.stepnet.geometry.polyhedron.Halfspace;
import dev.stepnet.lp.ExactSimplex;
import dev.stepnet.lp.Hinges;
import dev.stepnet.network.Affine;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Proves a polyhedron empty by a linear program, which needs none of its corners. With each bias multiplied by a new
 * variable t > 0, a solution can be scaled until every strict inequality holds by 1. So there is a point just when the
 * shortfalls from those margins, and from 0 on the closed walls, can add up to 0.
 */
final class Emptiness {
    /** An exact pivot takes the cube of the inputs. */
    private static final int MOST_INPUTS = 64;

    private Emptiness() {}

    /** False if the halfspaces meet, or read too many inputs to tell. */
    static boolean isProved(Collection<Halfspace> walls, Meter meter) {
        List<Integer> inputs = walls.stream()
                .flatMap(wall -> wall.form().affine().weights().keySet().stream())
                .distinct()
                .toList();
        if (inputs.size() > MOST_INPUTS) {
            return false;
        }
        List<ExactSimplex.Row> rows = new ArrayList<>(List.of(row(Affine.constant(BigFraction.ONE), true, inputs)));
        for (Halfspace wall : walls) {
            meter.spend(20L * Meter.BIG * inputs.size());
            rows.add(row((wall.fires() ? wall.form() : wall.form().negated()).inIntegers(), wall.fires(), inputs));
        }
        return ExactSimplex.solve(rows::get, approximate(rows), meter).value().signum() > 0;
    }

    /** The shortfall of a function with whole weights from 1 if it must be above 0, and otherwise from 0. */
    private static ExactSimplex.Row row(Affine function, boolean strict, List<Integer> inputs) {
        BigInteger[] entries = Stream.concat(
                        Stream.of(function.bias()),
                        inputs.stream().map(input -> function.weights().getOrDefault(input, BigFraction.ZERO)))
                .map(entry -> entry.getNumerator().divide(entry.getDenominator()))
                .toArray(BigInteger[]::new);
        return new ExactSimplex.Row(
                entries, strict ? BigInteger.ONE : BigInteger.ZERO, BigInteger.ZERO, BigInteger.ONE);
    }

    /** Each row is divided by its largest entry, which a double might not hold. */
    private static Hinges approximate(List<ExactSimplex.Row> rows) {
        int columns = rows.get(0).a().length;
        Hinges hinges = Hinges.allocate(rows.size(), columns);
        for (int i = 0; i < rows.size(); i++) {
            ExactSimplex.Row row = rows.get(i);
            BigInteger largest = Stream.of(row.a()).map(BigInteger::abs).reduce(BigInteger.ONE, BigInteger::max);
            for (int j = 0; j < columns; j++) {
                hinges.a()[i * columns + j] =
                        BigFraction.of(row.a()[j], largest).doubleValue();
            }
            hinges.b()[i] = BigFraction.of(row.b(), largest).doubleValue();
            hinges.high()[i] = 1;
        }
        return hinges;
    }
}
