package dev.stepnet;

import static dev.stepnet.Checks.require;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.data.Limits;
import dev.stepnet.loss.Loss;
import dev.stepnet.select.Folds;
import dev.stepnet.select.PenaltyGrid;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the width of one hidden layer and the number of each neuron's inputs, or the layer's penalty. A selector is immutable; each method gives a changed copy.
 *
 * <pre>{@code
 * Fit fit = Selector.widthsUpTo(5).select(Trainer.builder().minRows(15).build(), data).chosen().fit();
 * }</pre>
 */
public final class Selector {
    private static final int USUAL_FOLDS = 5;

    /** A number of folds, which are runs of rows if there is no seed. */
    private record Split(int folds, @Nullable Long seed) {
        Split {
            require(folds >= 2, "cross-validation needs at least 2 folds, not " + folds);
        }

        Folds of(Dataset data, Loss loss) {
            return seed == null ? Folds.inTimeOrder(data, loss, folds) : Folds.shuffled(data, loss, folds, seed);
        }
    }

    /** Empty for penalties that depend on the data. */
    private final List<Trial.Setting> settings;

    /** 0 if the trainer says how many inputs a neuron may read. */
    private final int mostInputs;

    private final @Nullable Split split;
    private final Consumer<Candidate> listener;

    private Selector(
            List<Trial.Setting> settings, int mostInputs, @Nullable Split split, Consumer<Candidate> listener) {
        this.settings = settings;
        this.mostInputs = mostInputs;
        this.split = split;
        this.listener = listener;
    }

    /** Tries each width from 0, and by default chooses by BIC. */
    public static Selector widthsUpTo(int most) {
        require(most >= 0 && most <= Limits.width(), "the width must be from 0 to " + Limits.width() + ", not " + most);
        return new Selector(
                IntStream.rangeClosed(0, most)
                        .mapToObj(width -> new Trial.Setting(width, OptionalInt.empty(), OptionalDouble.empty()))
                        .toList(),
                0,
                null,
                candidate -> {});
    }

    /**
     * Tries these penalties, by default on five shuffled folds. Given none, it starts from one that leaves a constant,
     * and halves it until the held-out loss has passed its least value.
     */
    public static Selector penalties(double... values) {
        Arrays.stream(values).forEach(Trainer.builder()::penalty);
        return new Selector(
                settings(Arrays.stream(values).boxed().toList()), 0, new Split(USUAL_FOLDS, 0L), candidate -> {});
    }

    private static List<Trial.Setting> settings(List<Double> penalties) {
        return penalties.stream()
                .distinct()
                .sorted(Comparator.reverseOrder())
                .map(penalty -> new Trial.Setting(0, OptionalInt.empty(), OptionalDouble.of(penalty)))
                .toList();
    }

    /** Tries each width with each limit on a neuron's inputs from 1, in place of the trainer's own limit. */
    public Selector inputsUpTo(int most) {
        require(most >= 1, "the most inputs of a neuron must be at least 1, not " + most);
        require(
                !settings.isEmpty() && settings.get(0).penalty().isEmpty(),
                "the number of inputs is chosen with a width, not with a penalty");
        return new Selector(settings, most, split, listener);
    }

    /** Chooses by the loss on shuffled folds. The folds depend on the seed, but not on the order of the rows. */
    public Selector crossValidated(int folds, long seed) {
        return new Selector(settings, mostInputs, new Split(folds, seed), listener);
    }

    /** Cuts the rows, oldest first, into {@code folds + 1} runs, and chooses by the loss on each given those before it. */
    public Selector crossValidatedInTimeOrder(int folds) {
        return new Selector(settings, mostInputs, new Split(folds, null), listener);
    }

    /** Hears of each candidate once it is scored. */
    public Selector onCandidate(Consumer<Candidate> listener) {
        return new Selector(settings, mostInputs, split, listener);
    }

    /**
     * Fits and scores the candidates. The trainer gives the columns, the loss, the laws, the gap, the threads and the
     * stop condition. Its time limit covers all fits together. Its widths, penalty and listener go unused, and
     * the fits run on this machine.
     *
     * @throws BadInputException if the options do not suit the data
     */
    public Selection select(Trainer trainer, Dataset data) {
        require(!trainer.hasCheckpoint(), "a checkpoint holds one search, and a selection is many");
        Refits refits = new Refits(trainer, data);
        Loss loss = refits.modelClass().loss();
        require(split != null || loss.function().isEmpty(), "a caller's own loss has no BIC; cross-validate it");
        Trial trial = new Trial(refits, data, split == null ? null : split.of(data, loss), listener);
        return settings.isEmpty()
                ? trial.run(settings(PenaltyGrid.of(data, loss)), true)
                : trial.run(withLimits(refits.modelClass().inputs().size()), false);
    }

    /** Each width with each limit, those with the fewest parameters first. */
    private List<Trial.Setting> withLimits(int inputs) {
        if (mostInputs == 0 || inputs == 0) {
            return settings;
        }
        return settings.stream()
                .flatMap(setting -> setting.width() == 0
                        ? Stream.of(setting)
                        : IntStream.rangeClosed(1, Math.min(mostInputs, inputs))
                                .mapToObj(limit -> new Trial.Setting(
                                        setting.width(), OptionalInt.of(limit), OptionalDouble.empty())))
                .sorted(Comparator.comparingInt(
                        setting -> setting.width() * (1 + setting.maxInputs().orElse(0))))
                .toList();
    }
}
