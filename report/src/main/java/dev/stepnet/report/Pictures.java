package dev.stepnet.report;

import dev.stepnet.network.Affine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Chooses the pictures of a model's function, from the variables that it reads. */
final class Pictures {
    private static final int MOST_SLICES = 2500;

    private Pictures() {}

    static List<Figure> of(Subject subject) {
        Scores scores = subject.scores();
        List<Variable> shown = subject.variables().size() <= 2 ? subject.variables() : subject.used();
        List<Variable> deciding = subject.deciding();
        boolean isPlain = shown.size() <= 2 && subject.columnsRead().size() == shown.size();
        if (!isPlain && subject.scorecard() != null && (scores == null || !subject.listsRegions())) {
            // A slice of many columns, or a map of one column and its gaps, says less than the figures of the
            // scorecard.
            return List.of();
        }
        if (shown.size() <= 1) {
            return shown.stream().map(x -> CurveFigure.of(subject, x, null)).toList();
        }
        if (shown.size() == 2 && (scores == null || !isThresholdRegression(subject))) {
            return plane(subject, shown);
        }
        if (scores == null) {
            return plane(subject, mostRead(subject, shown));
        }
        if (deciding.size() <= 1) {
            return RegimeFigures.of(subject, scores);
        }
        return deciding.size() == 2 ? map(subject, deciding.get(0), deciding.get(1)) : List.of();
    }

    /** One number decides the region, and the laws read another. */
    private static boolean isThresholdRegression(Subject subject) {
        return !subject.isClassifier()
                && subject.deciding().size() == 1
                && !subject.deciding().containsAll(subject.regressors())
                && subject.used().stream().noneMatch(Variable::isCategory);
    }

    /** A number beside a category of few levels reads best as a curve for each level. */
    private static List<Figure> plane(Subject subject, List<Variable> pair) {
        List<Variable> sorted = new ArrayList<>(pair);
        sorted.sort(Comparator.comparing(Variable::isCategory));
        Variable x = sorted.get(0);
        Variable y = sorted.get(1);
        boolean curves = !subject.isClassifier()
                && !x.isCategory()
                && y.isCategory()
                && y.levels().size() <= Chart.PALETTE
                && pair.containsAll(subject.used());
        return curves ? List.of(CurveFigure.of(subject, x, y)) : map(subject, x, y);
    }

    private static List<Figure> map(Subject subject, Variable x, Variable y) {
        boolean crowded = (long) x.levels().size() * y.levels().size() > MOST_SLICES;
        return crowded ? List.of() : List.of(MapFigure.of(subject, x, y));
    }

    /** The two variables that the most neurons read, in the model's order. */
    private static List<Variable> mostRead(Subject subject, List<Variable> variables) {
        int[] readers = new int[subject.network().inputs().size()];
        for (Affine neuron : subject.firstLayer()) {
            neuron.weights().keySet().forEach(input -> readers[input]++);
        }
        return variables.stream()
                .sorted(Comparator.comparingInt(variable -> -readers[variable.input()]))
                .limit(2)
                .sorted(Comparator.comparingInt(Variable::input))
                .toList();
    }
}
