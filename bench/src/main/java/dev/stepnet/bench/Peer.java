package dev.stepnet.bench;

import dev.stepnet.loss.Loss;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Another solver, and how its script is called. */
enum Peer {
    HIGHS("HiGHS", "big_m.py"),
    DDALPHA("ddalpha", "tukey_depth.R"),
    RUPTURES("ruptures", "kernel_cpd.py"),
    STRUCCHANGE("strucchange", "breakpoints.R"),
    SEGMENTED("segmented", "broken_line.R");

    private final String title;
    private final String script;

    Peer(String title, String script) {
        this.title = title;
        this.script = script;
    }

    String title() {
        return title;
    }

    boolean suits(Case problem) {
        if (problem.layers().length != 1
                || (this != HIGHS && problem.maxInputs().isPresent())) {
            return false;
        }
        return switch (this) {
            case HIGHS, DDALPHA -> problem.layers()[0] == 1 && !problem.shortcut() && problem.minRows() == 1;
            case RUPTURES ->
                !problem.shortcut() && problem.loss().orElse(Loss.squared()).equals(Loss.squared());
            case SEGMENTED -> problem.continuous();
            case STRUCCHANGE -> problem.minRows() > (problem.shortcut() ? 2 : 1);
        };
    }

    /** Seconds past the cap before the kill. Only HiGHS stops by itself, and needs a moment to report its bounds. */
    int grace() {
        return this == HIGHS ? 2 : 0;
    }

    List<String> arguments(Case problem, Path table, double cap) {
        String breaks = String.valueOf(problem.layers()[0]);
        String minRows = String.valueOf(problem.minRows());
        return switch (this) {
            case HIGHS ->
                Stream.concat(Stream.of(table, cap), problem.maxInputs().stream())
                        .map(String::valueOf)
                        .toList();
            case DDALPHA -> List.of(table.toString());
            case RUPTURES ->
                problem.breakCost()
                        .map(cost -> List.of(table.toString(), "cost", String.valueOf(cost), minRows))
                        .orElse(List.of(table.toString(), "breaks", breaks, minRows));
            case SEGMENTED -> List.of(table.toString(), breaks);
            case STRUCCHANGE -> List.of(table.toString(), breaks, minRows, problem.shortcut() ? "linear" : "constant");
        };
    }

    /** Without arguments, the script prints the peer's version. */
    ProcessBuilder command(Path scripts, List<String> arguments) {
        String interpreter = script.endsWith(".py")
                ? System.getenv().getOrDefault("STEPNET_PYTHON", "python3")
                : System.getenv().getOrDefault("STEPNET_RSCRIPT", "Rscript");
        List<String> words = new ArrayList<>();
        words.add(
                interpreter.contains("/")
                        ? Path.of(interpreter).toAbsolutePath().toString()
                        : interpreter);
        words.add(script);
        words.addAll(arguments);
        ProcessBuilder command = new ProcessBuilder(words).directory(scripts.toFile());
        for (String library : List.of("OMP", "OPENBLAS", "MKL")) {
            command.environment().put(library + "_NUM_THREADS", "1");
        }
        return command;
    }
}
