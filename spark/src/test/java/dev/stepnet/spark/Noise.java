package dev.stepnet.spark;

import dev.stepnet.data.Dataset;
import dev.stepnet.io.TableReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** A table of noisy labels, in a file and read back. */
record Noise(Path file, Dataset data) {
    static Noise of(Path folder, int rows, int inputs) throws IOException {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        for (int j = 0; j < inputs; j++) {
            text.append('x').append(j).append(',');
        }
        text.append("y\n");
        for (int row = 0; row < rows; row++) {
            int sum = 0;
            for (int value : random.ints(inputs, -500, 500).toArray()) {
                text.append(value).append(',');
                sum += value;
            }
            text.append(sum + random.nextInt(2400) > 1200 ? "1\n" : "0\n");
        }
        Path file = Files.writeString(folder.resolve("noise.csv"), text);
        return new Noise(file, TableReader.forTarget("y").read(file));
    }
}
