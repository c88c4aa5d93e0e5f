package dev.stepnet.bench.proofs;

import dev.stepnet.io.text.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Runs {@code fit} from the Spark jar in a new JVM, with the launcher's options, on two threads or on local[2]. */
record Launcher(Path jar, Path sparkJars) {
    /** A finished proof. Its seconds run from the start of the process to its end. */
    record Run(double seconds, double objective, double nodes) {}

    Run onThreads(Path table, String... options) throws IOException, InterruptedException {
        return run(List.of("dev.stepnet.cli.Main"), table, options);
    }

    Run onSpark(Path table) throws IOException, InterruptedException {
        return run(
                List.of(
                        "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                        "-Dspark.ui.enabled=false",
                        "-Dspark.driver.host=127.0.0.1",
                        "-Dspark.driver.bindAddress=127.0.0.1",
                        "org.apache.spark.deploy.SparkSubmit",
                        "--master",
                        "local[2]",
                        jar.toString()),
                table);
    }

    private Run run(List<String> program, Path table, String... options) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>();
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        words.addAll(List.of("-XX:+UseParallelGC", "-XX:FreqInlineSize=60", "-XX:InlineSmallCode=600"));
        words.addAll(List.of("-cp", jar + File.pathSeparator + sparkJars + File.separator + "*"));
        words.addAll(program);
        words.addAll(
                List.of("fit", table.toString(), "--target", "y", "--threads", "2", "--time-limit", "10m", "--json"));
        words.addAll(List.of(options));
        ProcessBuilder builder = new ProcessBuilder(words).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().putAll(Map.of("SPARK_LOCAL_IP", "127.0.0.1", "SPARK_LOCAL_HOSTNAME", "127.0.0.1"));
        long start = System.nanoTime();
        Process process = builder.start();
        byte[] output = process.getInputStream().readAllBytes();
        if (process.waitFor() == 0
                && Json.parse(output) instanceof Map<?, ?> result
                && "optimal".equals(result.get("status"))) {
            return new Run((System.nanoTime() - start) / 1e9, number(result, "objective"), number(result, "nodes"));
        }
        throw new IOException("no proof from: " + String.join(" ", words));
    }

    private static double number(Map<?, ?> result, String key) {
        return Double.parseDouble(Objects.requireNonNull(result.get(key)).toString());
    }
}
