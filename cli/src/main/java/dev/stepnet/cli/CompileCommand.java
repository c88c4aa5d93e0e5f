package dev.stepnet.cli;

import dev.stepnet.Compilation;
import dev.stepnet.NetworkCompiler;
import dev.stepnet.UnfinishedException;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.source.Origin;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "compile",
        description = "Turn a piecewise function, trees or a ReLU network into at most two hidden layers, exactly.",
        footer = {
            "  stepnet compile examples/shipping.pieces --out shipping.json",
            "  stepnet compile forest.onnx --names length,depth,flipper --out forest.json",
            "  stepnet compile logits.onnx --labels no,yes --out classifier.json",
            "  stepnet compile deep.json --out flat.json"
        })
final class CompileCommand implements Runnable {
    private final Terminal terminal;
    private final Interrupts interrupts;

    @Parameters(
            paramLabel = "SOURCE",
            description = "A pieces file, an ONNX model or a stepnet model; - is standard input.")
    Path source = Path.of("-");

    @Option(
            names = "--names",
            paramLabel = "A,B",
            description = "The columns of an ONNX model, in its order. Default: x1, x2, ...")
    @Nullable
    List<String> names;

    @Option(
            names = "--labels",
            paramLabel = "A,B",
            description = "The names of an ONNX model's classes 0 and 1. "
                    + "A model that ends in scores or a probability then gives its class.")
    @Nullable
    List<String> labels;

    @Option(
            names = "--almost-everywhere",
            description = "Allow wrong values on the walls between pieces, for a smaller network.")
    boolean almostEverywhere;

    @Mixin
    final CellOptions limits = new CellOptions();

    @Mixin
    final BuiltModel result;

    CompileCommand(Terminal terminal, Interrupts interrupts) {
        this.terminal = terminal;
        this.interrupts = interrupts;
        this.result = new BuiltModel(terminal);
    }

    @Override
    public void run() {
        interrupts.ifAbandoned("interrupted while reading the source; nothing was written");
        Budget budget = limits.budget();
        NetworkCompiler.Builder compiler = NetworkCompiler.builder()
                .maxCells(limits.maxCells())
                .onProgress(CellOptions.progress(terminal, budget))
                .stopWhen(interrupts::requested);
        if (almostEverywhere) {
            compiler.almostEverywhere();
        }
        result.check(source);
        Origin origin =
                Origin.read(terminal.source(source), Terminal.isStandard(source) ? null : source, columns(), classes());

        budget.remaining().ifPresent(compiler::timeLimit);
        interrupts.searchBegins();
        Compilation compilation;
        try {
            compilation = origin.compile(compiler.build());
        } catch (UnfinishedException e) {
            throw CellOptions.refusal(e, "nothing was written");
        }
        CompileSummary summary = CompileSummary.of(origin, compilation);
        result.deliver(
                new SavedModel(compilation.network(), origin.codings(), null),
                summary.json(budget.seconds()),
                summary.text());
        if (origin.isLogMean()) {
            terminal.notice(origin.name() + " was trained with Poisson loss. The compiled model predicts its log-mean;"
                    + " take exp of that for the mean.");
        }
    }

    private List<String> columns() {
        List<String> columns = names == null ? List.of() : OptionValues.names(names);
        if (names != null && columns.isEmpty()) {
            throw new BadInputException("--names is empty; give a name for each column, as in --names length,depth");
        }
        return columns;
    }

    private List<String> classes() {
        List<String> classes = labels == null ? List.of() : OptionValues.names(labels);
        if (labels != null && classes.size() != 2) {
            throw new BadInputException("--labels needs two names, as in --labels no,yes");
        }
        return classes;
    }
}
