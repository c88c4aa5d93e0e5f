package dev.stepnet.io.text;

import dev.stepnet.data.BadInputException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/** JSON to and from plain values: maps, lists, strings, booleans, exact numbers and {@link #NULL}. */
public final class Json {
    public static final Object NULL = JsonToken.VALUE_NULL;

    private static final int MAX_DEPTH = 32;
    private static final int MAX_NUMBER_LENGTH = 1_000;
    private static final int MAX_STRING_LENGTH = 1_000_000;

    static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .disable(JsonWriteFeature.ESCAPE_FORWARD_SLASHES)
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

    /** A value that writes itself, which spares building maps for a large one. */
    public interface Written {
        void writeTo(JsonWriter json);
    }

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
        return text(new OneLine(value)).toString();
    }

    /** The value on several lines, each with a Unix line end on every system. */
    public static String indented(Object value) {
        return text(value).append('\n').toString();
    }

    private static StringWriter text(Object value) {
        StringWriter text = new StringWriter();
        JsonWriter.write(text, json -> json.value(value));
        return text;
    }
}
