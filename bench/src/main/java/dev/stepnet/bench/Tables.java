package dev.stepnet.bench;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Finds or makes the file of a case: stored tables are in the user's folder, and all others in a scratch folder. */
record Tables(Path folder, Path scratch) {
    /** Refuses a missing table before any time is spent. */
    void require(Case problem) {
        problem.text("table")
                .filter(name -> !Files.isRegularFile(folder.resolve(name)))
                .ifPresent(name -> {
                    throw new IllegalArgumentException("case " + problem.name() + ": " + folder + " has no " + name);
                });
    }

    Path of(Case problem) throws IOException {
        Optional<String> stored = problem.text("table");
        if (stored.isPresent()) {
            return folder.resolve(stored.get()).toAbsolutePath();
        }
        String recipe = problem.text("simulate").orElseThrow();
        Path file = scratch.resolve(recipe + ".csv");
        if (!Files.exists(file)) {
            try (Writer out = Files.newBufferedWriter(file)) {
                Simulation.write(recipe, out);
            }
        }
        return file;
    }

    /** Just the numbers that stepnet reads, with no header and the target last. It replaces the previous such file. */
    Path forPeers(Case problem) throws IOException {
        Dataset data = problem.read(of(problem));
        Path file = scratch.resolve("peers.csv");
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int row = 0; row < data.rows(); row++) {
                for (Column input : data.columns().values()) {
                    out.write(input.get(row).toPlainString() + ",");
                }
                out.write(data.target().get(row).toPlainString() + "\n");
            }
        }
        return file;
    }
}
