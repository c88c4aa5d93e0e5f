package dev.stepnet.geometry.cone;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.exact.Integers;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConflictsTest {
    private final Meter meter = Meter.unlimited();
    private final Conflicts conflicts = new Conflicts();

    /** A cone with its first rays, on scattered points of the plane. */
    private Cone orthant(Random random, int size) {
        List<Integers> columns = List.of(
                Integers.of(LongStream.range(0, size).toArray()),
                Integers.of(random.longs(size, 0, size).toArray()));
        Cone cone = Cone.whole(Points.affine(size, columns, meter), meter);
        while (!cone.hasRays()) {
            cone = cone.halves(meter).side(random.nextBoolean());
        }
        return cone;
    }

    private static int[] wishes(Cone cone, IntPredicate shouldFire) {
        int[] settled = new int[cone.points().size];
        cone.markSettled(settled, 1, 1);
        return IntStream.range(0, settled.length)
                .filter(point -> settled[point] == 0)
                .map(point -> Cone.cut(point, shouldFire.test(point)))
                .toArray();
    }

    /** With none or all of the points wanting to fire, every pair is of one label. */
    @ParameterizedTest
    @ValueSource(ints = {0, 50, 100})
    void everyNeuronOfTheConeLosesWhatIsPaired(int percentFiring) {
        long[] total = {0};
        Seeds.repeat(30, percentFiring, random -> {
            Cone cone = orthant(random, 40);
            int[] wishes = wishes(cone, point -> random.nextInt(100) < percentFiring);
            long[] weights = random.longs(40, 1, 5).toArray();
            long paired = conflicts.pack(cone, wishes, wishes.length, weights.clone(), Long.MAX_VALUE, false, meter);
            total[0] += paired;
            Subsets.forEach(cone, meter, leaf -> {
                int[] fires = new int[weights.length];
                leaf.markSettled(fires, 1, 0);
                long lost = Arrays.stream(wishes)
                        .filter(wish -> Cone.fires(wish) != (fires[Cone.point(wish)] == 1))
                        .mapToLong(wish -> weights[Cone.point(wish)])
                        .sum();
                assertTrue(paired <= lost, () -> paired + " paired, but only " + lost + " lost");
            });
        });
        assertTrue(total[0] > 0);
    }

    @Test
    void aSearchForPairsThatGivesUpCountsOnlyThoseItFound() {
        Random random = new Random(1);
        Cone cone = orthant(random, 30_000);
        int[] wishes = wishes(cone, point -> random.nextBoolean());
        long[] capacity = new long[cone.points().size];
        Arrays.fill(capacity, 1);
        long paired = conflicts.pack(cone, wishes, wishes.length, capacity, capacity.length, true, meter);
        assertTrue(paired > 0 && conflicts.coverage() < 1);
        assertEquals(capacity.length - Arrays.stream(capacity).sum(), 2 * paired);
    }
}
