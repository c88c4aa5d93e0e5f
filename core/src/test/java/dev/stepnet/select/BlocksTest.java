package dev.stepnet.select;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.Dataset;
import dev.stepnet.testing.Seeds;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlocksTest {
    @Test
    void eachBlockHasItsShareOfEachLabel() {
        Seeds.repeat(200, "shares", random -> {
            int[] counts = random.ints(1 + random.nextInt(8), 1, random.nextBoolean() ? 5 : 5000)
                    .toArray();
            double[] labels = random.ints(counts.length, 0, 2).asDoubleStream().toArray();
            Dataset data = Dataset.builder()
                    .target(labels)
                    .counts(IntStream.of(counts).asDoubleStream().toArray())
                    .build();
            int count = 2 + random.nextInt(6);
            Blocks blocks = Blocks.shuffled(data, count, true, random.nextLong());
            assertArrayEquals(counts, blocks.counts(block -> true));
            for (int left : new int[] {-1, 0, 1}) {
                IntSummaryStatistics sizes = IntStream.range(0, count)
                        .mapToObj(wanted -> blocks.counts(block -> block == wanted))
                        .mapToInt(taken -> IntStream.range(0, taken.length)
                                .filter(row -> labels[row] != left)
                                .map(row -> taken[row])
                                .sum())
                        .summaryStatistics();
                assertTrue(sizes.getMax() - sizes.getMin() <= 1);
            }
        });
    }

    @Test
    void aRowIsSpreadAsAShuffleWouldSpreadIt() {
        Dataset data = Dataset.builder().target(1, 2, 3).counts(300, 500, 200).build();
        double[] first = IntStream.range(0, 2000)
                .mapToDouble(
                        seed -> Blocks.shuffled(data, 5, false, seed * 7919L).counts(block -> block == 3)[0])
                .toArray();
        assertHypergeometric(first, 300, 700, 200);
    }

    @Test
    void runsCutThroughARow() {
        Blocks blocks =
                Blocks.runs(Dataset.builder().target(1, 2, 3).counts(1, 8, 1).build(), 3, -1);
        assertArrayEquals(new int[] {1, 3, 0}, blocks.counts(block -> block == -1));
        assertArrayEquals(new int[] {0, 3, 0}, blocks.counts(block -> block == 0));
        assertArrayEquals(new int[] {0, 2, 1}, blocks.counts(block -> block == 1));
    }

    @ParameterizedTest
    @CsvSource({
        "1,1,1",
        "0,5,3",
        "5,0,3",
        "4,3,7",
        "3,9,11",
        "900,100,950",
        "2,500000000,400000000",
        "3000000,5000000,1000000"
    })
    void drawsHaveTheRightMeanAndVariance(int marked, int others, int draws) {
        Random random = new Random(1);
        double[] outcomes = IntStream.range(0, 2000)
                .mapToDouble(i -> Hypergeometric.draw(marked, others, draws, random))
                .toArray();
        assertTrue(Arrays.stream(outcomes)
                .allMatch(drawn -> drawn >= Math.max(0, draws - others) && drawn <= Math.min(marked, draws)));
        assertHypergeometric(outcomes, marked, others, draws);
    }

    private static void assertHypergeometric(double[] outcomes, double marked, double others, double draws) {
        double all = marked + others;
        double mean = draws * marked / all;
        double variance = mean * others / all * (all - draws) / (all - 1);
        assertEquals(mean, Arrays.stream(outcomes).average().orElseThrow(), 4 * Math.sqrt(variance / outcomes.length));
        assertEquals(
                variance,
                Arrays.stream(outcomes)
                        .map(drawn -> (drawn - mean) * (drawn - mean))
                        .average()
                        .orElseThrow(),
                0.15 * variance);
    }
}
