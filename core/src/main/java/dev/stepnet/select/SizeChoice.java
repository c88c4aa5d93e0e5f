package dev.stepnet.select;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A recipe at a size, with its held-out loss. */
public record SizeChoice(SizeCurve curve, int size, double loss) {
    /** Cross-validation cannot tell apart losses that are within this share of each other. */
    private static final double TIE = 0.002;

    /** The smallest of those that tie with the least loss, and of those the easiest to read. Empty if no loss is finite. */
    public static Optional<SizeChoice> best(SizeValidation validation, int maxSize) {
        List<SizeChoice> all = IntStream.rangeClosed(1, maxSize)
                .boxed()
                .flatMap(
                        size -> Arrays.stream(Family.values()).flatMap(family -> of(validation, family, size).stream()))
                .toList();
        double least = all.stream().mapToDouble(SizeChoice::loss).min().orElse(0);
        return all.stream().filter(choice -> choice.loss <= least * (1 + TIE)).findFirst();
    }

    /** A family's best recipe at a size. Empty if it has no finite loss there. */
    public static Optional<SizeChoice> of(SizeValidation validation, Family family, int size) {
        return validation.curves().stream()
                .filter(curve -> curve.recipe().family() == family)
                .map(curve -> new SizeChoice(curve, size, validation.loss(curve, size)))
                .filter(choice -> Double.isFinite(choice.loss))
                .min(Comparator.comparingDouble(SizeChoice::loss));
    }

    public Family family() {
        return curve.recipe().family();
    }
}
