package dev.stepnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.Model;
import dev.stepnet.io.coding.HeldOutTable;
import dev.stepnet.io.coding.Schema;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.Words;
import dev.stepnet.report.Report;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Draw a model, and the rows of a table, in one HTML file that works offline.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  stepnet fit examples/nile.csv --target flow --out nile.json",
            "  stepnet report nile.json examples/nile.csv --out nile.html",
            "  stepnet report nile.json --out model-only.html",
            "  stepnet report compiled.json rows.csv --target price --out compiled.html"
        })
final class ReportCommand implements Runnable {
    private final Terminal terminal;
    private final Interrupts interrupts;

    @Parameters(index = "0", paramLabel = "MODEL", description = "A model file, or - for standard input.")
    Path modelFile = Path.of("-");

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "DATA",
            description =
                    "The training table or another, with or without the target, or -. Default: draw the model alone.")
    @Nullable
    Path data;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FILE.html",
            description = "Write the page here; - is standard output.")
    Path out = Path.of("-");

    @Option(
            names = "--target",
            paramLabel = "COLUMN",
            description = "The column of DATA with the actual values. Default: the one that the model was fitted to.")
    @Nullable
    String target;

    @Mixin
    final FormatOptions tables;

    @Mixin
    final OutputOptions output;

    ReportCommand(Terminal terminal, Interrupts interrupts) {
        this.terminal = terminal;
        this.interrupts = interrupts;
        this.tables = new FormatOptions(terminal);
        this.output = new OutputOptions(terminal);
    }

    @Override
    public void run() {
        Destination destination = destination();
        interrupts.ifAbandoned("interrupted; no report was written");
        SavedModel model = SavedModel.read(terminal.source(modelFile));
        HeldOutTable table = data == null ? null : read(data, model);
        Report report = data == null || table == null
                ? Report.of(Model.of(model))
                : Report.of(Model.of(model), table, name(data));
        String page = report.html();
        destination.write(writer -> writer.write(page));
        advise(model.training(), table);
        if (output.json) {
            Map<String, Object> json = new LinkedHashMap<>();
            json.put("out", out.toString());
            json.put("bytes", page.getBytes(UTF_8).length);
            json.put("rows", table == null ? 0 : table.totalCount());
            json.put("figures", new Json.OneLine(report.figures()));
            terminal.print(Json.indented(json));
        } else if (!destination.isStandardOutput()) {
            terminal.notice("Saved the report to " + out + "; open it in a browser.");
        }
    }

    private HeldOutTable read(Path file, SavedModel model) {
        Schema schema = Schema.of(model);
        return tables.readFor(file, target == null ? schema : schema.withTarget(target.strip()), target != null);
    }

    private Destination destination() {
        if (data == null && target != null) {
            throw new BadInputException("--target names a column of DATA; name a table after the model");
        }
        Terminal.requireOneFile("MODEL and DATA", modelFile, data);
        Destination destination = Destination.checked(terminal, out, modelFile, data == null ? modelFile : data);
        destination.requireApartFromJson(output.json);
        return destination;
    }

    /** The page may be passed on, so it does not tell in which folder the table was. */
    private static String name(Path file) {
        return Terminal.isStandard(file) ? "standard input" : String.valueOf(file.getFileName());
    }

    private void advise(@Nullable TrainingRecord training, @Nullable HeldOutTable table) {
        if (training != null && table == null) {
            terminal.notice("A model file holds no rows; name a table after it to draw them too.");
        } else if (table != null && !table.hasTarget()) {
            String cause = training == null
                    ? "The model does not say which column it predicts"
                    : "The table has no column "
                            + Words.quote(training.options().target());
            terminal.notice(cause + "; to compare the predictions with a column, add --target COLUMN.");
        }
    }
}
