package dev.stepnet.cli;

import dev.stepnet.BreakSelector;
import dev.stepnet.Selector;
import dev.stepnet.SizeSelector;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Limits;
import dev.stepnet.io.text.Words;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which candidates to fit, and how to choose among them. */
final class SelectOptions {
    private static final int MOST_FOLDS = 100_000;

    @Option(
            names = "--max-size",
            paramLabel = "N",
            order = 3,
            description = "Without --up-to or --penalty: the most numbers in the model. Default: 70.")
    @Nullable
    String maxSize;

    @Option(
            names = "--up-to",
            paramLabel = "K",
            order = 3,
            description = "Try one hidden layer of each width from 0 to K.")
    @Nullable
    String upTo;

    @Option(
            names = "--inputs-up-to",
            paramLabel = "K",
            order = 3,
            description = "With --up-to: try each width with each --max-inputs from 1 to K.")
    @Nullable
    String inputsUpTo;

    @Option(
            names = "--penalty",
            paramLabel = "A,B|auto",
            order = 4,
            description = "Instead of --up-to: try these penalties on a layer of free width, or search for the best.")
    @Nullable
    String penalties;

    @Option(
            names = "--break-cost",
            paramLabel = "A,B|auto",
            order = 4,
            description =
                    "With one input, instead of --up-to: find any number of breaks, at the best of these costs or at one that suits the noise.")
    @Nullable
    String breakCosts;

    @Option(
            names = "--by",
            paramLabel = "bic|cv",
            order = 40,
            description = "Choose by BIC or by cross-validation. Default: bic, unless an option needs cv.")
    @Nullable
    String by;

    @Option(names = "--folds", paramLabel = "N", order = 41, description = "Folds of the cross-validation. Default: 5.")
    @Nullable
    String folds;

    @Option(
            names = "--seed",
            paramLabel = "N",
            order = 42,
            description = "The seed that shuffles the folds. Default: 0.")
    @Nullable
    String seed;

    @Option(
            names = "--time-order",
            order = 43,
            description = "Do not shuffle: predict each run of rows from the rows above it.")
    boolean timeOrder;

    /** A shape that is checked and read for as the widest candidate would be. */
    LayerOption widest() {
        if (maxSize != null || (upTo != null && penalties != null)) {
            throw new BadInputException("select takes only one of --max-size, --up-to and --penalty");
        }
        if (inputsUpTo != null && upTo == null) {
            throw new BadInputException("--inputs-up-to needs --up-to, the greatest width; --up-to 1 gives one rule");
        }
        return upTo == null ? LayerOption.ofPenalty(1) : LayerOption.ofWidth(width());
    }

    boolean choosesBySize() {
        return upTo == null && penalties == null && inputsUpTo == null;
    }

    SizeSelector sizeSelector() {
        if (by != null && by.strip().equalsIgnoreCase("bic")) {
            throw new BadInputException("--by bic chooses a width; add --up-to K");
        }
        crossValidates();
        SizeSelector selector =
                SizeSelector.upTo(OptionValues.whole("--max-size", maxSize == null ? "70" : maxSize, 1, 1000));
        return timeOrder
                ? selector.crossValidatedInTimeOrder(foldCount())
                : selector.crossValidated(foldCount(), seedNumber());
    }

    int width() {
        return OptionValues.whole("--up-to", Objects.requireNonNull(upTo), 0, Limits.width());
    }

    /** 0 unless the number of inputs is chosen too. */
    int mostInputs() {
        return inputsUpTo == null ? 0 : OptionValues.whole("--inputs-up-to", inputsUpTo, 1, Integer.MAX_VALUE);
    }

    boolean crossValidates() {
        boolean needed = upTo == null || folds != null || seed != null || timeOrder;
        String criterion = by == null ? (needed ? "cv" : "bic") : by.strip().toLowerCase(Locale.ROOT);
        if (!criterion.equals("cv") && !criterion.equals("bic")) {
            throw new BadInputException("--by must be bic or cv, not " + Words.quote(criterion));
        }
        if (needed && criterion.equals("bic")) {
            throw new BadInputException(
                    "--penalty, --folds, --seed and --time-order belong to cross-validation; use --by cv");
        }
        if (timeOrder && seed != null) {
            throw new BadInputException("--time-order does not shuffle; leave out --seed");
        }
        return criterion.equals("cv");
    }

    boolean listsPenalties() {
        return penalties != null && grid("--penalty", penalties).length > 0;
    }

    int foldCount() {
        return OptionValues.whole("--folds", folds == null ? "5" : folds, 2, MOST_FOLDS);
    }

    int seedNumber() {
        return OptionValues.seed(seed);
    }

    Selector selector() {
        Selector selector =
                penalties == null ? Selector.widthsUpTo(width()) : Selector.penalties(grid("--penalty", penalties));
        if (inputsUpTo != null) {
            selector = selector.inputsUpTo(mostInputs());
        }
        if (!crossValidates()) {
            return selector;
        }
        return timeOrder
                ? selector.crossValidatedInTimeOrder(foldCount())
                : selector.crossValidated(foldCount(), seedNumber());
    }

    /** Without {@code --break-cost}, the form of the pieces is chosen too. */
    BreakSelector breakSelector() {
        return breakCosts == null
                ? BreakSelector.costs().alsoLinear()
                : BreakSelector.costs(grid("--break-cost", breakCosts));
    }

    private static double[] grid(String option, String text) {
        return text.strip().equalsIgnoreCase("auto")
                ? new double[0]
                : Arrays.stream(text.split(",", -1))
                        .mapToDouble(value -> LayerOption.penalty(option, value))
                        .toArray();
    }
}
