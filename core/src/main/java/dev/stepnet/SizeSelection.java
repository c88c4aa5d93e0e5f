package dev.stepnet;

import dev.stepnet.select.Measures;
import dev.stepnet.select.SizeValidation;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a {@link SizeSelector} chose, and why. The held-out figures are measured; only the fit's own status is proved. */
public final class SizeSelection {
    private final Fit fit;
    private final List<SizeScore> path;
    private final @Nullable SizeScore chosen;
    private final List<Measures.Line> measures;
    private final int folds;
    private final int heldOutRows;
    private final @Nullable StopReason stoppedBy;

    SizeSelection(
            Fit fit,
            List<SizeScore> path,
            @Nullable SizeScore chosen,
            List<Measures.Line> measures,
            SizeValidation validation,
            @Nullable StopReason stoppedBy) {
        this.fit = fit;
        this.path = List.copyOf(path);
        this.chosen = chosen;
        this.measures = measures;
        this.folds = validation.folds();
        this.heldOutRows = validation.heldOutRows();
        this.stoppedBy = stoppedBy;
    }

    /** The chosen class, fitted to all rows. {@link Fit#options} names the class. */
    public Fit fit() {
        return fit;
    }

    /** Family by family, the held-out loss at some sizes, among them the chosen one. */
    public List<SizeScore> path() {
        return path;
    }

    /** Empty if no fold could be scored. The fit is then a short sum of steps. */
    public Optional<SizeScore> chosen() {
        return Optional.ofNullable(chosen);
    }

    /** The folds that were fitted, over all splits of the rows. */
    public int folds() {
        return folds;
    }

    /** How many rows a held-out loss covers. On a large table they are a sample. */
    public int heldOutRows() {
        return heldOutRows;
    }

    /** Not API: the chosen candidate's measures on those rows. */
    @SuppressWarnings("exports")
    public List<Measures.Line> heldOutMeasures() {
        return measures;
    }

    /** Empty if the planned work was done, so that the same call gives the same model. */
    public Optional<StopReason> stoppedBy() {
        return Optional.ofNullable(stoppedBy);
    }
}
