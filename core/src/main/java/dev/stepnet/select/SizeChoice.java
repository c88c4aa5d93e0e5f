package dev.stepnet.select;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A recipe at a size, with its held-out loss. */
public record SizeChoice(SizeCurve curve, int size, double loss) {
    /** What a model is charged for being harder to read, in held-out log-likelihood: for each number, and for any pairs. */
    private static final double PER_NUMBER = 0.03;

    private static final double FOR_PAIRS = 0.5;

    /** However many the rows and however slight the noise, a unit of log-likelihood is this share of the constant's loss. */
    private static final double LEAST_UNIT = 1e-4;

    /** The least loss after those charges; of equals, the smallest and the easiest to read. Empty if no loss is finite. */
    public static Optional<SizeChoice> best(SizeValidation validation, int maxSize) {
        List<SizeChoice> all = IntStream.rangeClosed(1, maxSize)
                .boxed()
                .flatMap(
                        size -> Arrays.stream(Family.values()).flatMap(family -> of(validation, family, size).stream()))
                .toList();
        if (all.isEmpty()) {
            return Optional.empty();
        }
        double least = all.stream().mapToDouble(SizeChoice::loss).min().orElseThrow();
        double unit = Math.max(validation.lossPerLogLikelihood(least), LEAST_UNIT * all.get(0).loss);
        return all.stream().min(Comparator.comparingDouble(choice -> choice.loss + unit * choice.charge()));
    }

    private double charge() {
        return PER_NUMBER * size + (family().maxInputs > 1 ? FOR_PAIRS : 0);
    }

    /** A family's best recipe at a size. Empty if it has no finite loss there. */
    public static Optional<SizeChoice> of(SizeValidation validation, Family family, int size) {
        return validation.curves().stream()
                .filter(curve -> curve.recipe().family() == family)
                .flatMap(curve -> of(validation, curve, size).stream())
                .min(Comparator.comparingDouble(SizeChoice::loss));
    }

    /** Empty if the curve has no finite loss there. */
    public static Optional<SizeChoice> of(SizeValidation validation, SizeCurve curve, int size) {
        return Optional.of(new SizeChoice(curve, size, validation.loss(curve, size)))
                .filter(choice -> Double.isFinite(choice.loss));
    }

    public Family family() {
        return curve.recipe().family();
    }
}
