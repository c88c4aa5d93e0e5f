package dev.stepnet.io.model;

import dev.stepnet.Covariance;
import dev.stepnet.StandardErrors;
import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Json;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model's standard errors, and the intervals that come with them.
 *
 * @param degreesOfFreedom null unless the loss is squared
 * @param regions for each recorded region, the errors of its intercept and then of its slopes in the laws' columns
 * @param knots for a continuous fit, one for each break
 */
public record ErrorsRecord(
        Covariance covariance,
        BigDecimal level,
        @Nullable Integer degreesOfFreedom,
        List<List<Optional<BigDecimal>>> regions,
        List<Optional<Knot>> knots,
        TrainingRecord.@Nullable Range profile) {
    public record Knot(BigDecimal error, TrainingRecord.Range interval) {}

    /** Refuses the errors of other regions than those recorded. */
    public static ErrorsRecord of(StandardErrors errors, TrainingRecord training) {
        if (errors.regions() != training.regions().size() || errors.knots().size() < knotsOf(training)) {
            throw new BadInputException("these are not the errors of the regions that this model lists");
        }
        List<String> columns = training.options().modelClass().lawColumns();
        return new ErrorsRecord(
                errors.covariance(),
                Fractions.shortestDecimal(errors.level()),
                errors.degreesOfFreedom().isPresent()
                        ? errors.degreesOfFreedom().getAsInt()
                        : null,
                IntStream.range(0, errors.regions())
                        .mapToObj(region -> Stream.concat(
                                        Stream.of(errors.intercept(region)),
                                        columns.stream().map(column -> errors.slope(region, column)))
                                .toList())
                        .toList(),
                errors.knots().stream()
                        .limit(knotsOf(training))
                        .map(knot -> knot.map(found -> new Knot(found.error(), range(found.interval()))))
                        .toList(),
                errors.profileInterval()
                        .filter(found -> training.breaks().gaps().size() == 1)
                        .map(ErrorsRecord::range)
                        .orElse(null));
    }

    private static int knotsOf(TrainingRecord training) {
        return training.options().modelClass().isContinuous()
                ? training.breaks().gaps().size()
                : 0;
    }

    private static TrainingRecord.Range range(StandardErrors.Range range) {
        return new TrainingRecord.Range(range.lowest(), range.highest());
    }

    /** The error and interval of a break, if it is a knot that has them. */
    public Optional<Knot> knot(int index) {
        return index < knots.size() ? knots.get(index) : Optional.empty();
    }

    /** How the errors were made, with the caller's own spelling of the level. */
    public Map<String, Object> method(Function<BigDecimal, Object> number) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("kind", covariance.toString());
        json.put("level", number.apply(level));
        if (degreesOfFreedom != null) {
            json.put("degrees_of_freedom", degreesOfFreedom);
        }
        return json;
    }

    /** The key {@code errors} of a model file. Its intervals stand with the breaks. */
    Map<String, Object> json() {
        Map<String, Object> json = method(Decimals::plain);
        json.put(
                "se",
                regions.stream()
                        .map(errors -> new Json.OneLine(errors.stream()
                                .map(error -> error.<Object>map(Decimals::plain).orElse(Json.NULL))
                                .toList()))
                        .toList());
        return json;
    }

    /** Reads the errors that go with the rest of a training record. */
    static ErrorsRecord read(JsonCursor training, TrainingRecord rest) {
        JsonCursor node = training.get("errors");
        int size = 1 + rest.options().modelClass().lawColumns().size();
        List<List<Optional<BigDecimal>>> regions = node.get("se").items().stream()
                .map(errors -> errors.items().stream()
                        .map(error -> error.value().equals(Json.NULL)
                                ? Optional.<BigDecimal>empty()
                                : Optional.of(positive(error)))
                        .toList())
                .toList();
        if (regions.size() != rest.regions().size() || regions.stream().anyMatch(errors -> errors.size() != size)) {
            throw node.get("se").mustBe("a list for each region, with an entry for each coefficient");
        }
        boolean hasErrors = regions.stream().flatMap(List::stream).anyMatch(Optional::isPresent);
        List<JsonCursor> breaks = training.find("breaks").map(JsonCursor::items).orElse(List.of());
        return new ErrorsRecord(
                Covariance.parse(node.get("kind").string()),
                node.get("level").decimal(),
                node.find("degrees_of_freedom")
                        .map(degrees -> degrees.integer(hasErrors ? 1 : 0))
                        .orElse(null),
                regions,
                breaks.stream()
                        .limit(knotsOf(rest))
                        .map(gap -> gap.find("se")
                                .map(error -> new Knot(positive(error), TrainingJson.range(gap.get("wald_interval")))))
                        .toList(),
                breaks.stream()
                        .limit(1)
                        .flatMap(gap -> gap.find("profile_interval").stream())
                        .map(TrainingJson::range)
                        .findAny()
                        .orElse(null));
    }

    private static BigDecimal positive(JsonCursor node) {
        if (node.decimal().signum() <= 0) {
            throw node.mustBe("above 0");
        }
        return node.decimal();
    }
}
