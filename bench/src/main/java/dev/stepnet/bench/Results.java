package dev.stepnet.bench;

import dev.stepnet.bench.Measurement.Figure;
import java.util.List;
import java.util.stream.Stream;

/** A table with one row for each process, and the same leading columns in every suite. */
final class Results {
    private final Markdown report;

    Results(Markdown report, String... moreTitles) {
        this.report = report;
        Stream<String> titles = Stream.of(
                "Case", "Rows x inputs", "Solver", "Result", "Loss", "Bound", "Search s", "CPU s", "Nodes", "Peak MB");
        report.table(4, Stream.concat(titles, Stream.of(moreTitles)).toList());
    }

    void add(Case problem, String solver, Measurement run, String... more) {
        add(problem, solver, run, Verdict.of(problem), List.of(more));
    }

    void add(Case problem, String solver, Measurement run, Verdict verdict, List<String> more) {
        String rows = Markdown.whole(run.get(Figure.ROWS));
        Stream<String> cells = Stream.of(
                problem.name(),
                rows.isEmpty() ? "" : rows + " x " + Markdown.whole(run.get(Figure.INPUTS)),
                solver,
                verdict.describe(run),
                Markdown.loss(run.get(Figure.LOSS)),
                Markdown.loss(run.get(Figure.BOUND)),
                Markdown.brief(run.get(Figure.SECONDS)),
                Markdown.brief(run.get(Figure.CPU)),
                Markdown.whole(run.get(Figure.NODES)),
                Markdown.whole(run.get(Figure.PEAK_MB)));
        report.row(Stream.concat(cells, more.stream()).toList());
    }
}
