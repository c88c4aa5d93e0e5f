package dev.stepnet;

import dev.stepnet.data.Dataset;
import dev.stepnet.inference.TimeOrder;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.work.Meter;

/** A fit put back on its training rows, which it does not keep. */
record RestoredFit(Problem problem, Evaluation evaluation) {
    static ModelClass modelClass(Fit fit) {
        Checks.require(fit.loss().function().isEmpty(), "a caller's own loss has no known noise to judge a fit by");
        return fit.modelClass();
    }

    /** Refuses other rows than the fit's. */
    static RestoredFit of(Fit fit, Dataset training, boolean inTimeOrder) {
        ModelClass asked = modelClass(fit);
        asked.columnsRead()
                .forEach(name ->
                        Checks.require(training.columns().containsKey(name), "the data have no column '" + name + "'"));
        Meter meter = Meter.unlimited();
        Problem problem = inTimeOrder ? TimeOrder.of(training, asked) : Problem.of(training, asked, meter);
        Evaluation evaluation = Evaluation.of(problem, NetworkWeights.of(fit.network()), meter);
        // Logistic and Poisson loss are summed in doubles, in the order of the rows.
        Checks.require(
                evaluation.regions().count() == fit.regions().size()
                        && evaluation
                                        .loss()
                                        .subtract(fit.exactObjective())
                                        .abs()
                                        .compareTo(problem.tolerance().slack(fit.exactObjective()))
                                <= 0,
                "the fit was made from other data than these");
        return new RestoredFit(problem, evaluation);
    }
}
