package dev.stepnet.io.prose;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.LogMean;
import dev.stepnet.io.model.LogOdds;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Says what a region predicts.
 *
 * <p>Six digits would turn 1000000000.1 and 1000000000.2 into one law, and a rounded slope times 1e9 is no rounding
 * error. So each coefficient keeps enough places to be right to a thousandth of the finest thing worth seeing, over the
 * whole range of its column.
 */
final class LawText {
    private static final int LEAST_DIGITS = 6;
    private static final int GUARD_PLACES = 3;

    /** Log-means that differ by less than this are one, but for the rounding of the terms that add up to them. */
    private static final double ROUNDING_OF_LOGS = 1e-11;

    private final Network network;
    private final Inputs inputs;

    /** The inputs as laws name them. */
    private final List<String> columns;

    /** The value from which laws count each input. */
    private final List<BigDecimal> origins;

    private final Map<String, TrainingRecord.Range> ranges;
    private final boolean trained;
    private final boolean logistic;

    /** A threshold on a linear law would hide its slopes, which are what a logistic fit is read for. */
    private final boolean showsLogOdds;

    /** Under Poisson loss constant laws are shown as their means, and sloping ones as they are. */
    private final boolean showsMeans;

    private final boolean showsLogMeans;

    /** The format of the laws that are constants. */
    private final Function<BigFraction, String> constants;

    private final int places;
    private final int meanDigits;

    /** A region of zeros has no best log-mean, so the digits of its mean tell only where the solver stopped. */
    private final double leastMean;

    /** The region last asked for. Neighbours differ in few neurons, so the next law is a few sums away. */
    private Known last;

    private record Known(BitSet pattern, Affine law) {}

    LawText(SavedModel model) {
        TrainingRecord training = model.training();
        this.network = model.network();
        this.inputs = new Inputs(model);
        this.last = new Known(new BitSet(), network.base());
        this.trained = training != null;
        this.ranges = training == null ? Map.of() : training.data().ranges();
        this.origins = network.inputs().stream().map(model::origin).toList();
        this.columns = IntStream.range(0, origins.size())
                .mapToObj(input -> inputs.term(input, origins.get(input)))
                .toList();
        this.logistic = model.givesProbabilities();
        boolean slopes = Stream.concat(Stream.of(network.base()), network.terms().stream())
                .anyMatch(part -> !part.weights().isEmpty());
        this.showsLogOdds = logistic && slopes;
        this.showsMeans = model.givesLogMeans() && !slopes;
        this.showsLogMeans = model.givesLogMeans() && slopes;
        List<BigFraction> biases = training == null
                ? List.of()
                : training.regions().stream()
                        .map(region -> law(region.pattern()).bias())
                        .sorted()
                        .toList();
        TrainingRecord.Range counts =
                training == null ? null : ranges.get(training.options().target());
        this.leastMean = counts == null || counts.least().signum() > 0
                ? 0
                : 1e-11
                        * (counts.greatest().signum() == 0
                                ? 1
                                : Math.min(1, counts.greatest().doubleValue()));
        this.meanDigits = showsMeans ? digitsToTellApart(biases) : LEAST_DIGITS;
        this.places = training == null || logistic || model.givesLogMeans()
                ? GUARD_PLACES
                : GUARD_PLACES - Decimals.exponent(finestDetail(training, biases));
        this.constants =
                Formulas.format(biases.stream().map(bias -> round(bias, places)).toList());
    }

    /** The least of 1, the target's range, and the steps between the regions' constants. */
    private static BigDecimal finestDetail(TrainingRecord training, List<BigFraction> constants) {
        BigDecimal finest = BigDecimal.ONE;
        TrainingRecord.Range target =
                training.data().ranges().get(training.options().target());
        if (target != null && target.greatest().compareTo(target.least()) > 0) {
            finest = finest.min(target.greatest().subtract(target.least()));
        }

        for (int i = 1; i < constants.size(); i++) {
            BigFraction step = constants.get(i).subtract(constants.get(i - 1)).abs();
            if (step.signum() > 0) {
                finest = finest.min(Fractions.round(step, MathContext.DECIMAL32));
            }
        }
        return finest;
    }

