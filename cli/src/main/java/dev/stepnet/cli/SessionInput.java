package dev.stepnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stepnet.io.file.Frame;
import dev.stepnet.io.file.Source;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads what Python sends to a {@link PythonSession}; {@code python/src/stepnet/_wire.py} writes it. Numbers are
 * little-endian. Bytes, UTF-8 texts and lists start with their length, and a kind is one letter.
 */
final class SessionInput {
    private static final int BLOCK = 1 << 16;

    private final DataInputStream in;
    private final ByteBuffer block = ByteBuffer.allocate(BLOCK).order(ByteOrder.LITTLE_ENDIAN);

    /** Copies the values in a block to an array. */
    private interface Copy {
        void to(int offset, int count);
    }

    SessionInput(InputStream in) {
        this.in = new DataInputStream(in);
    }

    char kind() throws IOException {
        return (char) in.readUnsignedByte();
    }

    int integer() throws IOException {
        return Integer.reverseBytes(in.readInt());
    }

    private byte[] bytes() throws IOException {
        byte[] bytes = new byte[integer()];
        in.readFully(bytes);
        return bytes;
    }

    private String text() throws IOException {
        return new String(bytes(), UTF_8);
    }

    List<String> texts() throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = integer(); left > 0; left--) {
            texts.add(text());
        }
        return texts;
    }

    /** The names of the outputs, the names of the inputs, and then each input: a file or a table. */
    Attachments attachments() throws IOException {
        Map<Path, ByteArrayOutputStream> outputs = new LinkedHashMap<>();
        texts().forEach(name -> outputs.put(Path.of(name), new ByteArrayOutputStream()));
        Map<Path, Source> inputs = new HashMap<>();
        for (String name : texts()) {
            inputs.put(Path.of(name), kind() == 'F' ? file(name) : Source.of(name, frame()));
        }
        return new Attachments(inputs, outputs);
    }

    private Source file(String name) throws IOException {
        byte[] bytes = bytes();
        return new Source(name, () -> new ByteArrayInputStream(bytes));
    }

    private Frame frame() throws IOException {
        int rows = integer();
        List<String> names = texts();
        List<Frame.Values> columns = new ArrayList<>();
        while (columns.size() < names.size()) {
            columns.add(column(rows));
        }
        return new Frame(rows, names, columns);
    }

    private Frame.Values column(int rows) throws IOException {
        char kind = kind();
        return switch (kind) {
            case 'd' -> new Frame.Doubles(doubles(rows));
            case 'i' -> new Frame.WholeNumbers(longs(rows));
            case 'm' -> new Frame.Moments(longs(rows), integer());
            case 't', 'l' -> new Frame.Texts(texts(), integers(rows), kind == 'l');
            default -> throw new IOException("there is no kind of column '" + kind + "'");
        };
    }

    private double[] doubles(int size) throws IOException {
        double[] values = new double[size];
        read(size, Double.BYTES, (offset, count) -> block.asDoubleBuffer().get(values, offset, count));
        return values;
    }

    private long[] longs(int size) throws IOException {
        long[] values = new long[size];
        read(size, Long.BYTES, (offset, count) -> block.asLongBuffer().get(values, offset, count));
        return values;
    }

    private int[] integers(int size) throws IOException {
        int[] values = new int[size];
        read(size, Integer.BYTES, (offset, count) -> block.asIntBuffer().get(values, offset, count));
        return values;
    }

    private void read(int size, int width, Copy copy) throws IOException {
        for (int offset = 0; offset < size; offset += BLOCK / width) {
            int count = Math.min(BLOCK / width, size - offset);
            in.readFully(block.array(), 0, count * width);
            copy.to(offset, count);
        }
    }
}
