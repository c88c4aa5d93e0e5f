package dev.stepnet;

import dev.stepnet.select.SeriesNoise;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The candidates that a {@link Selector} fitted, and its choice. */
public final class Selection {
    private final List<Candidate> path;
    private final Candidate chosen;
    private final int heldOutRows;
    private final @Nullable StopReason stoppedBy;
    private final SeriesNoise.@Nullable Summary noise;

    Selection(
            List<Candidate> path,
            Candidate chosen,
            int heldOutRows,
            @Nullable StopReason stoppedBy,
            SeriesNoise.@Nullable Summary noise) {
        this.noise = noise;
        this.path = List.copyOf(path);
        this.chosen = chosen;
        this.heldOutRows = heldOutRows;
        this.stoppedBy = stoppedBy;
    }

    /** The simplest first: by the rising count of parameters in the class, or by falling penalty or break cost. A stopped selection may lack the last ones. */
    public List<Candidate> path() {
        return path;
    }

    /** The candidate with the least score; of several, or if none has a score, the simplest. */
    public Candidate chosen() {
        return chosen;
    }

    /** How many rows a held-out loss covers; 0 without cross-validation. */
    public int heldOutRows() {
        return heldOutRows;
    }

    /** Why some fit, on all rows or on a fold, is unproven or missing. The choice might then change with more time. */
    public Optional<StopReason> stoppedBy() {
        return Optional.ofNullable(stoppedBy);
    }

    /** Not API: the noise by which break costs were judged. */
    @SuppressWarnings("exports")
    public Optional<SeriesNoise.Summary> noise() {
        return Optional.ofNullable(noise);
    }
}
