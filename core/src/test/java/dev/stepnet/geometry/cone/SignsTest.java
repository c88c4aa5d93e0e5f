package dev.stepnet.geometry.cone;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Span;
import dev.stepnet.geometry.polyhedron.HomogeneousVector;
import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.network.Affine;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** What doubles and longs say of a side, against big integers, at the sizes where one gives way to the next. */
class SignsTest {
    private final Meter meter = Meter.unlimited();

    /** Points of so many bits on a line, each then moved by a number of fewer than {@code off} bits. */
    private Points nearALine(Random random, int bits, int off) {
        BigInteger[] x =
                Stream.generate(() -> new BigInteger(bits, random)).limit(40).toArray(BigInteger[]::new);
        Integers y = Integers.of(
                x.length, i -> x[i].multiply(BigInteger.valueOf(3)).add(new BigInteger(random.nextInt(off), random)));
        return Points.affine(x.length, List.of(Integers.of(x.length, i -> x[i]), y), meter);
    }

    @Test
    void aProductThatDoublesCannotSeeMayStillOverflowALong() {
        Seeds.repeat(200, "long", random -> {
            Points points = nearALine(random, 50 + random.nextInt(12), 16);
            Ray ray = Ray.through(points, Arrays.copyOf(points.basis, 2), Cone.cut(points.basis[2], true), meter);
            for (int point = 0; point < points.size; point++) {
                assertEquals(Integers.dot(ray.exact(), points.exact(point)).signum(), ray.signum(point));
            }
        });
    }

    /** Every error bound rests on the first, and the first cuts on the second. */
    @Test
    void pointsHaveANormOfAtMostOneAndAnExactBasis() {
        Seeds.repeat(100, "points", random -> {
            Points points = nearALine(random, 50 + random.nextInt(100), 3);
            for (int start = 0; start < points.coordinates.length; start += points.dimension) {
                assertTrue(Arrays.stream(points.coordinates, start, start + points.dimension)
                                .map(Math::abs)
                                .sum()
                        <= 1);
            }
            Span span = new Span(points.dimension, meter);
            assertTrue(Arrays.stream(points.basis).allMatch(point -> span.add(points.exact(point))));
        });
    }

    /** A huge coordinate that the form does not read makes the others underflow. */
    @Test
    void aCornersSideOfAWallIsExact() {
        Seeds.repeat(500, "corner", random -> {
            BigInteger[] values =
                    Stream.generate(() -> new BigInteger(60, random)).limit(4).toArray(BigInteger[]::new);
            int side = random.nextInt(3) - 1;
            BigInteger bias = BigInteger.valueOf(side)
                    .subtract(values[0].multiply(values[2]))
                    .subtract(values[1].multiply(values[3]));
            Hyperplane wall = Hyperplane.of(Affine.of(
                    Map.of(0, BigFraction.of(values[0]), 1, BigFraction.of(values[1])), BigFraction.of(bias)));
            BigInteger far = BigInteger.ONE.shiftLeft(random.nextBoolean() ? 0 : 1020 + random.nextInt(60));
            HomogeneousVector corner =
                    new HomogeneousVector(new BigInteger[] {BigInteger.ONE, values[2], values[3], far});
            assertEquals(side, corner.signum(wall, new int[] {1, 2, 3}));
        });
    }
}
