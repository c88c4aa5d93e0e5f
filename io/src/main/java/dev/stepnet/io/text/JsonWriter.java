package dev.stepnet.io.text;

import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.SerializableString;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.io.CharacterEscapes;
import tools.jackson.core.io.SerializedString;

/** Writes JSON as it comes. Each object or list either stays on one line, or gives each of its items a line. */
public final class JsonWriter {
    private final JsonLayout layout = new JsonLayout();
    private final JsonGenerator generator;

    private JsonWriter(Writer out) {
        this.generator = Json.FACTORY.createGenerator(
                new ObjectWriteContext.Base() {
                    @Override
                    public PrettyPrinter getPrettyPrinter() {
                        return layout;
                    }
                },
                out);
        generator.setCharacterEscapes(new Printable());
    }

    /**
     * Writes one value, without a line end, and leaves {@code out} open.
     *
     * @throws UncheckedIOException if {@code out} fails
     */
    public static void write(Writer out, Json.Written value) {
        try {
            JsonWriter json = new JsonWriter(out);
            value.writeTo(json);
            json.generator.close();
        } catch (JacksonIOException e) {
            throw new UncheckedIOException(e.getCause());
        }
    }

    public JsonWriter startObject(boolean lineEach) {
        layout.next(lineEach);
        generator.writeStartObject();
        return this;
    }

    public JsonWriter startArray(boolean lineEach) {
        layout.next(lineEach);
        generator.writeStartArray();
        return this;
    }

    /** Ends the innermost object or list. */
    public JsonWriter end() {
        if (generator.streamWriteContext().inArray()) {
            generator.writeEndArray();
        } else {
            generator.writeEndObject();
        }
        return this;
    }

    public JsonWriter name(String key) {
        generator.writeName(key);
        return this;
    }

    /** A number that is spelled already. */
    public JsonWriter number(String plain) {
        generator.writeNumber(plain);
        return this;
    }

    /** Any of the plain values of {@link Json}. */
    public JsonWriter value(Object value) {
        write(value, true);
        return this;
    }

    private void write(Object value, boolean lineEach) {
        if (value instanceof String string) {
            generator.writeString(string);
        } else if (value instanceof Integer || value instanceof Long) {
            generator.writeNumber(((Number) value).longValue());
        } else if (value instanceof Map<?, ?> members) {
            startObject(lineEach);
            members.forEach((key, member) -> name((String) key).write(member, lineEach));
            end();
        } else if (value instanceof List<?> items) {
            startArray(lineEach);
            items.forEach(item -> write(item, lineEach));
            end();
        } else if (value instanceof Json.OneLine inline) {
            write(inline.value(), false);
        } else if (value instanceof Json.Written written) {
            written.writeTo(this);
        } else if (value instanceof BigDecimal decimal) {
            number(Decimals.plain(decimal));
        } else if (value instanceof BigInteger whole) {
            generator.writeNumber(whole);
        } else if (value instanceof Boolean truth) {
            generator.writeBoolean(truth);
        } else if (value.equals(Json.NULL)) {
            generator.writeNull();
        } else {
            // Doubles are left out on purpose: their text differs between JDKs.
            throw new IllegalArgumentException("no JSON form for " + value.getClass());
        }
    }

    /** Escapes, beyond what JSON demands, whatever is not {@link Words#printable}. */
    private static final class Printable extends CharacterEscapes {
        private static final long serialVersionUID = 1;
        private static final int DELETE = 0x7f;

        @Override
        public int[] getEscapeCodesForAscii() {
            int[] codes = standardAsciiEscapesForJSON();
            codes[DELETE] = ESCAPE_CUSTOM;
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int c) {
            return Words.isUnprintable(c) ? new SerializedString(Words.printable(Character.toString(c))) : null;
        }
    }
}
