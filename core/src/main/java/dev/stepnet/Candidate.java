package dev.stepnet;

import dev.stepnet.problem.ModelClass;
import dev.stepnet.select.Measures;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** One width, penalty or break cost of a {@link Selection}: its fit on all rows, and its scores. */
public final class Candidate {
    private final int width;
    private final OptionalInt maxInputs;
    private final OptionalDouble penalty;
    private final Fit fit;
    private final int parameters;
    private final OptionalDouble bic;
    private final @Nullable BigFraction heldOutLoss;
    private final List<Measures.Line> heldOutMeasures;

    Candidate(
            int width,
            OptionalInt maxInputs,
            OptionalDouble penalty,
            Fit fit,
            int parameters,
            OptionalDouble bic,
            @Nullable BigFraction heldOutLoss,
            List<Measures.Line> heldOutMeasures) {
        this.heldOutMeasures = heldOutMeasures;
        this.width = width;
        this.maxInputs = maxInputs;
        this.penalty = penalty;
        this.fit = fit;
        this.parameters = parameters;
        this.bic = bic;
        this.heldOutLoss = heldOutLoss;
    }

    /** The width asked for or, under a penalty or a break cost, the width that came of it. */
    public int width() {
        return width;
    }

    /** The limit on each neuron's inputs, if the selector tried several. */
    public OptionalInt maxInputs() {
        return maxInputs;
    }

    public OptionalDouble penalty() {
        return penalty;
    }

    public OptionalDouble breakCost() {
        return fit.modelClass().uses(ModelClass.BREAK_COST)
                ? OptionalDouble.of(fit.modelClass().get(ModelClass.BREAK_COST).doubleValue())
                : OptionalDouble.empty();
    }

    public Fit fit() {
        return fit;
    }

    /** One for each input of each neuron, one for each coefficient of the output, and one for a regression's noise. A knot
     * of a continuous fit counts 2 in all. */
    public int parameters() {
        return parameters;
    }

    /**
     * The Bayesian information criterion, which is minus infinity for a regression without error. Empty under a
     * penalty or a caller's own loss, and where there are no more rows than parameters. Under a break cost it is the modified
     * criterion of a {@link BreakSelector}, which compares only the candidates of one selection.
     */
    public OptionalDouble bic() {
        return bic;
    }

    /** Under cross-validation, the loss over all held-out rows. Empty if a stop left some folds out. */
    public Optional<BigFraction> heldOutLoss() {
        return Optional.ofNullable(heldOutLoss);
    }

    /** Not API: the measures over all held-out rows, if there is a {@link #heldOutLoss}. */
    @SuppressWarnings("exports")
    public List<Measures.Line> heldOutMeasures() {
        return heldOutMeasures;
    }
}
