package dev.stepnet.io.text;

import dev.stepnet.data.BadInputException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** JSON to and from plain values: maps, lists, strings, booleans, exact numbers and {@link #NULL}. */
public final class Json {
    public static final Object NULL = JsonToken.VALUE_NULL;

    private static final int MAX_DEPTH = 32;
    private static final int MAX_NUMBER_LENGTH = 1_000;
    private static final int MAX_STRING_LENGTH = 1_000_000;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxNumberLength(MAX_NUMBER_LENGTH)
                    .maxStringLength(MAX_STRING_LENGTH)
                    .maxNameLength(MAX_STRING_LENGTH)
                    .build())
            .build();

    /** Marks a value that {@link #indented} keeps on one line. */
    public record OneLine(Object value) {}

    private Json() {}

    public static Object parse(byte[] bytes) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), bytes)) {
            if (parser.nextToken() == null) {
                throw new BadInputException("it is empty");
            }
            Object value = read(parser);
            if (parser.nextToken() != null) {
                throw new BadInputException("there is more text after its end, at line "
                        + parser.currentLocation().getLineNr());
            }
            return value;
        } catch (StreamConstraintsException e) {
            throw new BadInputException(
                    "it is beyond the limits of " + MAX_DEPTH + " levels of nesting, " + MAX_NUMBER_LENGTH
                            + " characters in a bare number or " + MAX_STRING_LENGTH + " in a string",
                    e);
        } catch (JacksonException e) {
            String place =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw new BadInputException("its JSON is invalid or cut short" + place, e);
        }
    }

    private static Object read(JsonParser parser) {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, Object> members = new LinkedHashMap<>();
                for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                    parser.nextToken();
                    members.put(name, read(parser));
                }
                yield members;
            }
            case START_ARRAY -> {
                List<Object> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser));
                }
                yield items;
            }
            case VALUE_STRING -> parser.getString();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
                BigDecimal number = Decimals.parse(parser.getString(), MAX_NUMBER_LENGTH, MAX_NUMBER_LENGTH);
                yield number == null ? NULL : number;
            }
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> NULL;
        };
    }

    /** The value on one line, without a line end. */
    public static String line(Object value) {
        return Words.printable(text(value, Separators.Spacing.AFTER, DefaultPrettyPrinter.NopIndenter.instance()));
    }

    /** The value on several lines, each with a Unix line end on every system. */
    public static String indented(Object value) {
        return text(value, Separators.Spacing.NONE, new DefaultIndenter("  ", "\n"))
                .lines()
                .map(Words::printable)
                .collect(Collectors.joining("\n", "", "\n"));
    }

    private static String text(Object value, Separators.Spacing commas, DefaultPrettyPrinter.Indenter indenter) {
        Separators separators = Separators.createDefaultInstance()
                .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                .withObjectEntrySpacing(commas)
                .withArrayElementSpacing(commas)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        ObjectWriteContext layout = new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                return new DefaultPrettyPrinter(separators)
                        .withObjectIndenter(indenter)
                        .withArrayIndenter(indenter);
            }
        };
        StringWriter text = new StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(layout, text)) {
            write(value, generator);
        }
        return text.toString();
    }

    private static void write(Object value, JsonGenerator generator) {
        if (value instanceof Map<?, ?> members) {
            generator.writeStartObject();
            members.forEach((name, member) -> write(member, generator.writeName((String) name)));
            generator.writeEndObject();
        } else if (value instanceof List<?> items) {
            generator.writeStartArray();
            items.forEach(item -> write(item, generator));
            generator.writeEndArray();
        } else if (value instanceof OneLine inline) {
            generator.writeRawValue(line(inline.value()));
        } else if (value instanceof String string) {
            generator.writeString(string);
        } else if (value instanceof Boolean truth) {
            generator.writeBoolean(truth);
        } else if (value instanceof BigDecimal decimal) {
            generator.writeNumber(Decimals.plain(decimal));
        } else if (value instanceof Integer || value instanceof Long || value instanceof BigInteger) {
            generator.writeNumber(value.toString());
        } else if (value.equals(NULL)) {
            generator.writeNull();
        } else {
            // Doubles are left out on purpose: their text differs between JDKs.
            throw new IllegalArgumentException("no JSON form for " + value.getClass());
        }
    }
}
