package dev.stepnet.cli;

import dev.stepnet.StopReason;
import dev.stepnet.problem.ModelClass;
import java.util.List;

/** Names why a search stopped, and says how to go further. */
final class Stops {
    private static final int MANY_INPUTS = 5;

    static final String AGAIN = "To go further, run the command again and let it finish.";

    static final String MORE_MEMORY =
            "Memory ran out. To go further, give Java a larger heap, as with STEPNET_JAVA_OPTS=-Xmx8g, and run the command again.";

    private Stops() {}

    static String adviceForFit(StopReason reason, LayerOption shape) {
        if (shape.penalty() != null && reason != StopReason.GAP) {
            return adviceUnderPenalty(reason);
        }
        if (shape.breakCost() != null && reason == StopReason.TIME_LIMIT) {
            return "To go further, raise --time-limit (10m, or none). Constant pieces under squared loss are proved"
                    + " soonest.";
        }
        return switch (reason) {
            case TIME_LIMIT ->
                "To go further, raise --time-limit (10m, or none). Fewer --inputs or narrower --layers shorten a proof"
                        + " most, and --gap 0.05 settles for a near one.";
            case MEMORY -> MORE_MEMORY;
            case GAP -> "To go further, lower --gap, or leave it out to prove the optimum.";
            case INTERRUPTED ->
                "To go further, run the command again and let it finish; --time-limit none lifts the limit.";
            case SIZE ->
                "This is too large for the exact search. To go further, use fewer --inputs or narrower --layers.";
            case PRECISION ->
                "A region's law could not be certified to the last digits. To go further, rescale columns of extreme"
                        + " size, drop nearly collinear --regressors, or use --loss squared or absolute.";
        };
    }

    /** A further sentence for a search that many inputs have put out of reach, or nothing. */
    static String adviceOnInputs(StopReason reason, ModelClass searched) {
        if ((reason != StopReason.TIME_LIMIT && reason != StopReason.SIZE)
                || (searched.widths().isEmpty() && !searched.uses(ModelClass.PENALTY))) {
            return "";
        }
        if (searched.isSparse()) {
            return searched.maxInputs() > 1 ? " A lower --max-inputs is proved far sooner." : "";
        }
        return searched.inputs().size() >= MANY_INPUTS
                ? " With " + searched.inputs().size() + " inputs, try --max-inputs "
                        + (searched.widths().equals(List.of(1)) ? 3 : 1)
                        + ": the search then chooses a few columns for each neuron, which is easier to prove and to read."
                : "";
    }

    /** A further sentence on resuming, or nothing. With one input or no neuron, a proof as a rule starts again. */
    static String adviceToResume(StopReason reason, ModelClass searched, boolean saved) {
        return !searched.uses(ModelClass.PENALTY)
                        && !searched.widths().isEmpty()
                        && searched.inputs().size() > 1
                        && (reason == StopReason.TIME_LIMIT
                                || reason == StopReason.INTERRUPTED
                                || reason == StopReason.MEMORY)
                ? (saved
                        ? " The search will resume from its checkpoint."
                        : " With --checkpoint FILE, a stopped search continues where it left off.")
                : "";
    }

    /** A penalty allows no regressors and few losses. */
    private static String adviceUnderPenalty(StopReason reason) {
        return switch (reason) {
            case INTERRUPTED -> AGAIN;
            case MEMORY -> MORE_MEMORY;
            case PRECISION -> "The bound could not be certified to the last digits. To go further, raise --penalty.";
            default ->
                "To go further, raise --time-limit (10m, or none). Fewer --inputs or a higher --penalty shorten a"
                        + " proof most.";
        };
    }

    /** For a command that fits many times. */
    static String adviceForRefits(StopReason reason, LayerOption shape) {
        return switch (reason) {
            case TIME_LIMIT -> "To go further, raise --time-limit (10m, or none), which covers all the fits together.";
            case SIZE -> "To go further, use fewer --inputs or neurons.";
            case INTERRUPTED -> AGAIN;
            default -> adviceForFit(reason, shape);
        };
    }

    static String adviceForCount(StopReason reason) {
        return reason == StopReason.SIZE
                ? "To go further, use fewer rows or --inputs."
                : "To go further, let it run longer (--time-limit 1h, or none), or use fewer rows or --inputs.";
    }
}
