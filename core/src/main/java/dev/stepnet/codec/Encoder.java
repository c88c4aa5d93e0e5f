package dev.stepnet.codec;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Writes values as bytes, exactly and alike on every JDK. {@link Decoder} reads them in the same order. */
public final class Encoder {
    private byte[] bytes = new byte[256];
    private int size;

    private void put(int value) {
        if (size == bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.addExact(size, size / 2));
        }
        bytes[size++] = (byte) value;
    }

    /** Seven bits to a byte, lowest first, after moving the sign to the lowest bit. */
    public void whole(long value) {
        long rest = value << 1 ^ value >> 63;
        for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
            put((int) rest | 0x80);
        }
        put((int) rest);
    }

    public void flag(boolean value) {
        whole(value ? 1 : 0);
    }

    /** Reversed, the bits of a round number are a small one. */
    public void real(double value) {
        whole(Long.reverse(Double.doubleToLongBits(value)));
    }

    public void reals(double[] values) {
        whole(values.length);
        for (double value : values) {
            real(value);
        }
    }

    public void bytes(byte[] values) {
        whole(values.length);
        for (byte value : values) {
            put(value);
        }
    }

    public void text(String value) {
        whole(value.length());
        value.chars().forEach(this::whole);
    }

    public void big(BigInteger value) {
        bytes(value.toByteArray());
    }

    public void fraction(BigFraction value) {
        big(value.getNumerator());
        big(value.getDenominator());
    }

    public <T> void list(Collection<T> values, Consumer<T> each) {
        whole(values.size());
        values.forEach(each);
    }

    public <T> void map(Map<String, T> values, Consumer<T> each) {
        list(values.entrySet(), entry -> {
            text(entry.getKey());
            each.accept(entry.getValue());
        });
    }

    public void naturals(int[] values) {
        whole(values.length);
        Arrays.stream(values).forEach(this::whole);
    }

    /** The bytes that something writes. */
    public static byte[] bytesOf(Consumer<Encoder> writer) {
        Encoder out = new Encoder();
        writer.accept(out);
        return out.toBytes();
    }

    public <T> void optional(@Nullable T value, Consumer<T> present) {
        flag(value != null);
        if (value != null) {
            present.accept(value);
        }
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }
}
