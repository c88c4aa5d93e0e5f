package dev.stepnet.io.export;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A network's output, regrouped as {@code intercept(h) + sum_i slope_i(h) * x_i}. A region's law is then added up
 * before it meets the inputs.
 *
 * @param slopes by input, for those that some law reads
 */
record OutputLowering(Affine intercept, SortedMap<Integer, Affine> slopes) {
    /** A coefficient that may cancel to less than this share of its summands is added up in whole numbers. */
    private static final double KEPT_SHARE = 1e-3;

    /** An input is centred if it lies this many times further from 0 than its range is wide. */
    private static final BigDecimal FAR = BigDecimal.valueOf(100);

    private static final int WHOLE_DIGITS = 15;

    static OutputLowering of(Network network) {
        Map<Integer, BigFraction> intercepts = new HashMap<>();
        Map<Integer, Map<Integer, BigFraction>> terms = new HashMap<>();
        network.base().weights().keySet().forEach(input -> terms.put(input, new HashMap<>()));
        for (int j = 0; j < network.terms().size(); j++) {
            Affine term = network.terms().get(j);
            intercepts.put(j, term.bias());
            for (Map.Entry<Integer, BigFraction> weight : term.weights().entrySet()) {
                terms.computeIfAbsent(weight.getKey(), input -> new HashMap<>()).put(j, weight.getValue());
            }
        }
        SortedMap<Integer, Affine> slopes = new TreeMap<>();
        terms.forEach((input, weights) ->
                slopes.put(input, Affine.of(weights, network.base().weights().getOrDefault(input, BigFraction.ZERO))));
        return new OutputLowering(Affine.of(intercepts, network.base().bias()), slopes);
    }

    /** Every number that is not 0. */
    List<BigFraction> numbers() {
        List<BigFraction> numbers = new ArrayList<>(Numerics.numbers(intercept));
        slopes.values().forEach(slope -> numbers.addAll(Numerics.numbers(slope)));
        return numbers;
    }

    /** Parts whose sum is a positive multiple of the output, each number being rounded once. */
    List<Part> partsOfSign() {
        BigFraction scale = Numerics.balance(numbers());
        List<Part> parts = new ArrayList<>();
        parts.add(new Part(DoubleAffine.of(intercept.times(scale), Numerics::round), 1, Part.ONE));
        slopes.forEach((input, slope) ->
                parts.add(new Part(DoubleAffine.of(slope.times(scale), Numerics::round), 1, factor(input, 0))));
        return parts;
    }

    /** Parts whose sum is the output, arranged against cancellation. */
    List<Part> partsOfValue(SavedModel model) {
        List<Part> parts = new ArrayList<>();
        Affine atCentre = intercept;
        for (Map.Entry<Integer, Affine> slope : slopes.entrySet()) {
            double centre = centre(model, slope.getKey());
            atCentre = atCentre.plus(slope.getValue().times(Numerics.decimal(centre)));
            parts.addAll(parts(slope.getValue(), factor(slope.getKey(), centre)));
        }
        parts.addAll(0, parts(atCentre, Part.ONE));
        return parts;
    }

    private static DoubleAffine factor(int input, double centre) {
        return new DoubleAffine(List.of(new DoubleAffine.Term(input, 1)), -centre);
    }

    /** A law in timestamps has a huge intercept that cancels. Counted from the first training row, it has none. */
    private static double centre(SavedModel model, int input) {
        TrainingRecord training = model.training();
        TrainingRecord.Range range = training == null
                ? null
                : training.data().ranges().get(model.network().inputs().get(input));
        if (range == null) {
            return 0;
        }
        BigDecimal width = range.greatest().subtract(range.least());
        double least = range.least().doubleValue();
        return range.least().abs().compareTo(width.multiply(FAR)) > 0 && Double.isFinite(least) ? least : 0;
    }

    /**
     * Levels of 1e12 and then 0.1 have the base 1e12 and the term 0.1 - 1e12, whose doubles would lose the 0.1. Such
     * numbers are split into whole multiples of one unit, which add exactly, and remainders 14 digits further down.
     */
    private static List<Part> parts(Affine coefficient, DoubleAffine factor) {
        DoubleAffine rounded = DoubleAffine.of(coefficient, Numerics::round);
        if (!Numerics.mayCancel(rounded, KEPT_SHARE)) {
            return List.of(new Part(rounded, 1, factor));
        }
        BigFraction divisor = divisor(Numerics.numbers(coefficient));
        Map<Integer, BigFraction> weights = new HashMap<>();
        coefficient.weights().forEach((j, weight) -> weights.put(j, nearestWhole(weight.multiply(divisor))));
        Affine whole = Affine.of(weights, nearestWhole(coefficient.bias().multiply(divisor)));
        Affine rest = coefficient.plus(whole.times(divisor.reciprocal().negate()));
        Part exact = new Part(DoubleAffine.of(whole, Numerics::round), divisor.doubleValue(), factor);
        return Numerics.numbers(rest).isEmpty()
                ? List.of(exact)
                : List.of(exact, new Part(DoubleAffine.of(rest, BigFraction::doubleValue), 1, factor));
    }

    /** The common denominator if that is small enough to leave no remainder, and otherwise a power of ten. */
    private static BigFraction divisor(List<BigFraction> numbers) {
        BigFraction size = Numerics.size(numbers);
        BigFraction common = BigFraction.of(Fractions.commonDenominator(numbers.toArray(BigFraction[]::new)));
        if (Fractions.max(common, size.multiply(common)).compareTo(Numerics.EXACT_TOTAL) <= 0) {
            return common;
        }
        return Numerics.powerOfTen(Math.min(Numerics.MAX_EXPONENT, WHOLE_DIGITS - 1 - Numerics.exponent(size)));
    }

    private static BigFraction nearestWhole(BigFraction value) {
        return Numerics.floor(value.add(BigFraction.of(1, 2)));
    }
}
