package dev.stepnet;

import static dev.stepnet.Checks.require;

import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.select.Bic;
import dev.stepnet.select.SeriesNoise;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@link BreakSelector}. Its modified BIC is the loss in units of the noise's dispersion, plus the logarithm
 * of the information in each coefficient, plus twice the logarithm of the number of ways to place the breaks. The
 * dispersion comes from a fit whose cost it sets in turn, so the two are worked out alternately until they agree.
 */
final class BreakTrial {
    private static final int MOST_ROUNDS = 10;

    /** A cost within this factor of one that was tried is not worth another fit. */
    private static final double NEAR = 1.1;

    /**
     * The first cost suits pieces of this length. Breaks that a fit misses count as noise and raise the next cost, so it
     * is safer to come from too many.
     */
    private static final int FIRST_LENGTH = 20;

    /** Added for each break, since the logarithms alone come to little where pieces are short. */
    private static final double FOR_EACH_BREAK = 4;

    private static final MathContext COST_DIGITS = new MathContext(2);

    /** One form of the pieces, with the fits on the way to the last, whose cost suits its noise. */
    private record Settled(ModelClass form, List<Fit> fits, SeriesNoise.Level noise) {
        Fit last() {
            return fits.get(fits.size() - 1);
        }
    }

    private final Refits refits;
    private final Dataset data;
    private final Consumer<Candidate> listener;
    private final ModelClass asked;
    private final int outliers;
    private final int points;
    private final @Nullable Dataset cleaned;
    private final boolean namesMinRows;
    private @Nullable StopReason stoppedBy;

    BreakTrial(Trainer trainer, Dataset data, Consumer<Candidate> listener) {
        this.refits = new Refits(trainer, data);
        this.data = data;
        this.listener = listener;
        namesMinRows = refits.modelClass().names(ModelClass.MIN_ROWS);
        Loss loss = refits.modelClass().loss();
        ModelClass usual = refits.modelClass()
                .with(ModelClass.LOSS, !trainer.namesLoss() && loss.needsLabels() ? Loss.logistic() : loss)
                .with(ModelClass.BREAK_COST, BigDecimal.ONE)
                .resolve(data, false);
        require(!usual.loss().equals(Loss.zeroOne()), "a break cost is chosen under logistic loss, not zero-one");
        SeriesNoise noise = new SeriesNoise(data, usual);
        points = noise.points();
        // Other regressors may explain a value that its neighbours do not.
        outliers = usual.inputs().containsAll(usual.regressors()) ? noise.outliers() : 0;
        cleaned = outliers > 0 && !usual.loss().equals(Loss.poisson()) ? noise.withoutOutliers() : null;
        // A median does not follow an outlier, however large, in a piece whose other rows outnumber it.
        asked = outliers > 0 && !trainer.namesLoss() ? usual.with(ModelClass.LOSS, Loss.absolute()) : usual;
    }

    /** Tries the costs, or given none searches for one. Lines are tried beside the pieces asked for. */
    Selection run(List<Double> costs, boolean triesLines) {
        List<Settled> forms = new ArrayList<>(List.of(settle(form(asked), data)));
        if (triesLines && asked.regressors().isEmpty() && linesArePromising()) {
            forms.add(settle(form(asLines(asked)), data));
        }
        SeriesNoise.Level noise = quietest(forms);
        List<Fit> fits = new ArrayList<>();
        if (costs.isEmpty()) {
            forms.forEach(form -> fits.addAll(form.fits()));
            Settled best = best(forms);
            for (double factor : List.of(2.0, 0.5)) {
                double cost = rounded(factor * costOf(best.last()));
                if (!wasTried(cost, best.fits()) && !mustStop()) {
                    fits.add(fit(best.form(), data, cost));
                }
            }
        }
        for (double cost : costs) {
            for (Settled form : forms) {
                if (fits.isEmpty() || !mustStop()) {
                    fits.add(fit(form.form(), data, cost));
                }
            }
        }
        List<Candidate> path = fits.stream()
                .sorted(Comparator.comparingInt((Fit fit) -> lawSize(fit)).thenComparingDouble(fit -> -costOf(fit)))
                .map(fit -> candidate(fit, OptionalDouble.of(score(fit, noise))))
                .toList();
        Candidate chosen = path.stream()
                .min(Comparator.comparingDouble((Candidate each) -> each.bic().orElseThrow())
                        .thenComparingDouble(each -> Math.abs(StrictMath.log(
                                costOf(each.fit()) / costOf(best(forms).last())))))
                .orElseThrow();
        return new Selection(path, chosen, 0, stoppedBy, new SeriesNoise.Summary(noise, outliers));
    }

    private static ModelClass asLines(ModelClass form) {
        return form.with(ModelClass.REGRESSORS, form.inputs());
    }

