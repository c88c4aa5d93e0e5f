package dev.stepnet.inference;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NeweyWestTest {
    @Test
    void isTheSumOverAllPairs() {
        Random random = new Random(1);
        for (int trial = 0; trial < 300; trial++) {
            int runs = random.nextInt(7);
            double[] scores = random.doubles(runs, -1, 1).toArray();
            int[] lengths = random.ints(runs, 1, 5).toArray();
            int[] starts = new int[runs];
            double[] series = new double[60];
            for (int i = 0, time = 0; i < runs; time += lengths[i++]) {
                time += random.nextInt(3);
                starts[i] = time;
                Arrays.fill(series, time, time + lengths[i], scores[i]);
            }
            int lags = random.nextInt(12);
            double expected = 0;
            for (int s = 0; s < series.length; s++) {
                for (int t = 0; t < series.length; t++) {
                    expected += series[s] * series[t] * Math.max(0, 1 - Math.abs(s - t) / (lags + 1.0));
                }
            }
            assertEquals(expected, NeweyWest.sum(scores, starts, lengths, lags), 1e-10);
        }
    }
}
