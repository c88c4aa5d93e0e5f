package dev.stepnet.spark;

import dev.stepnet.method.Cluster;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** What {@code spark-submit} runs: {@code stepnet fit}, with or without that word. It is no API. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        boolean named = args.length > 0 && args[0].equals("fit");
        String[] command = Stream.concat(Stream.of("fit"), Arrays.stream(args).skip(named ? 1 : 0))
                .toArray(String[]::new);
        dev.stepnet.cli.Main.launch(trainer -> trainer.cluster(Main::connect), command);
    }

    /** Spark starts only once the options, the table and the checkpoint have been accepted. */
    private static Cluster connect() {
        // At Spark's usual level, each batch would add several lines to the progress log.
        SparkConf conf = new SparkConf().setIfMissing("spark.log.level", "WARN");
        long batchWork = SparkCluster.batchWork(conf);
        JavaSparkContext context = SparkCluster.ask(() -> new JavaSparkContext(conf));
        return new SparkCluster(context, batchWork, context::stop);
    }
}
