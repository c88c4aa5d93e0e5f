package dev.stepnet.bench.python;

import dev.stepnet.Trainer;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.TableReader;
import java.nio.file.Path;

/** The Java side of {@code bench/python/crossing.py}: one fit, repeated on rows that are in memory already. */
public final class RepeatedFit {
    private RepeatedFit() {}

    /** Takes a table, its target, a width and a number of fits. Prints the objective and the seconds of each. */
    public static void main(String[] args) {
        Dataset data = TableReader.forTarget(args[1]).read(Path.of(args[0]));
        for (int left = Integer.parseInt(args[3]); left > 0; left--) {
            long start = System.nanoTime();
            double objective = Trainer.builder()
                    .layers(Integer.parseInt(args[2]))
                    .build()
                    .fit(data)
                    .objective();
            System.out.println(objective + " " + (System.nanoTime() - start) / 1e9);
        }
    }
}
