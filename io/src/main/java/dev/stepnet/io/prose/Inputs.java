package dev.stepnet.io.prose;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.Coding;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TimeScale;
import dev.stepnet.io.text.Dates;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.PeriodSpelling;
import dev.stepnet.network.Affine;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** A model's inputs as rules and laws name them, in the terms of the user's table. */
final class Inputs {
    private final List<String> names;
    private final Codings codings;
    private final List<Optional<Codings.Indicator>> indicators;
    private final List<String> terms;
    private final List<Affine> firstLayer;
    private final Map<Integer, Function<BigFraction, String>> formats = new HashMap<>();

    Inputs(SavedModel model) {
        this.names = model.network().inputs();
        this.codings = model.codings();
        this.firstLayer = model.network().layers().stream().findFirst().orElse(List.of());
        this.indicators = names.stream().map(codings::indicator).toList();
        this.terms = IntStream.range(0, names.size())
                .mapToObj(input -> term(input, BigDecimal.ZERO))
                .toList();
    }

    /** Each input as a number in a formula: {@code x}, {@code [site is north]} or {@code days(date - 1970-01-01)}. */
    List<String> terms() {
        return terms;
    }

    /** As in {@link #terms}, with a date counted from the start of another day. */
    String term(int input, BigDecimal origin) {
        return indicator(input)
                .map(indicator -> "[" + Formulas.name(indicator.column()) + " is " + level(indicator.level()) + "]")
                .or(() -> missingIndicator(input).map(column -> "[" + Formulas.name(column) + " is missing]"))
                .or(() -> time(input)
                        .map(scale -> scale.unit() + "(" + name(input) + " - " + start(input, scale, origin) + ")"))
                .orElseGet(() -> name(input));
    }

    /** What a slope multiplies, where the column's name stands beside it. */
    String amount(int input, BigDecimal origin) {
        return time(input)
                .map(scale -> "the " + scale.unit() + " since " + start(input, scale, origin))
                .orElse("the value");
    }

    private String start(int input, TimeScale scale, BigDecimal origin) {
        return periods(input).isPresent()
                ? codings.spelling(names.get(input), origin)
                : Dates.day(scale.seconds(origin));
    }

    Optional<PeriodSpelling> periods(int input) {
        return codings.periods(names.get(input));
    }

    /** One format for all thresholds on an input, since they stand below each other in a table. */
    Function<BigFraction, String> thresholds(int input) {
        return formats.computeIfAbsent(
                input,
                absent -> Formulas.format(firstLayer.stream()
                        .filter(neuron ->
                                neuron.weights().size() == 1 && neuron.weights().containsKey(input))
                        .map(Formulas::threshold)
                        .toList()));
    }

    static String level(String level) {
        return Decimals.isNumber(level) ? level : Formulas.name(level);
    }

    String name(int input) {
        return Formulas.name(names.get(input));
    }

    Optional<TimeScale> time(int input) {
        return codings.time(names.get(input));
    }

    Optional<Codings.Indicator> indicator(int input) {
        return indicators.get(input);
    }

    /** The column of which an input says whether it is missing. */
    Optional<String> missingIndicator(int input) {
        return codings.missingIndicator(names.get(input));
    }

    String column(int input) {
        return codings.ofInput(names.get(input)).column();
    }

    /** An input's value where its column is missing, if some training rows were. */
    Optional<BigFraction> inGaps(int input) {
        return codings.fill(column(input))
                .filter(Coding.Fill::indicated)
                .flatMap(fill -> codings.whenMissing(names.get(input)))
                .map(Fractions::of);
    }

    List<String> levels(String column) {
        return codings.levels(column);
    }

    /** The column of categories whose indicators are all that a neuron reads, if there is one. */
    Optional<String> category(Affine neuron) {
        List<Optional<String>> columns = neuron.weights().keySet().stream()
                .map(input -> indicator(input).map(Codings.Indicator::column))
                .distinct()
                .toList();
        return columns.size() == 1 ? columns.get(0) : Optional.empty();
    }

    /** Whether a neuron reads at most one column of the table. */
    boolean isSimple(Affine neuron) {
        return neuron.weights().size() <= 1 || category(neuron).isPresent();
    }
}
