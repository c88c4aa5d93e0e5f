package dev.stepnet.io.text;

import java.util.BitSet;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.PrettyPrinter;

/** The white space of all JSON that stepnet writes: two spaces for each level, and Unix line ends on every system. */
final class JsonLayout implements PrettyPrinter {
    /** The open objects and lists, by depth, whose items each have a line. */
    private final BitSet lineEach = new BitSet();

    private int depth;

    /** Says how to lay out the object or list that starts next. */
    void next(boolean lines) {
        lineEach.set(depth + 1, lines);
    }

    private void open(JsonGenerator out, char bracket) {
        out.writeRaw(bracket);
        depth++;
    }

    private void beforeItem(JsonGenerator out, boolean first) {
        if (lineEach.get(depth)) {
            out.writeRaw(first ? "\n" : ",\n");
            indent(out);
        } else if (!first) {
            out.writeRaw(", ");
        }
    }

    private void close(JsonGenerator out, char bracket, int items) {
        boolean ownLine = lineEach.get(depth) && items > 0;
        lineEach.clear(depth--);
        if (ownLine) {
            out.writeRaw('\n');
            indent(out);
        }
        out.writeRaw(bracket);
    }

    private void indent(JsonGenerator out) {
        for (int level = lineEach.previousSetBit(depth); level > 0; level = lineEach.previousSetBit(level - 1)) {
            out.writeRaw("  ");
        }
    }

    @Override
    public void writeRootValueSeparator(JsonGenerator out) {
        out.writeRaw('\n');
    }

    @Override
    public void writeStartObject(JsonGenerator out) {
        open(out, '{');
    }

    @Override
    public void beforeObjectEntries(JsonGenerator out) {
        beforeItem(out, true);
    }

    @Override
    public void writeObjectNameValueSeparator(JsonGenerator out) {
        out.writeRaw(": ");
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator out) {
        beforeItem(out, false);
    }

    @Override
    public void writeEndObject(JsonGenerator out, int entries) {
        close(out, '}', entries);
    }

    @Override
    public void writeStartArray(JsonGenerator out) {
        open(out, '[');
    }

    @Override
    public void beforeArrayValues(JsonGenerator out) {
        beforeItem(out, true);
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator out) {
        beforeItem(out, false);
    }

    @Override
    public void writeEndArray(JsonGenerator out, int values) {
        close(out, ']', values);
    }
}
