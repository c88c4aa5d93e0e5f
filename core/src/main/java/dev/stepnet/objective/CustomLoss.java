package dev.stepnet.objective;

import dev.stepnet.loss.ConvexLoss;
import java.util.OptionalDouble;
import org.apache.commons.numbers.fraction.BigFraction;

/** A caller's own convex loss. In the local search, squared or logistic loss stands in for it. */
final class CustomLoss extends RoundedLoss {
    private final ConvexLoss function;

    CustomLoss(ConvexLoss function) {
        this.function = function;
    }

    @Override
    double ofRow(Problem problem, int row, double output) {
        return CuttingPlanes.value(function, problem.customTarget(row), output);
    }

    @Override
    OutputSolver solver(Problem problem) {
        return new CuttingPlanes(problem, function);
    }

    @Override
    public Surrogate surrogate(Problem problem) {
        return problem.labels().isEmpty() ? new SquaredLoss() : new LogisticLoss();
    }

    @Override
    public boolean hasFaithfulSurrogate() {
        return false;
    }

    @Override
    public OptionalDouble deviance(BigFraction mean, int rows) {
        return OptionalDouble.empty();
    }
}
