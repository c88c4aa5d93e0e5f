package dev.stepnet.bench.proofs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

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
        String result = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0 || !result.contains("\"optimal\"")) {
            throw new IOException("no proof from: " + String.join(" ", words));
        }
        return new Run((System.nanoTime() - start) / 1e9, count(result, "objective"), count(result, "nodes"));
    }

    private static double count(String json, String key) {
        return Pattern.compile('"' + key + "\": (\\d+)")
                .matcher(json)
                .results()
                .mapToDouble(found -> Double.parseDouble(found.group(1)))
                .findFirst()
                .orElseThrow();
    }
}