    /** A step between two log-means is the relative step between their means. */
    private static int digitsToTellApart(List<BigFraction> logs) {
        double finest = IntStream.range(1, logs.size())
                .mapToDouble(i -> logs.get(i).subtract(logs.get(i - 1)).abs().doubleValue())
                .filter(step -> step > ROUNDING_OF_LOGS)
                .min()
                .orElse(1);
        return Math.max(LEAST_DIGITS, 2 - Decimals.exponent(BigDecimal.valueOf(Math.min(1, finest))));
    }

    String title() {
        if (showsMeans || showsLogMeans) {
            return showsMeans ? "mean" : "log-mean";
        }
        return network.labels().isEmpty() ? "law" : showsLogOdds ? "log-odds" : "label";
    }

    Optional<String> note() {
        if (showsLogMeans) {
            return Optional.of("The prediction is the mean, exp(log-mean).");
        }
        return showsLogOdds
                ? Optional.of(
                        "The probability of " + Words.quote(network.labels().get(1))
                                + " is 1 / (1 + exp(-log-odds)). That label is predicted where the log-odds are above 0.")
                : Optional.empty();
    }

    Formula of(BitSet pattern) {
        Affine law = law(pattern);
        if (showsMeans) {
            return Formula.of(mean(law.bias()));
        }
        List<String> labels = network.labels().stream().map(Words::printable).toList();
        if (labels.isEmpty() || showsLogOdds) {
            return trained && law.weights().isEmpty()
                    ? Formula.of(constants.apply(round(law.bias(), places)))
                    : sum(law);
        }
        if (!law.weights().isEmpty()) {
            // The sign decides the label, which makes this a rule, and rules are exact.
            return RuleCondition.firing(inputs, law)
                    .after(labels.get(1) + " if")
                    .ending(", else " + labels.get(0));
        }
        return Formula.of(
                labels.get(law.bias().signum() > 0 ? 1 : 0) + (logistic ? " (" + confidence(law.bias()) + ")" : ""));
    }

    /** A law, or a part of one. It is exact unless it was fitted. */
    Formula sum(Affine law) {
        return Formulas.sum(trained ? shortened(law) : law, columns);
    }

    private Affine law(BitSet pattern) {
        Known from = last;
        BitSet changed = (BitSet) pattern.clone();
        changed.xor(from.pattern());
        Affine law = changed.stream()
                .mapToObj(j -> network.terms().get(j).times(BigFraction.of(pattern.get(j) ? 1 : -1)))
                .reduce(from.law(), Affine::plus);
        last = new Known((BitSet) pattern.clone(), law);
        return law;
    }

    private String mean(BigFraction log) {
        BigDecimal output = Fractions.round(log, MathContext.DECIMAL128);
        double mean = LogMean.mean(output);
        if (mean < leastMean) {
            return "about 0";
        }
        return Double.isFinite(mean)
                ? Numbers.significant(new BigDecimal(mean), meanDigits)
                : "exp(" + Numbers.significant(output, LEAST_DIGITS) + ")";
    }

    private static String confidence(BigFraction logOdds) {
        double chance = LogOdds.probability(Fractions.round(logOdds.abs(), MathContext.DECIMAL64));
        return "p = " + Numbers.significant(new BigDecimal(chance), 3);
    }

    private Affine shortened(Affine law) {
        Map<Integer, BigFraction> weights = new HashMap<>();
        law.weights().forEach((index, weight) -> {
            TrainingRecord.Range range = ranges.get(network.inputs().get(index));
            weights.put(index, range == null ? weight : round(weight, places + wholeDigits(range, origins.get(index))));
        });
        return Affine.of(weights, round(law.apply(input -> Fractions.of(origins.get(input))), places));
    }

    static int wholeDigits(TrainingRecord.Range range, BigDecimal origin) {
        return Decimals.exponent(range.least()
                        .subtract(origin)
                        .abs()
                        .max(range.greatest().subtract(origin).abs()))
                + 1;
    }

    private static BigFraction round(BigFraction value, int places) {
        int leading = Decimals.exponent(Fractions.round(value, MathContext.DECIMAL32));
        int digits = Math.max(LEAST_DIGITS, leading + 1 + places);
        return Fractions.of(Fractions.round(value, new MathContext(digits, RoundingMode.HALF_EVEN)));
    }
}