    /**
     * Only squared loss fits lines quickly. Among outliers they are tried only if, without the outliers, they win with
     * at most half the parameters of the steps: those are then a staircase along a trend.
     */
    private boolean linesArePromising() {
        if (asked.loss().equals(Loss.squared()) || cleaned == null || mustStop()) {
            return asked.loss().equals(Loss.squared()) && !mustStop();
        }
        ModelClass squares = asked.with(ModelClass.LOSS, Loss.squared())
                .with(ModelClass.MIN_ROWS, Math.min(points, form(asLines(asked)).minRows()));
        Settled steps = settle(squares, cleaned);
        Settled lines = settle(asLines(squares), cleaned);
        return best(List.of(steps, lines)).equals(lines)
                && 2 * parameters(lines.last()) <= parameters(steps.last())
                && !mustStop();
    }

    /** Pieces have rows to spare. Among outliers they are so long that no chance run of them makes a majority. */
    private ModelClass form(ModelClass pieces) {
        int spare = outliers == 0 ? 1 : (int) Math.max(5, Math.ceil(StrictMath.log(points)));
        int least = (pieces.regressors().size() + 1) + spare;
        return namesMinRows ? pieces : pieces.with(ModelClass.MIN_ROWS, Math.min(data.totalCount(), least));
    }

    private Settled settle(ModelClass form, Dataset rows) {
        SeriesNoise series = new SeriesNoise(rows, form);
        SeriesNoise.Level noise = series.fromNeighbours();
        List<Fit> fits = new ArrayList<>();
        for (int pieces = 1 + points / FIRST_LENGTH; fits.size() < MOST_ROUNDS; ) {
            // What the criterion charges for one more break among pieces of equal length.
            double cost = rounded(noise.dispersion()
                    * (2 * StrictMath.log((double) points / pieces)
                            + powerOfRows(form) * (StrictMath.log((double) rows.totalCount() / pieces) - 1)
                            + FOR_EACH_BREAK));
            if (!fits.isEmpty() && (wasTried(cost, fits) || mustStop())) {
                break;
            }
            Fit fit = fit(form, rows, cost);
            fits.add(fit);
            pieces = fit.regions().size();
            noise = series.around(fit.network(), parameters(fit));
        }
        return new Settled(form, fits, noise);
    }

    /** What a form misses counts as noise, so all are judged by the least. */
    private static SeriesNoise.Level quietest(List<Settled> forms) {
        return forms.stream()
                .map(Settled::noise)
                .min(Comparator.comparingDouble(SeriesNoise.Level::dispersion))
                .orElseThrow();
    }

    private Settled best(List<Settled> forms) {
        SeriesNoise.Level noise = quietest(forms);
        return forms.stream()
                .min(Comparator.comparingDouble(form -> score(form.last(), noise)))
                .orElseThrow();
    }

    private double score(Fit fit, SeriesNoise.Level noise) {
        double sizes = fit.regions().stream()
                .mapToDouble(region -> StrictMath.log(region.rows()))
                .sum();
        double places = IntStream.range(1, fit.regions().size())
                .mapToDouble(k -> 2 * StrictMath.log(Math.max(1, points - k) / (double) k) + FOR_EACH_BREAK)
                .sum();
        return Math.min(Double.MAX_VALUE, fit.lossWithoutCharges().doubleValue() / noise.dispersion())
                + places
                + powerOfRows(fit.modelClass()) * sizes;
    }

    /** The information in a coefficient grows as its piece's rows, but in a slope along the input as their cube. */
    private static int powerOfRows(ModelClass form) {
        return form.regressors().size() + 1 + (form.regressors().containsAll(form.inputs()) ? 2 : 0);
    }

    private static double rounded(double cost) {
        double finite = cost > 1e-300 ? Math.min(1e300, cost) : 1e-300;
        return new BigDecimal(finite, COST_DIGITS).doubleValue();
    }

    private static boolean wasTried(double cost, List<Fit> fits) {
        return fits.stream().anyMatch(fit -> cost < NEAR * costOf(fit) && costOf(fit) < NEAR * cost);
    }

    private static double costOf(Fit fit) {
        return fit.modelClass().get(ModelClass.BREAK_COST).doubleValue();
    }

    /** The breaks and the laws' coefficients. */
    private static int parameters(Fit fit) {
        return fit.regions().size() * (lawSize(fit) + 1) - 1;
    }

    private static int lawSize(Fit fit) {
        return fit.modelClass().regressors().size() + 1;
    }

    private Fit fit(ModelClass form, Dataset rows, double cost) {
        Fit fit = refits.fit(form.with(ModelClass.BREAK_COST, Fractions.shortestDecimal(cost)), rows, null, 0.5);
        fit.stoppedBy().ifPresent(reason -> stoppedBy = Trial.worse(stoppedBy, reason));
        listener.accept(candidate(fit, OptionalDouble.empty()));
        return fit;
    }

    private Candidate candidate(Fit fit, OptionalDouble score) {
        return new Candidate(
                fit.network().terms().size(),
                OptionalInt.empty(),
                OptionalDouble.empty(),
                fit,
                new Bic(data, fit.modelClass()).parameters(fit.network()),
                score,
                null,
                List.of());
    }

    private boolean mustStop() {
        refits.stop().ifPresent(reason -> stoppedBy = reason);
        return refits.stop().isPresent();
    }
}
