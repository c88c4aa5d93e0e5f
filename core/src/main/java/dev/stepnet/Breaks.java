package dev.stepnet;

import static dev.stepnet.Checks.require;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.data.Limits;
import dev.stepnet.exact.Fractions;
import dev.stepnet.inference.Refit;
import dev.stepnet.method.RunSettings;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Termination;
import dev.stepnet.select.Intervals;
import dev.stepnet.select.Resampler;
import dev.stepnet.select.ValueGaps;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The breaks of a fit whose neurons read one column, and how sure their positions are. */
public final class Breaks {
    private final List<Break> list;
    private final int replicates;
    private final @Nullable StopReason stoppedBy;

    private Breaks(List<Break> list, int replicates, @Nullable StopReason stoppedBy) {
        this.list = list;
        this.replicates = replicates;
        this.stoppedBy = stoppedBy;
    }

    /** The breaks among the fit's training rows. There are none unless its first layer reads just one column. */
    public static Breaks of(Fit fit, Dataset training) {
        return new Breaks(
                input(fit, training)
                        .map(input -> ValueGaps.around(fit.network(), training, input))
                        .map(gaps -> breaks(fit, gaps, null))
                        .orElse(List.of()),
                0,
                null);
    }

    /** The gap of each break. */
    private static List<Integer> places(Fit fit, ValueGaps gaps) {
        return Refit.places(fit.network(), fit.isContinuous(), gaps);
    }

    private static List<Break> breaks(Fit fit, ValueGaps gaps, @Nullable Intervals intervals) {
        List<Integer> places = places(fit, gaps);
        List<ValueGaps.Knot> knots = fit.isContinuous() ? gaps.knots(fit.network()) : List.of();
        return IntStream.range(0, places.size())
                .mapToObj(j -> new Break(
                        gaps.start(places.get(j)),
                        gaps.end(places.get(j)),
                        knots.isEmpty() ? null : decimal(knots.get(j).at()),
                        intervals == null ? null : gaps.start(intervals.lowest(j)),
                        intervals == null ? null : gaps.end(intervals.highest(j))))
                .toList();
    }

    static BigDecimal decimal(BigFraction knot) {
        return Fractions.exactDecimal(knot).orElseGet(() -> Fractions.round(knot, MathContext.DECIMAL128));
    }

    private static Optional<String> input(Fit fit, Dataset training) {
        return ValueGaps.soleInput(fit.network()).map(input -> {
            require(training.columns().containsKey(input), "the data have no column '" + input + "'");
            return input;
        });
    }

    /**
     * The breaks with percentile intervals, from refits of the network's outputs plus residuals drawn within each
     * region, or of labels or Poisson counts drawn from its means. This takes the errors to be independent, and the number of breaks to be right.
     *
     * @param trainer the one that made the fit; its time limit covers all refits together
     * @param level such as 0.95
     * @throws BadInputException unless the trainer has one input, one hidden layer of fixed width and a free base,
     *     and there are enough replicates for the level
     */
    public static Breaks bootstrap(
            Fit fit, Dataset training, Trainer trainer, int replicates, double level, long seed) {
        return bootstrap(fit, training, trainer, replicates, level, seed, finished -> {});
    }

    /** The same, with a listener that hears the number of refits so far after each one, on the caller's thread. */
    public static Breaks bootstrap(
            Fit fit, Dataset training, Trainer trainer, int replicates, double level, long seed, IntConsumer listener) {
        Refits refits = new Refits(trainer, training);
        ModelClass asked = refits.modelClass();
        obstacle(asked, training).ifPresent(reason -> {
            throw new BadInputException(reason);
        });
        int fewest = fewestReplicates(level);
        require(replicates >= fewest, "a level of " + level + " needs at least " + fewest + " replicates");
        ValueGaps gaps = input(fit, training)
                .map(input -> ValueGaps.all(training, input))
                .orElse(null);
        List<Integer> found = gaps == null ? List.of() : places(fit, gaps);
        if (gaps == null || found.isEmpty()) {
            return of(fit, training);
        }
        Resampler resampler = new Resampler(fit.network(), fit.loss(), training, seed);
        Intervals intervals = new Intervals(found, gaps.count(), level);
        // Under a ridge, several neurons may share one break.
        int width = asked.uses(ModelClass.RIDGE) ? fit.network().terms().size() : found.size();
        AtomicReference<Termination> end = new AtomicReference<>(Termination.EXHAUSTED);
        BiFunction<Problem, RunSettings, Placed> job = (sample, settings) -> {
            Refit refit = Refit.of(sample, settings);
            // A refit that reached the gap asked for is as good as the fit itself.
            return new Placed(refit.isWithin(trainer.gap()) ? refit.places().apply(gaps) : null, refit.termination());
        };
        Termination whole = refits.replicates(refits.withWidth(width), training)
                .run(replicates, resampler::next, job, refit -> {
                    end.set(refit.termination());
                    if (refit.gaps() != null) {
                        intervals.add(refit.gaps());
                        listener.accept(intervals.replicates());
                    }
                    return refit.gaps() != null;
                });
        return new Breaks(
                breaks(fit, gaps, intervals.replicates() >= fewest ? intervals : null),
                intervals.replicates(),
                intervals.replicates() == replicates
                        ? null
                        : refits.reason(whole.isPause() ? whole : Objects.requireNonNull(end.get())));
    }

    /** The gaps of a refit's breaks, or null if it was stopped. */
    private record Placed(@Nullable List<Integer> gaps, Termination termination) {}

    /** Why the breaks of a fit by this trainer could have no {@link #bootstrap}, if so. This takes no search. */
    public static Optional<String> obstacle(Trainer trainer, Dataset data) {
        return obstacle(trainer.resolve(data), data);
    }

    private static Optional<String> obstacle(ModelClass asked, Dataset data) {
        if (asked.inputs().size() != 1 || asked.widths().size() != 1 || !asked.hasBase()) {
            return Optional.of("a bootstrap needs one input, one hidden layer of fixed width, and a free base");
        }
        return Resampler.mostRows(data, asked.loss()) > Limits.rows()
                ? Optional.of(
                        "a bootstrap could spread these counts over more than the limit of " + Limits.rows() + " rows")
                : Optional.empty();
    }

    /** How many replicates an interval of this level needs: 39 for 0.95. */
    public static int fewestReplicates(double level) {
        require(level > 0 && level < 1, "the level must lie between 0 and 1, as in 0.95");
        return (int) Math.min(Integer.MAX_VALUE, Intervals.fewest(level));
    }

    /** From left to right. */
    public List<Break> list() {
        return list;
    }

    /** The refits that were finished. If a stop left too few for the level, the breaks have no intervals. */
    public int replicates() {
        return replicates;
    }

    /** Why there are fewer replicates than were asked for. */
    public Optional<StopReason> stoppedBy() {
        return Optional.ofNullable(stoppedBy);
    }
}
