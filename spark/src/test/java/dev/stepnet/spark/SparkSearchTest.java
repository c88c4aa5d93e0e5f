package dev.stepnet.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Fit;
import dev.stepnet.StopReason;
import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.CheckpointFile;
import dev.stepnet.loss.Loss;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** One context on loopback serves all the tests, as starting it takes longer than they do. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SparkSearchTest {
    private static final AtomicInteger BATCHES = new AtomicInteger();
    private static JavaSparkContext context;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        context = new JavaSparkContext(new SparkConf()
                .setMaster("local[2]")
                .setAppName("test")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.ui.enabled", "false")
                .set("spark.log.level", "ERROR")
                .set(SparkCluster.BATCH_MILLIS, "40"));
        context.sc().addSparkListener(new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd end) {
                BATCHES.incrementAndGet();
            }
        });
    }

    @AfterAll
    static void stop() {
        context.stop();
    }

    private static Trainer.Builder onThreads() {
        return Trainer.builder().noTimeLimit();
    }

    private static Trainer.Builder onSpark() {
        return SparkSearch.on(context, onThreads());
    }

    @Test
    void sparkProvesTheOptimumOfThreads() throws IOException {
        Dataset labelled = Noise.of(folder, 50, 2).data();
        Dataset.Builder numbers = Dataset.builder().target(labelled.target());
        labelled.columns().forEach(numbers::column);
        Dataset data = numbers.build();
        for (Loss loss : List.of(Loss.zeroOne(), Loss.squared())) {
            int before = BATCHES.get();
            Fit threads = onThreads().layers(3).loss(loss).build().fit(data);
            Fit spark = onSpark().layers(3).loss(loss).build().fit(data);
            assertTrue(threads.isOptimal() && spark.isOptimal() && BATCHES.get() > before);
            assertEquals(threads.objective(), spark.objective(), 1e-9 * threads.objective());
        }
    }

    @Test
    void aCheckpointMovesBothWays() throws IOException {
        Dataset data = Noise.of(folder, 400, 5).data();
        Fit whole = onThreads().build().fit(data);
        AtomicInteger polls = new AtomicInteger();
        Fit first = continued(onThreads().stopWhen(() -> polls.incrementAndGet() > 300), data);
        int before = BATCHES.get();
        Fit second = continued(onSpark().stopWhen(() -> BATCHES.get() > before + 6), data);
        assertTrue(first.nodes() > 0 && second.nodes() > first.nodes());
        assertTrue(first.lowerBound() <= second.lowerBound() && second.lowerBound() < whole.objective());
        assertEquals(StopReason.INTERRUPTED, second.stoppedBy().orElseThrow());
        Fit third = continued(onThreads(), data);
        assertTrue(third.isOptimal());
        assertEquals(whole.objective(), third.objective());
        assertFalse(context.sc().isStopped());
    }

    private Fit continued(Trainer.Builder trainer, Dataset data) {
        return trainer.checkpoint(CheckpointFile.at(folder.resolve("state")))
                .build()
                .fit(data);
    }

    @Test
    void aBadBatchLengthIsRefused() {
        SparkConf conf = new SparkConf(false).set(SparkCluster.BATCH_MILLIS, "2s");
        assertThrows(BadInputException.class, () -> SparkCluster.batchWork(conf));
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aContextThatStopsIsAnErrorThatLeavesTheCheckpoint() throws IOException {
        Dataset data = Noise.of(folder, 400, 8).data();
        int before = BATCHES.get();
        Trainer trainer = onSpark()
                .checkpoint(CheckpointFile.at(folder.resolve("state")))
                .onProgress(now -> {
                    if (BATCHES.get() > before + 2) {
                        context.stop();
                    }
                })
                .build();
        String message =
                assertThrows(BadInputException.class, () -> trainer.fit(data)).getMessage();
        assertTrue(message.startsWith("Spark could not run the search"), message);
        assertTrue(continued(onThreads().timeLimit(Duration.ZERO), data).nodes() > 0);
    }
}
