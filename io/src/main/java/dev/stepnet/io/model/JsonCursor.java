package dev.stepnet.io.model;

import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** A value of a model file that knows its place, such as {@code layers[0][1].bias}, for error messages. */
record JsonCursor(String path, Object value) {
    /** Exact weights are products of a table's numbers, so they get more room than those. */
    static final int MAX_DIGITS = 10_000;

    JsonCursor get(String key) {
        return find(key).orElseThrow(() -> new BadInputException(Words.quote(child(key)) + " is missing"));
    }

    Optional<JsonCursor> find(String key) {
        return Optional.ofNullable(object().get(key))
                .filter(member -> !member.equals(Json.NULL))
                .map(member -> member(key, member));
    }

    Map<String, JsonCursor> members() {
        Map<String, JsonCursor> members = new LinkedHashMap<>();
        forEachMember((key, member) -> members.put(key, member(key, member)));
        return members;
    }

    /** The bare values, for a caller that seldom needs their places. */
    void forEachMember(BiConsumer<String, Object> action) {
        object().forEach((key, member) -> action.accept((String) key, member));
    }

    JsonCursor member(String key, Object member) {
        return new JsonCursor(child(key), member);
    }

    private Map<?, ?> object() {
        if (value instanceof Map<?, ?> map) {
            return map;
        }
        throw mustBe("an object");
    }

    private String child(String key) {
        return path.isEmpty() ? key : path + "." + key;
    }

    List<JsonCursor> items() {
        if (value instanceof List<?> list) {
            return IntStream.range(0, list.size())
                    .mapToObj(i -> new JsonCursor(path + "[" + i + "]", list.get(i)))
                    .toList();
        }
        throw mustBe("a list");
    }

    String string() {
        if (value instanceof String string) {
            return string;
        }
        throw mustBe("a string");
    }

    List<String> strings() {
        return items().stream().map(JsonCursor::string).toList();
    }

    boolean truth() {
        if (value instanceof Boolean truth) {
            return truth;
        }
        throw mustBe("true or false");
    }

    int integer(int least) {
        if (value instanceof BigDecimal number
                && number.compareTo(BigDecimal.valueOf(number.intValue())) == 0
                && number.intValue() >= least) {
            return number.intValue();
        }
        throw mustBe("a whole number from " + least + " to " + Integer.MAX_VALUE);
    }

    BigDecimal decimal() {
        return value instanceof BigDecimal number ? number : decimal(string());
    }

    BigFraction fraction() {
        if (value instanceof String text && text.contains("/")) {
            BigDecimal denominator = decimal(text.substring(text.indexOf('/') + 1));
            if (denominator.signum() == 0) {
                throw mustBe("a fraction whose denominator is not 0");
            }
            return Fractions.of(decimal(text.substring(0, text.indexOf('/')))).divide(Fractions.of(denominator));
        }
        return Fractions.of(decimal());
    }

    private BigDecimal decimal(String text) {
        BigDecimal number;
        try {
            number = Decimals.parse(text, MAX_DIGITS, MAX_DIGITS);
        } catch (BadInputException e) {
            throw new BadInputException("at " + Words.quote(path) + ", " + e.getMessage(), e);
        }
        if (number == null) {
            throw mustBe("a number, not " + Words.quote(string()));
        }
        return number;
    }

    BadInputException mustBe(String what) {
        return new BadInputException((path.isEmpty() ? "it" : Words.quote(path)) + " must be " + what);
    }
}
