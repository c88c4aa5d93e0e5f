package dev.stepnet;

import dev.stepnet.data.Dataset;
import dev.stepnet.objective.LossFunction;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.select.Bic;
import dev.stepnet.select.Folds;
import dev.stepnet.select.HeldOut;
import dev.stepnet.select.Measures;
import dev.stepnet.select.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** One run of a {@link Selector}. */
final class Trial {
    /** Fits are only optimal to a tolerance, so scores this close are a tie, which the simpler candidate wins. */
    private static final BigFraction TIE = BigFraction.of(1, 1_000_000);

    /** How many candidates in a row must be worse than the best before an open-ended path stops. */
    private static final int PATIENCE = 2;

    private static final int ALL_ROWS = -1;

    /** A width and perhaps a limit on each neuron's inputs, unless there is a penalty. */
    record Setting(int width, OptionalInt maxInputs, OptionalDouble penalty) {
        boolean isWithin(Setting other) {
            return width <= other.width && maxInputs.orElse(0) <= other.maxInputs.orElse(0);
        }
    }

    private record Validated(BigFraction loss, Measures measures) {}

    private final Refits refits;
    private final Dataset data;
    private final BigFraction weight;
    private final @Nullable Folds folds;
    private final Consumer<Candidate> listener;

    /** For each fold, and for all rows, the fits so far. Each starts from the best within its class, so losses never rise. */
    private final Map<Integer, Map<Setting, Fit>> earlier = new HashMap<>();

    private @Nullable StopReason stoppedBy;

    Trial(Refits refits, Dataset data, @Nullable Folds folds, Consumer<Candidate> listener) {
        this.refits = refits;
        this.data = data;
        this.weight = Rows.totalWeight(data);
        this.folds = folds;
        this.listener = listener;
    }

    Selection run(List<Setting> settings, boolean openEnded) {
        List<Candidate> path = new ArrayList<>();
        Candidate best = null;
        int worse = 0;
        for (int i = 0; i < settings.size() && !(openEnded && worse == PATIENCE); i++) {
            if (best != null && mustStop()) {
                break;
            }
            // Simple candidates are the ones that can be proved, so each may take a third of the time left.
            Candidate candidate = score(settings.get(i), 1.0 / Math.min(3, settings.size() - i));
            path.add(candidate);
            listener.accept(candidate);
            best = best == null || beats(candidate, best) ? candidate : best;
            worse = beats(best, candidate) ? worse + 1 : 0;
        }
        return new Selection(
                path, best == null ? path.get(0) : best, folds == null ? 0 : folds.heldOutRows(), stoppedBy, null);
    }

    private boolean beats(Candidate a, Candidate b) {
        if (folds != null) {
            BigFraction loss = a.heldOutLoss().orElse(null);
            BigFraction other = b.heldOutLoss().orElse(null);
            return loss != null
                    && (other == null || loss.add(loss.abs().multiply(TIE)).compareTo(other) < 0);
        }
        return a.bic().orElse(Double.POSITIVE_INFINITY) + TIE.doubleValue() * data.totalCount()
                < b.bic().orElse(Double.POSITIVE_INFINITY);
    }

    private Candidate score(Setting setting, double share) {
        // The fit on all rows is the one that is kept, so many folds must not starve it.
        double first = folds == null ? share : share / Math.min(6, folds.count() + 1);
        Fit fit = fit(setting, ALL_ROWS, data, first);
        Validated heldOut =
                folds == null ? null : crossValidate(setting, folds, (share - first) / (1 - first) / folds.count());
        boolean penalised = setting.penalty().isPresent();
        Bic bic = new Bic(data, classOf(setting));
        return new Candidate(
                penalised ? fit.network().terms().size() : setting.width(),
                setting.maxInputs(),
                setting.penalty(),
                fit,
                bic.parameters(fit.network()),
                penalised ? OptionalDouble.empty() : bic.of(fit.network(), fit.lossWithoutCharges()),
                heldOut == null ? null : heldOut.loss(),
                heldOut == null ? List.of() : heldOut.measures().lines());
    }

    /** Null if a stop leaves some folds out: even a fit without time reads its rows, and there may be thousands. */
    private @Nullable Validated crossValidate(Setting setting, Folds folds, double share) {
        BigFraction total = BigFraction.ZERO;
        List<Measures> measures = new ArrayList<>();
        for (int fold = 0; fold < folds.count(); fold++) {
            if (mustStop()) {
                return null;
            }
            // As the time left shrinks, an equal part of the whole is a larger share of it.
            Fit part = fit(setting, fold, folds.training(fold), share / (1 - fold * share));
            BigFraction loss = HeldOut.loss(part.network(), part.loss(), folds.heldOut(fold));
            total = LossFunction.of(part.loss()).combine(total, loss);
            measures.add(folds.measure(fold, part.network()));
        }
        return new Validated(total, Measures.pooled(measures));
    }

    private boolean mustStop() {
        Optional<StopReason> stop = refits.stop();
        stop.ifPresent(reason -> stoppedBy = reason);
        return stop.isPresent();
    }

    private ModelClass classOf(Setting setting) {
        ModelClass variant =
                refits.withWidth(setting.width()).withPenalty(setting.penalty().orElse(0));
        return setting.maxInputs().isPresent()
                ? variant.with(ModelClass.MAX_INPUTS, setting.maxInputs().getAsInt())
                : variant;
    }

    private Fit fit(Setting setting, int fold, Dataset rows, double share) {
        Map<Setting, Fit> fits = earlier.computeIfAbsent(fold, key -> new LinkedHashMap<>());
        Fit start = fits.entrySet().stream()
                .filter(entry -> entry.getKey().isWithin(setting))
                .map(Map.Entry::getValue)
                .reduce((a, b) -> a.exactObjective().compareTo(b.exactObjective()) < 0 ? a : b)
                .orElse(null);
        Fit fit = refits.fit(
                classOf(setting).forPart(BigFraction.of(rows.totalCount(), data.totalCount()), part(rows)),
                rows,
                start,
                share);
        if (setting.penalty().isEmpty()) {
            fits.put(setting, fit);
        }
        fit.stoppedBy().ifPresent(reason -> stoppedBy = worse(stoppedBy, reason));
        return fit;
    }

    /** The gap was asked for, so it must not hide a stop that was not. */
    static StopReason worse(@Nullable StopReason known, StopReason next) {
        return known == null || known == StopReason.GAP || next == StopReason.INTERRUPTED ? next : known;
    }

    private double part(Dataset rows) {
        BigFraction part = Rows.totalWeight(rows);
        return part.signum() == 0 ? 1 : part.divide(weight).doubleValue();
    }
}
