package dev.stepnet.bench;

import dev.stepnet.bench.Measurement.Figure;
import java.util.Locale;
import java.util.Optional;

/**
 * Holds answers against what is known of a case. Either number may be NaN, which contradicts nothing.
 *
 * @param floor no network has a smaller loss
 * @param ceiling some network has this loss
 */
record Verdict(double floor, double ceiling) {
    private static final double TOLERANCE = 1e-8;
    private static final double NEAR = 1e-6;

    static Verdict of(Case problem) {
        double optimum = problem.number("optimum");
        return new Verdict(optimum, Double.isNaN(optimum) ? problem.number("best") : optimum);
    }

    /** Fills in what the case list does not say from stepnet's own answer. */
    Verdict or(Measurement stepnet) {
        return new Verdict(
                Double.isNaN(floor) ? stepnet.get(Figure.BOUND) : floor,
                Double.isNaN(ceiling) ? stepnet.get(Figure.LOSS) : ceiling);
    }

    Optional<String> fault(Measurement answer) {
        double loss = answer.get(Figure.LOSS);
        if (below(answer.get(Figure.CLAIM), loss)) {
            return Optional.of("claims " + Markdown.loss(answer.get(Figure.CLAIM)));
        }
        if (below(loss, floor)) {
            return Optional.of("none is below " + Markdown.loss(floor));
        }
        double reached = Double.isNaN(ceiling) || loss < ceiling ? loss : ceiling;
        if (below(reached, answer.get(Figure.BOUND))) {
            return Optional.of(Markdown.loss(reached) + " is possible");
        }
        return Optional.empty();
    }

    String describe(Measurement answer) {
        String status = answer.status().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        if (answer.status() == Measurement.Status.CONVERGED && fault(answer).isEmpty()) {
            return status + standing(answer.get(Figure.LOSS));
        }
        return fault(answer)
                .map(fault -> (answer.status() == Measurement.Status.PROVED ? "" : status + ", ") + "wrong: " + fault)
                .orElse(answer.note().isEmpty() ? status : status + ": " + answer.note());
    }

    /** Where a loss without a proof lies. A local search stops near its goal, so a millionth above is let pass. */
    private String standing(double loss) {
        if (loss > ceiling * (1 + NEAR)) {
            return ", not optimal: " + Markdown.brief(100 * (loss / ceiling - 1)) + "% above " + Markdown.loss(ceiling);
        }
        return loss <= floor * (1 + NEAR) ? ", at the optimum" : "";
    }

    private static boolean below(double value, double other) {
        return value < other - TOLERANCE * Math.abs(other);
    }
}
