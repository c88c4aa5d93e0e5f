package dev.stepnet.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Fit;
import dev.stepnet.Trainer;
import dev.stepnet.io.CheckpointFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.spark.launcher.JavaModuleOptions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar under Spark's own submitter, with every process on loopback.  */
class SubmitIT {
    private static final Path JAR = Path.of("target", "stepnet-spark.jar").toAbsolutePath();
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    /** These tests run on Spark 3.5 as well as 4. */
    private static final String EVERY_SPARK = "every-spark";

    /** What the class path has beyond a Spark installation. */
    private static final Pattern OURS = Pattern.compile("(stepnet|junit|opentest4j|apiguardian).*");

    @TempDir
    Path home;

    private Process driver;

    private static List<Path> sparkJars() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .filter(path -> path.toString().endsWith(".jar"))
                .filter(path -> !OURS.matcher(path.getFileName().toString()).matches())
                .toList();
    }

    private static Set<String> classes(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return new HashSet<>(zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".class"))
                    .toList());
        }
    }

    private void submit(String master, String logLevel, String... fit) throws IOException {
        Path jars = Files.createDirectory(home.resolve("jars"));
        for (Path jar : sparkJars()) {
            if (!Files.exists(jars.resolve(jar.getFileName()))) {
                Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
            }
        }
        Files.createFile(home.resolve("RELEASE"));
        List<String> words = new ArrayList<>();
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        words.addAll(List.of(JavaModuleOptions.defaultModuleOptions().split(" ")));
        words.addAll(List.of("-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + home, "-cp", jars + "/*"));
        words.addAll(List.of("org.apache.spark.deploy.SparkSubmit", "--master", master));
        for (String setting : List.of(
                "driver.host=127.0.0.1",
                "driver.bindAddress=127.0.0.1",
                "ui.enabled=false",
                "master.rest.enabled=false",
                "executor.extraJavaOptions=-XX:TieredStopAtLevel=1",
                "log.level=" + logLevel,
                "stepnet.batchMillis=400")) {
            words.addAll(List.of("--conf", "spark." + setting));
        }
        words.add(JAR.toString());
        words.addAll(List.of(fit));
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(home.toFile())
                .redirectOutput(home.resolve("out").toFile())
                .redirectError(home.resolve("err").toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME",
                        home.toString(),
                        "SPARK_SCALA_VERSION",
                        scala.util.Properties.versionNumberString().replaceFirst("\\.\\d+$", ""),
                        "SPARK_LOCAL_IP",
                        "127.0.0.1",
                        "SPARK_LOCAL_HOSTNAME",
                        "127.0.0.1"));
        driver = builder.start();
    }

    private String log() throws IOException {
        return new String(Files.readAllBytes(home.resolve("err")), UTF_8);
    }

    private Matcher awaitLog(String regex) throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (true) {
            Matcher found = Pattern.compile(regex).matcher(log());
            if (found.find()) {
                return found;
            }
            assertTrue(
                    System.nanoTime() - start < PATIENCE.toNanos() && !driver.waitFor(20, TimeUnit.MILLISECONDS),
                    log());
        }
    }

    private String result() throws IOException, InterruptedException {
        assertTrue(driver.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS), log());
        assertEquals(0, driver.exitValue(), log());
        return Files.readString(home.resolve("out")).replaceAll("\\s", "");
    }

    @AfterEach
    void leaveNothingBehind() throws IOException {
        if (driver != null) {
            driver.descendants().forEach(ProcessHandle::destroyForcibly);
            driver.destroyForcibly();
            // JUnit would warn of each link that leads out of its folder.
            for (Path jar : sparkJars()) {
                Files.deleteIfExists(home.resolve("jars").resolve(jar.getFileName()));
            }
        }
    }

    @Test
    void anExecutorThatDiesDuringARoundCostsOnlyTime() throws IOException, InterruptedException {
        Noise table = Noise.of(home, 500, 5);
        Fit threads = Trainer.builder().noTimeLimit().build().fit(table.data());
        submit(
                "local-cluster[2,1,1024]",
                "INFO",
                "fit",
                "noise.csv",
                "--target",
                "y",
                "--time-limit",
                "none",
                "--json");
        // An executor's first batch takes it seconds, as it has yet to fetch the jar and the table.
        String executor = awaitLog("Starting task .*executor (\\d+)").group(1);
        List<ProcessHandle> victims = driver.descendants()
                .filter(process -> isExecutor(process, executor))
                .toList();
        assertEquals(1, victims.size(), log());
        victims.get(0).destroyForcibly();

        String result = result();
        // Spark numbers the attempts at a task from 0.
        assertTrue(
                Pattern.compile("(?s)Lost executor.*Finished task \\d+\\.1 ")
                        .matcher(log())
                        .find(),
                log());
        assertTrue(result.contains("\"status\":\"optimal\",\"objective\":" + (int) threads.objective() + ","), result);
    }

    private static boolean isExecutor(ProcessHandle process, String id) {
        List<String> words = List.of(process.info().arguments().orElse(new String[0]));
        return words.contains("--executor-id")
                && words.get(words.indexOf("--executor-id") + 1).equals(id);
    }

    /** Reading a workbook takes libraries of which Spark has other versions. */
    @Test
    @Tag(EVERY_SPARK)
    void aFitOnAWorkbookProvesTheOptimumOfThreads() throws IOException, InterruptedException {
        Noise table = Noise.of(home, 400, 5);
        Fit threads = Trainer.builder().noTimeLimit().build().fit(table.data());
        submit("local[2]", "INFO", table.workbook().toString(), "--target", "y", "--time-limit", "none", "--json");
        String result = result();
        assertTrue(log().contains("Finished task"), log());
        assertTrue(result.contains("\"status\":\"optimal\",\"objective\":" + (int) threads.objective() + ","), result);
    }

    @Test
    void aSignalEndsWithAResultAndACheckpoint() throws IOException, InterruptedException {
        Noise table = Noise.of(home, 400, 8);
        submit(
                "local[2]",
                "INFO",
                "noise.csv",
                "--target",
                "y",
                "--time-limit",
                "none",
                "--checkpoint",
                "state",
                "--json");
        awaitLog("Finished task");
        driver.destroy();
        assertTrue(result().contains("\"stopped_by\":\"interrupted\""), log());
        Fit saved = Trainer.builder()
                .checkpoint(CheckpointFile.at(home.resolve("state")))
                .timeLimit(Duration.ZERO)
                .build()
                .fit(table.data());
        assertTrue(saved.nodes() > 0);
    }

    @Test
    @Tag(EVERY_SPARK)
    void theJarHasNoClassThatSparkHas() throws IOException {
        Set<String> ours = classes(JAR);
        for (Path jar : sparkJars()) {
            Set<String> both = classes(jar);
            both.retainAll(ours);
            assertEquals(Set.of(), both, jar::toString);
        }
    }
}
