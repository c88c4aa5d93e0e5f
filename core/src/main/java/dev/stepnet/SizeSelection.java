package dev.stepnet;

import dev.stepnet.select.Family;
import dev.stepnet.select.Measures;
import dev.stepnet.select.SizeChoice;
import dev.stepnet.select.SizeValidation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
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
            SizeValidation validation,
            @Nullable SizeChoice choice,
            int maxSize,
            @Nullable StopReason stoppedBy) {
        this.fit = fit;
        this.stoppedBy = stoppedBy;
        folds = validation.folds();
        heldOutRows = validation.heldOutRows();
        chosen = choice == null ? null : score(choice);
        measures = choice == null
                ? List.of()
                : validation.measures(choice.curve(), choice.size()).lines();
        List<SizeScore> scores = new ArrayList<>();
        for (Family family : Family.values()) {
            for (int size : sizes(maxSize, choice == null ? maxSize : choice.size())) {
                if (choice != null && chosen != null && family == choice.family() && size == choice.size()) {
                    scores.add(chosen);
                } else {
                    SizeChoice.of(validation, family, size)
                            .map(SizeSelection::score)
                            .ifPresent(scores::add);
                }
            }
        }
        path = List.copyOf(scores);
    }

    private static SizeScore score(SizeChoice choice) {
        return new SizeScore(choice.family().words(), choice.size(), choice.loss());
    }

    /** Sizes that rise by about a half, with the greatest and the chosen one. */
    private static int[] sizes(int maxSize, int chosenSize) {
        IntStream rising =
                IntStream.iterate(1, size -> size + size / 8 < maxSize, size -> size + Math.max(2, size / 2));
        return IntStream.concat(rising, IntStream.of(chosenSize, maxSize))
                .sorted()
                .distinct()
                .toArray();
    }

    /** The chosen class, fitted to all rows. {@link Fit#options} names the class. */
    public Fit fit() {
        return fit;
    }

    /** Family by family, the held-out loss at some sizes, among them the chosen one. */
    public List<SizeScore> path() {
        return path;
    }

    /** Empty if the fit has no held-out score, as when no fold was finished. */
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
