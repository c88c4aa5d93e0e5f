package dev.stepnet.codec;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Reads what an {@link Encoder} wrote. Bytes that no encoder could have written end in {@link BadCheckpointException}. */
public final class Decoder {
    private final byte[] bytes;
    private int at;

    public Decoder(byte[] bytes) {
        this.bytes = bytes;
    }

    public long whole() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            BadCheckpointException.unless(at < bytes.length && shift < Long.SIZE, "a number has no end");
            byte next = bytes[at++];
            value |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return value >>> 1 ^ -(value & 1);
            }
        }
    }

    /** A whole number from 0 to one below the limit. */
    public int below(long limit) {
        long value = whole();
        BadCheckpointException.unless(
                value >= 0 && value < limit && value <= Integer.MAX_VALUE, "a number is out of range");
        return (int) value;
    }

    public int natural() {
        return below(Long.MAX_VALUE);
    }

    /** The number of things that follow, each of which takes a byte or more. */
    public int count() {
        int count = natural();
        BadCheckpointException.unless(count <= bytes.length - at, "it ends too soon");
        return count;
    }

    public boolean flag() {
        return below(2) == 1;
    }

    public double real() {
        return Double.longBitsToDouble(Long.reverse(whole()));
    }

    public double[] reals() {
        double[] values = new double[count()];
        Arrays.setAll(values, i -> real());
        return values;
    }

    public byte[] bytes() {
        int length = count();
        at += length;
        return Arrays.copyOfRange(bytes, at - length, at);
    }

    public String text() {
        StringBuilder text = new StringBuilder();
        for (int left = count(); left > 0; left--) {
            text.append((char) below(Character.MAX_VALUE + 1));
        }
        return text.toString();
    }

    public BigInteger big() {
        byte[] digits = bytes();
        BadCheckpointException.unless(digits.length > 0, "a number has no digits");
        return new BigInteger(digits);
    }

    public BigFraction fraction() {
        BigInteger numerator = big();
        BigInteger denominator = big();
        BadCheckpointException.unless(denominator.signum() != 0, "a denominator is 0");
        return BigFraction.of(numerator, denominator);
    }

    public <T> List<T> list(Supplier<T> each) {
        List<T> values = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            values.add(each.get());
        }
        return values;
    }

    public <T> Map<String, T> map(Supplier<T> each) {
        Map<String, T> values = new LinkedHashMap<>();
        for (int left = count(); left > 0; left--) {
            values.put(text(), each.get());
        }
        return values;
    }

    public int[] naturals() {
        int[] values = new int[count()];
        Arrays.setAll(values, i -> natural());
        return values;
    }

    /** Runs something that reads from here, and returns the bytes that it passed over. */
    public byte[] passedBy(Runnable reader) {
        int from = at;
        reader.run();
        return Arrays.copyOfRange(bytes, from, at);
    }

    public <T> @Nullable T optional(Supplier<T> present) {
        return flag() ? present.get() : null;
    }
}
