package dev.stepnet.bench.variation;

import dev.stepnet.Fit;
import dev.stepnet.Selection;
import dev.stepnet.Selector;
import dev.stepnet.StopReason;
import dev.stepnet.Trainer;
import dev.stepnet.bench.Markdown;
import dev.stepnet.bench.PeerScript;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.TableReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Depth on latitude and longitude. Both learners are tuned on three quarters of the rows, and scored on the rest. */
final class Quakes {
    /** Folds only rank the penalties, which needs no proof. */
    private static final double TUNING_GAP = 0.02;

    private final Dataset all;
    private final Dataset training;
    private final Dataset heldOut;
    private final Duration limit;
    private final Markdown report;

    Quakes(Path table, Duration limit, Markdown report) {
        this.limit = limit;
        this.report = report;
        all = TableReader.forTarget("depth").columns(List.of("lat", "long")).read(table);
        List<Integer> rows =
                new ArrayList<>(IntStream.range(0, all.rows()).boxed().toList());
        Collections.shuffle(rows, new Random(1));
        heldOut = select(rows.subList(0, rows.size() / 4));
        training = select(rows.subList(rows.size() / 4, rows.size()));
    }

    private Dataset select(List<Integer> rows) {
        Dataset.Builder part = Dataset.builder()
                .target(Column.of(rows.stream().map(all.target()::get).toList()));
        all.columns()
                .forEach((name, column) -> part.column(
                        name, Column.of(rows.stream().map(column::get).toList())));
        return part.build();
    }

    void run() throws IOException, InterruptedException {
        Trainer tuner = Trainer.builder()
                .gap(TUNING_GAP)
                .timeLimit(limit.multipliedBy(2))
                .build();
        Selection selection = Selector.penalties().select(tuner, training);
        double penalty = selection.chosen().penalty().orElseThrow();
        boolean cutShort = selection.stoppedBy().equals(Optional.of(StopReason.TIME_LIMIT));
        report.paragraph("quakes: five folds of " + training.rows() + " training rows chose the penalty "
                + Markdown.loss(penalty) + " of " + selection.path().size() + " tried"
                + (cutShort ? " before the time limit; " : "; ") + heldOut.rows() + " rows are held out.");
        report.table(2, List.of("Learner", "Result", "Objective", "Neurons or leaves", "Seconds", "Held-out RMSE"));
        Trainer trainer = Trainer.builder().penalty(penalty).timeLimit(limit).build();
        Fit fit = trainer.fit(training);
        row("stepnet", fit, Math.sqrt(fit.lossOn(heldOut).doubleValue() / heldOut.rows()));
        report.row(tree());
        row("stepnet, all " + all.rows() + " rows", trainer.fit(all), Double.NaN);
    }

    private void row(String name, Fit fit, double error) {
        report.row(List.of(
                name,
                fit.isOptimal() ? "proved" : "stopped",
                Markdown.loss(fit.objective()),
                Markdown.whole(fit.network().terms().size()),
                Markdown.brief(fit.elapsed().toMillis() / 1e3),
                Markdown.brief(error)));
    }

    private List<String> tree() throws IOException, InterruptedException {
        Path first = written(training);
        Path second = written(heldOut);
        try {
            return PeerScript.run("decision_tree.py", first, second)
                    .map(words -> List.of(
                            "decision tree, scikit-learn " + words.get(0),
                            "tuned",
                            "",
                            words.get(1),
                            "",
                            Markdown.brief(Double.parseDouble(words.get(2)))))
                    .orElse(List.of("decision tree, scikit-learn", "absent", "", "", "", ""));
        } finally {
            Files.delete(first);
            Files.delete(second);
        }
    }

    /** As the peers read tables: without a header, and with the target last. */
    private static Path written(Dataset data) throws IOException {
        List<Column> columns = Stream.concat(data.columns().values().stream(), Stream.of(data.target()))
                .toList();
        return Files.write(
                Files.createTempFile("quakes", ".csv"),
                IntStream.range(0, data.rows())
                        .mapToObj(row -> columns.stream()
                                .map(column -> column.get(row).toPlainString())
                                .collect(Collectors.joining(",")))
                        .toList());
    }
}
