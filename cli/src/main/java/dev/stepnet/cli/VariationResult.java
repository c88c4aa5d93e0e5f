package dev.stepnet.cli;

import dev.stepnet.Variation;
import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.FitRecorder;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** What {@code variation} prints. Bounds are rounded away from the value, so that they stay true. */
record VariationResult(Variation variation, BigDecimal maxWeight, BigDecimal seconds) {
    private static final int DIGITS = 9;
    private static final int SHORT_FRACTION = 15;
    private static final BigDecimal LIKELY = new BigDecimal("0.99");

    Map<String, Object> json() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("status", variation.isOptimal() ? "optimal" : "stopped");
        variation.stoppedBy().ifPresent(reason -> json.put("stopped_by", FitRecorder.key(reason)));
        BigDecimal upper = Decimals.of(variation.exactUpperBound(), RoundingMode.CEILING);
        BigDecimal lower = Decimals.of(variation.exactLowerBound(), RoundingMode.FLOOR);
        json.put("variation", upper);
        json.put("lower_bound", lower);
        json.put("gap", Fractions.shortestDecimal(variation.gap()));
        json.put("neurons", variation.network().terms().size());
        BigDecimal atLeast = Decimals.of(variation.correlationAtLeast(), RoundingMode.FLOOR);
        json.put("max_correlation", isCorrelationExact() ? atLeast : Json.NULL);
        json.put("max_correlation_at_least", atLeast);
        json.put("max_correlation_at_most", Decimals.of(variation.correlationAtMost(), RoundingMode.CEILING));
        json.put("correlation_bound", Decimals.of(variation.correlationBound(), RoundingMode.FLOOR));
        json.put("max_weight", maxWeight);
        json.put("least_perceptrons", variation.leastPerceptrons(maxWeight));
        json.put("points", variation.points());
        json.put("perceptrons_at_most", variation.perceptronsAtMost());
        json.put(
                "random_function",
                likelyVariation()
                        .<Object>map(reached -> {
                            Map<String, Object> random = new LinkedHashMap<>();
                            random.put("variation_at_least", reached);
                            random.put("probability_at_least", LIKELY);
                            return new Json.OneLine(random);
                        })
                        .orElse(Json.NULL));
        json.put("nodes", variation.nodes());
        json.put("seconds", seconds);
        return json;
    }

    String text() {
        BigInteger needed = variation.leastPerceptrons(maxWeight);
        return verdict() + "\n"
                + "A network of " + Words.count(variation.network().terms().size(), "neuron")
                + " equals the function on its " + Words.count(variation.points(), "point") + " at "
                + (variation.isOptimal() ? "that" : "the higher") + " cost" + fraction() + ".\n"
                + "With output weights of at most " + Numbers.text(maxWeight) + ", one hidden layer needs at least "
                + needed + (needed.equals(BigInteger.ONE) ? " perceptron" : " perceptrons") + ".\n\n"
                + correlation() + "\n"
                + "These points have at most " + perceptrons() + " different perceptrons.\n"
                + likelyVariation()
                        .map(reached -> "So a random function of mean square 1 on them has a variation of at least "
                                + Numbers.text(reached) + ", with probability at least " + LIKELY + ".\n")
                        .orElse("")
                + "Searched " + Words.count(variation.nodes(), "node") + " in " + Numbers.significant(seconds, 2)
                + " s.\n";
    }

    Optional<String> advice() {
        return variation.stoppedBy().map(reason -> switch (reason) {
            case SIZE -> "This is too large for a proof. To go further, use fewer rows or --inputs.";
            case MEMORY -> Stops.MORE_MEMORY;
            case PRECISION -> "The linear program needs more digits than doubles have; the bounds still hold.";
            default -> "To go further, let it run longer (--time-limit 1h, or none), or use fewer rows or --inputs.";
        });
    }

    private String verdict() {
        return variation.isOptimal()
                ? "The variation is " + figure(variation.exactUpperBound(), RoundingMode.HALF_EVEN)
                        + ", proved to a relative 1e-6."
                : "Stopped before a proof. The variation is "
                        + between(variation.exactLowerBound(), variation.exactUpperBound()) + ".";
    }

    private String fraction() {
        String exact = Fractions.text(variation.exactUpperBound());
        return exact.contains("/") && exact.length() <= SHORT_FRACTION ? ", which is exactly " + exact : "";
    }

    private String correlation() {
        String largest = isCorrelationExact()
                ? figure(variation.correlationAtLeast(), RoundingMode.HALF_EVEN)
                : between(variation.correlationAtLeast(), variation.correlationAtMost());
        return "The largest correlation with a perceptron is " + largest
                + ", which alone shows a variation of at least "
                + figure(variation.correlationBound(), RoundingMode.FLOOR) + ".";
    }

    private boolean isCorrelationExact() {
        return variation.correlationAtLeast().compareTo(variation.correlationAtMost()) == 0;
    }

    private String perceptrons() {
        BigDecimal count = new BigDecimal(variation.perceptronsAtMost());
        return Numbers.text(count.precision() > 20 ? count.round(new MathContext(3, RoundingMode.CEILING)) : count);
    }

    /** Corollary 1's variation, if it is above the 1 that every such function reaches. */
    private Optional<BigDecimal> likelyVariation() {
        BigDecimal reached = new BigDecimal(variation.reachedWithProbability(LIKELY.doubleValue()))
                .round(new MathContext(3, RoundingMode.FLOOR));
        return Optional.of(reached).filter(value -> value.compareTo(BigDecimal.ONE) > 0);
    }

    private static String between(BigFraction low, BigFraction high) {
        return "between " + figure(low, RoundingMode.FLOOR) + " and " + figure(high, RoundingMode.CEILING);
    }

    private static String figure(BigFraction value, RoundingMode mode) {
        return Numbers.significant(Decimals.of(value, mode), DIGITS, mode);
    }
}
