package dev.stepnet.cli;

import dev.stepnet.Hadamard;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.SignMatrix;
import dev.stepnet.io.text.Words;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "hadamard",
        description = "Write a function that is hard for one hidden layer, and bound its variation.",
        footer = {
            "  stepnet hadamard sylvester 8 --out inner-product.csv",
            "  stepnet hadamard pseudo-noise 16 --on grid --polynomial x^4+x^3+1 --out noise.csv",
            "  stepnet hadamard --matrix order-12.txt --on grid --out mine.csv"
        })
final class HadamardCommand implements Runnable {
    private static final String PSEUDO_NOISE = "pseudo-noise";

    private final Terminal terminal;
    private final Interrupts interrupts;

    @Parameters(index = "0", arity = "0..1", paramLabel = "KIND", description = "sylvester or pseudo-noise.")
    @Nullable
    String kind;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "ORDER",
            description = "Rows of the matrix: 2, 4, 8, ... 1024. The table has ORDER x ORDER rows.")
    @Nullable
    String order;

    @Option(
            names = "--on",
            paramLabel = "cube|grid",
            description = "The inputs: the binary digits of an entry's row and column, or those two numbers."
                    + " Default: cube.")
    String on = "cube";

    @Option(
            names = "--polynomial",
            paramLabel = "P",
            description = "For pseudo-noise of order 2^k, a primitive polynomial of degree k. Default: the least.")
    @Nullable
    String polynomial;

    @Option(
            names = "--matrix",
            paramLabel = "FILE",
            description = "Instead of KIND and ORDER, your own Hadamard matrix: lines of 1 and -1, or of + and -.")
    @Nullable
    Path matrix;

    @Option(names = "--out", paramLabel = "FILE", description = "Write the table here instead of to standard output.")
    Path out = Path.of("-");

    @Mixin
    final OutputOptions output;

    HadamardCommand(Terminal terminal, Interrupts interrupts) {
        this.terminal = terminal;
        this.interrupts = interrupts;
        this.output = new OutputOptions(terminal);
    }

    @Override
    public void run() {
        interrupts.ifAbandoned("interrupted; no file was written");
        if (!List.of("cube", "grid").contains(on)) {
            throw new BadInputException("--on must be cube or grid, not " + Words.quote(on));
        }
        if (polynomial != null && !PSEUDO_NOISE.equals(kind)) {
            throw new BadInputException("--polynomial is for pseudo-noise alone; leave it out");
        }
        Destination destination =
                matrix == null ? Destination.checked(terminal, out) : Destination.checked(terminal, out, matrix);
        destination.requireApartFromJson(output.json);
        Hadamard hadamard = matrix == null ? named() : own(matrix);
        Dataset table = on.equals("cube") ? hadamard.onCube() : hadamard.onGrid();
        destination.write(writer -> writeCsv(table, writer));
        destination.printBeside(output.json ? json(hadamard, table) : text(hadamard, table));
        if (!destination.isStandardOutput()) {
            terminal.notice(
                    "Saved the table to " + out + ". Measure it with: stepnet variation " + out + " --target f");
        }
    }

    private Hadamard own(Path file) {
        if (kind != null) {
            throw new BadInputException("--matrix takes the place of KIND and ORDER; leave those out");
        }
        return SignMatrix.read(terminal.source(file));
    }

    private Hadamard named() {
        if (kind == null || order == null) {
            throw new BadInputException("name a KIND and an ORDER, as in 'sylvester 8', or give --matrix FILE");
        }
        if (!List.of("sylvester", PSEUDO_NOISE).contains(kind)) {
            throw new BadInputException("KIND must be sylvester or pseudo-noise, not " + Words.quote(kind)
                    + "; give your own matrix with --matrix FILE");
        }
        int most = Hadamard.maxOrder();
        int rows = OptionValues.number(
                        "ORDER", order, order, OptionValues.wholeFromOneTo(most), "a power of two from 2 to " + most)
                .intValue();
        if (!kind.equals(PSEUDO_NOISE)) {
            return Hadamard.sylvester(rows);
        }
        return polynomial == null ? Hadamard.pseudoNoise(rows) : Hadamard.pseudoNoise(rows, polynomial);
    }

    private static void writeCsv(Dataset table, Writer out) throws IOException {
        out.write(String.join(",", table.columns().keySet()) + ",f\n");
        StringBuilder line = new StringBuilder();
        for (int row = 0; row < table.rows(); row++) {
            line.setLength(0);
            for (Column column : table.columns().values()) {
                line.append(column.get(row).intValue()).append(',');
            }
            out.append(line.append(table.target().get(row).intValue()).append('\n'));
        }
    }

    private String json(Hadamard hadamard, Dataset table) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("kind", kind == null ? "matrix" : kind);
        json.put("order", hadamard.order());
        hadamard.polynomial().ifPresent(text -> json.put("polynomial", text));
        json.put("on", on);
        json.put("rows", table.rows());
        json.put("inputs", List.copyOf(table.columns().keySet()));
        json.put("lower_bound", hadamard.lowerBound());
        json.put("paper_bound", hadamard.paperBound().map(Object.class::cast).orElse(Json.NULL));
        return Json.indented(json);
    }

    private String text(Hadamard hadamard, Dataset table) {
        return "The " + (kind == null ? "Hadamard" : kind.replace("sylvester", "Sylvester")) + " matrix of order "
                + hadamard.order()
                + hadamard.polynomial().map(text -> ", from " + text + ",").orElse("") + " on the " + on + ": "
                + table.rows() + " rows of " + table.columns().size() + " inputs.\n"
                + "Its variation is at least " + Decimals.plain(hadamard.lowerBound()) + ". "
                + hadamard.paperBound()
                        .map(bound -> "Theorem 5's sqrt(m) / log2(m) gives " + Decimals.plain(bound) + ".\n")
                        .orElse("Theorem 5's sqrt(m) / log2(m) holds only from order 4.\n");
    }
}
