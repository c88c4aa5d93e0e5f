package dev.stepnet.cli;

import dev.stepnet.io.coding.Predictions;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.text.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "predict",
        description = "Apply a model to a table: its columns, then region and prediction, as CSV.",
        footer = {
            "  stepnet predict model.json examples/penguins.csv --out predictions.csv",
            "  stepnet predict model.json sales.xlsx --sheet March --date-order dmy"
        })
final class PredictCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(index = "0", paramLabel = "MODEL", description = "A model file, or - for standard input.")
    Path model = Path.of("-");

    @Parameters(index = "1", paramLabel = "DATA", description = "A CSV or xlsx file with the model's columns, or -.")
    Path data = Path.of("-");

    @Option(names = "--out", paramLabel = "FILE", description = "Write here instead of to standard output.")
    Path out = Path.of("-");

    @Option(
            names = "--scores",
            description = "Add the network's output as score and, under logistic loss, the second label's probability."
                    + " Under Poisson loss the score is the logarithm of the prediction.")
    boolean scores;

    @Mixin
    final FormatOptions tables;

    @Mixin
    final OutputOptions output;

    PredictCommand(Terminal terminal) {
        this.terminal = terminal;
        this.tables = new FormatOptions(terminal);
        this.output = new OutputOptions(terminal);
    }

    @Override
    public void run() {
        Terminal.requireOneFile("MODEL and DATA", model, data);
        Destination destination = Destination.checked(terminal, out, model, data);
        SavedModel saved = SavedModel.read(terminal.source(model));
        long start = System.nanoTime();
        Predictions predictions = tables.predictions(data, saved)
                .withProgress(new ThrottledCounter(
                        terminal::notice,
                        () -> Duration.ofNanos(System.nanoTime() - start),
                        rows -> Words.count(rows, "row") + " so far"));
        UnaryOperator<String> filter = destination.isStandardOutput() ? Words::withoutControls : text -> text;
        destination.write(
                output.json
                        ? writer -> predictions.writeJson(writer, scores)
                        : writer -> predictions.writeCsv(writer, scores, filter));
    }
}
