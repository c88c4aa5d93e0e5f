package dev.stepnet.geometry.cone;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.exact.Integers;
import dev.stepnet.testing.Algebra;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConeTest {
    /** Points of a small grid under a random linear map with entries of so many bits, some then moved by 1. */
    private static List<List<BigInteger>> nearlyDegenerate(Random random, int size, int inputs, int bits) {
        BigInteger[][] map = new BigInteger[inputs][inputs];
        Arrays.stream(map).forEach(row -> Arrays.setAll(row, j -> new BigInteger(bits, random)));
        return Stream.generate(() -> {
                    BigInteger[] grid = random.ints(inputs, -1, 2)
                            .mapToObj(BigInteger::valueOf)
                            .toArray(BigInteger[]::new);
                    BigInteger nudge = BigInteger.valueOf(random.nextInt(4) == 0 ? 1 : 0);
                    return Stream.concat(
                                    Stream.of(BigInteger.ONE),
                                    Arrays.stream(map)
                                            .map(row -> Integers.dot(row, grid).add(nudge)))
                            .toList();
                })
                .limit(size)
                .distinct()
                .toList();
    }

    private static Cone whole(List<List<BigInteger>> rows) {
        List<Integers> columns = IntStream.range(0, rows.get(0).size())
                .mapToObj(j -> Integers.of(rows.size(), i -> rows.get(i).get(j)))
                .toList();
        return Cone.whole(new Points(columns, Meter.unlimited()), Meter.unlimited());
    }

    /** The sizes reach each kind of arithmetic: doubles, wrapped longs, big integers, and rays made from exact ones. */
    @ParameterizedTest
    @CsvSource({"2, 2", "2, 31", "2, 55", "2, 90", "3, 2", "3, 21", "3, 38", "4, 16", "4, 29", "5, 70"})
    void leavesAreTheSeparableSubsetsAndEachNeuronPicksOutItsOwn(int inputs, int bits) {
        Seeds.repeat(6, inputs + " " + bits, random -> {
            List<List<BigInteger>> rows = nearlyDegenerate(random, 9, inputs, bits);
            List<Integer> found = new ArrayList<>();
            Subsets.forEach(whole(rows), Meter.unlimited(), leaf -> {
                int[] sides = new int[rows.size()];
                leaf.markSettled(sides, 1, -1);
                BigInteger[] neuron = leaf.neuron(Meter.unlimited());
                IntStream.range(0, sides.length)
                        .forEach(i -> assertEquals(
                                sides[i],
                                Integers.dot(neuron, rows.get(i).toArray(BigInteger[]::new))
                                        .signum()));
                found.add(IntStream.range(0, sides.length)
                        .map(i -> sides[i] > 0 ? 1 << i : 0)
                        .sum());
            });
            found.sort(null);
            assertEquals(
                    Algebra.separableSubsets(rows.stream()
                            .map(row -> row.stream().map(BigFraction::of).toArray(BigFraction[]::new))
                            .toList()),
                    found);
        });
    }

    @ParameterizedTest
    @CsvSource({"2, 3", "2, 52", "3, 2", "3, 30", "5, 10", "11, 4"})
    void everySignOnARayIsExact(int inputs, int bits) {
        Seeds.repeat(4, inputs + " " + bits, random -> {
            Cone cone = whole(nearlyDegenerate(random, inputs > 5 ? 16 : 150, inputs, bits));
            while (cone.openCount() > 0) {
                cone = cone.halves(Meter.unlimited()).side(random.nextBoolean());
                for (Ray ray : cone.hasRays() ? cone.extremes.rays() : new Ray[0]) {
                    for (int point = 0; point < cone.points().size; point++) {
                        assertEquals(
                                Integers.dot(ray.exact(), cone.points().exact(point))
                                        .signum(),
                                ray.signum(point));
                    }
                }
            }
        });
    }

    /**
     * The neurons that fire on a grid lifted to a paraboloid need every point as a cut. Their extreme rays are the
     * facets of its hull: one under each square, four sides and a lid.
     */
    @Test
    void aConeKeepsItsRaysThroughMoreCutsThanAWordHasBits() {
        Seeds.repeat(2, "paraboloid", random -> {
            List<List<BigInteger>> rows = IntStream.range(0, 144)
                    .mapToObj(i -> IntStream.of(1, i / 12, i % 12, (i / 12) * (i / 12) + (i % 12) * (i % 12))
                            .mapToObj(BigInteger::valueOf)
                            .toList())
                    .toList();
            Cone cone = whole(rows);
            List<Integer> left = new ArrayList<>(IntStream.range(0, 144).boxed().toList());
            Collections.shuffle(left, random);
            while (!left.isEmpty()) {
                Cone.Halves halves =
                        cone.hasRays() ? cone.halvesAt(left.get(0), Meter.unlimited()) : cone.halves(Meter.unlimited());
                left.remove(Integer.valueOf(halves.point()));
                cone = halves.firing();
                assertEquals(left.size(), cone.openCount());
                if (cone.hasRays()) {
                    assertRaysFitTheCuts(halves.silent());
                }
            }
            assertRaysFitTheCuts(cone);
            assertEquals(11 * 11 + 5, cone.extremes.rays().length);
        });
    }

    private static void assertRaysFitTheCuts(Cone cone) {
        for (int r = 0; r < cone.extremes.rays().length; r++) {
            for (int k = 0; k < cone.cuts.length; k++) {
                int side = Cone.fires(cone.cuts[k]) ? 1 : -1;
                assertEquals(
                        cone.extremes.incidence().isTight(r, k) ? 0 : side,
                        Integers.dot(
                                        cone.extremes.rays()[r].exact(),
                                        cone.points().exact(Cone.point(cone.cuts[k])))
                                .signum());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"2, 3", "2, 52", "3, 30", "3, 70"})
    void aProvedConflictHoldsForEveryNeuronOfTheCone(int inputs, int bits) {
        int[] proved = {0};
        Seeds.repeat(6, inputs + " " + bits, random -> {
            Cone cone = whole(nearlyDegenerate(random, 22, inputs, bits));
            while (cone.openCount() > 0) {
                cone = cone.halves(Meter.unlimited()).side(random.nextBoolean());
                proved[0] += cone.hasRays() ? checkConflicts(cone) : 0;
            }
        });
        assertTrue(proved[0] > 0);
    }

    /** Conflicts are rare in so many dimensions, so the values that would prove one are checked instead. */
    @ParameterizedTest
    @ValueSource(ints = {4, 8, 12})
    void aProfileHasThePointsValueOnEveryRay(int inputs) {
        Cone cone = whole(nearlyDegenerate(new Random(inputs), 20, inputs, 4));
        while (!cone.hasRays()) {
            cone = cone.halves(Meter.unlimited()).silent();
        }
        RayValues rayValues = new RayValues();
        rayValues.start(cone.points(), cone.extremes);
        rayValues.reserve(1);
        for (int i = 0; i < cone.points().size; i++) {
            int point = i;
            rayValues.load(0, Cone.cut(point, true), 1, 1);
            assertArrayEquals(
                    Arrays.stream(cone.extremes.rays())
                            .mapToDouble(ray -> ray.value(point) * ray.inverseLength())
                            .sorted()
                            .toArray(),
                    Arrays.stream(rayValues.values[0], 0, rayValues.rayCount)
                            .sorted()
                            .toArray(),
                    1e-4);
        }
    }

    private static int checkConflicts(Cone cone) {
        int size = cone.points().size;
        List<int[]> leaves = new ArrayList<>();
        Subsets.forEach(cone, Meter.unlimited(), leaf -> {
            leaves.add(new int[size]);
            leaf.markSettled(leaves.get(leaves.size() - 1), 1, -1);
        });
        int[] settled = new int[size];
        cone.markSettled(settled, 1, 1);
        int[] open =
                IntStream.range(0, size).filter(point -> settled[point] == 0).toArray();
        RayValues rayValues = new RayValues();
        rayValues.start(cone.points(), cone.extremes);
        rayValues.reserve(2);
        int proved = 0;
        for (int p : open) {
            for (int q : open) {
                int first = p % 3 == 0 ? -1 : 1;
                int second = q % 3 == 1 ? -1 : 1;
                rayValues.load(0, Cone.cut(p, true), first, 1);
                rayValues.load(1, Cone.cut(q, false), second, 1);
                if (rayValues.implies(0, 1)) {
                    proved++;
                    assertTrue(leaves.stream().noneMatch(sides -> first * sides[p] > second * sides[q]));
                }
            }
        }
        return proved;
    }
}
