package dev.stepnet.cli;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.export.Accuracy;
import dev.stepnet.io.export.Dialect;
import dev.stepnet.io.export.Lowered;
import dev.stepnet.io.export.Target;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.Words;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Write a model as ONNX, C, Python or SQL, to run without stepnet.",
        footer = {
            "  stepnet export model.json --to python --out model.py",
            "  stepnet export model.json --to sql --dialect postgresql"
        })
final class ExportCommand implements Runnable {
    private static final Map<String, String> OTHER_NAMES = Map.of("postgres", "postgresql", "mariadb", "mysql");

    private final Terminal terminal;
    private final Interrupts interrupts;

    @Parameters(paramLabel = "MODEL", description = "A model file, or - for standard input.")
    Path file = Path.of("-");

    @Option(
            names = "--to",
            paramLabel = "TARGET",
            description = "onnx, c, python or sql. Default: by the extension of --out.")
    @Nullable
    String to;

    @Option(
            names = "--dialect",
            paramLabel = "ENGINE",
            description = "For SQL: sqlite, postgresql, duckdb, or mysql, which is also for MariaDB. "
                    + "Default: standard, which runs in all but MySQL and MariaDB.")
    @Nullable
    String engine;

    @Option(names = "--scores", description = "Also give the score and, under logistic loss, the probability.")
    boolean scores;

    @Option(names = "--out", paramLabel = "FILE", description = "Write here instead of to standard output.")
    @Nullable
    Path out;

    @Mixin
    final OutputOptions output;

    ExportCommand(Terminal terminal, Interrupts interrupts) {
        this.terminal = terminal;
        this.interrupts = interrupts;
        this.output = new OutputOptions(terminal);
    }

    @Override
    public void run() {
        interrupts.ifAbandoned("interrupted; no file was written");
        Target target = target();
        Dialect dialect = dialect(target);
        if (target == Target.ONNX && out == null) {
            throw new BadInputException("ONNX is not text; name a file with --out, or give --out - for a pipe");
        }
        Destination destination = Destination.checked(terminal, out == null ? Path.of("-") : out, file);
        destination.requireApartFromJson(output.json);
        SavedModel model = SavedModel.read(terminal.source(file));
        Lowered lowered = new Lowered(model, scores);
        byte[] bytes = target == Target.SQL ? dialect.render(lowered) : target.render(lowered);
        destination.writeBytes(stream -> stream.write(bytes));
        if (output.json) {
            terminal.print(json(target, dialect, model, lowered));
        } else if (!destination.isStandardOutput()) {
            terminal.print(
                    Words.printable("Saved " + out + ". " + usage(target, dialect, model, lowered) + further(lowered))
                            + "\n");
        }
        lowered.accuracy().caveat().ifPresent(terminal::notice);
    }

    private Target target() {
        Stream<Target> targets = Arrays.stream(Target.values());
        String named = to;
        if (named != null) {
            return targets.filter(target -> target.key().equalsIgnoreCase(named))
                    .findFirst()
                    .orElseThrow(() ->
                            new BadInputException("--to must be onnx, c, python or sql, not " + Words.quote(named)));
        }
        String name = String.valueOf(out).toLowerCase(Locale.ROOT);
        return targets.filter(target -> name.endsWith(target.extension()))
                .findFirst()
                .or(() -> engine == null ? Optional.empty() : Optional.of(Target.SQL))
                .orElseThrow(() -> new BadInputException("say what to write with --to onnx, c, python or sql"));
    }

    private Dialect dialect(Target target) {
        String named = engine;
        if (named == null) {
            return Dialect.STANDARD;
        }
        if (target != Target.SQL) {
            throw new BadInputException("--dialect is for SQL, not for " + target.key() + "; leave it out");
        }
        String name = named.toLowerCase(Locale.ROOT);
        return Arrays.stream(Dialect.values())
                .filter(dialect -> dialect.key().equals(OTHER_NAMES.getOrDefault(name, name)))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "--dialect must be sqlite, postgresql, duckdb, mysql or standard, not " + Words.quote(named)));
    }

    private static String usage(Target target, Dialect dialect, SavedModel model, Lowered lowered) {
        List<String> inputs = lowered.arguments();
        List<String> labels = model.network().labels();
        String columns = names(model.codings().columns(inputs));
        String numbers = names(inputs)
                + (inputs.size() > 1 ? ", in that order" : "")
                + (model.codings().hasDatesOrCategories() ? ", coded as the file says" : "")
                + (labels.isEmpty()
                        ? "."
                        : ", and gives 0 for " + Words.quote(labels.get(0)) + " and 1 for " + Words.quote(labels.get(1))
                                + ".");
        return switch (target) {
            case ONNX -> "Its input x takes " + numbers;
            case C -> "Its stepnet_predict(x) takes " + numbers;
            case PYTHON -> "Its predict(row) takes a dict with " + columns + ".";
            case SQL ->
                "Put it after SELECT; it reads " + columns + "."
                        + (dialect == Dialect.STANDARD
                                ? " For MySQL, or for columns of 4-byte floats, add --dialect."
                                : "");
        };
    }

    private static String further(Lowered lowered) {
        List<String> further = lowered.results().stream().skip(1).toList();
        return further.isEmpty() ? "" : " It also gives " + Words.list(further) + ".";
    }

    private static String names(List<String> names) {
        return names.isEmpty() ? "no column" : Words.quoteAll(names);
    }

    private static String json(Target target, Dialect dialect, SavedModel model, Lowered lowered) {
        Accuracy accuracy = lowered.accuracy();
        Map<String, Object> json = new LinkedHashMap<>();
        List<String> inputs = lowered.arguments();
        json.put("to", target.key());
        if (target == Target.SQL) {
            json.put("dialect", dialect.key());
        }
        json.put("inputs", inputs);
        json.put("columns", model.codings().columns(inputs));
        if (!model.network().labels().isEmpty()) {
            json.put("labels", model.network().labels());
        }
        if (lowered.results().size() > 1) {
            json.put("results", lowered.results());
        }
        OptionalInt digits = accuracy.exactDigits();
        json.put("rounded_walls", accuracy.roundedWalls());
        json.put("exact_digits", digits.isPresent() ? (Object) digits.getAsInt() : Json.NULL);
        json.put("band", accuracy.band());
        return Json.indented(json);
    }
}
