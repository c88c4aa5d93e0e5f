package dev.stepnet;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.hadamard.ShiftRegister;
import dev.stepnet.hadamard.Signs;
import dev.stepnet.hadamard.VariationBounds;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An immutable Hadamard matrix, and the function that it gives: one whose variation with respect to perceptrons is
 * large, so that one hidden layer needs many neurons or large output weights to compute it.
 *
 * <p>Each factory throws {@link BadInputException} for what it cannot accept. Orders run from 2 to {@link #maxOrder()}.
 */
public final class Hadamard {
    private final Signs signs;
    private final @Nullable String polynomial;

    private Hadamard(Signs signs, @Nullable String polynomial) {
        this.signs = signs;
        this.polynomial = polynomial;
    }

    private Hadamard(ShiftRegister register) {
        this(Signs.pseudoNoise(register), register.toString());
    }

    /** The largest order, whose table has about a million rows. Later releases may raise it. */
    public static int maxOrder() {
        return 1024;
    }

    /** Sylvester's matrix, whose order is a power of two. On the cube it is the inner product function. */
    public static Hadamard sylvester(int order) {
        requirePowerOfTwo(order);
        return new Hadamard(Signs.sylvester(order), null);
    }

    /** The pseudo-noise matrix of order 2^k, from the primitive polynomial of degree k that is least in binary. */
    public static Hadamard pseudoNoise(int order) {
        requirePowerOfTwo(order);
        return new Hadamard(ShiftRegister.first(log2(order)));
    }

    /** The pseudo-noise matrix of order 2^k, from a primitive polynomial of degree k such as {@code "x^4 + x + 1"}. */
    public static Hadamard pseudoNoise(int order, String polynomial) {
        requirePowerOfTwo(order);
        return new Hadamard(ShiftRegister.of(polynomial, log2(order)));
    }

    /** A copy of a square matrix of 1 and -1, whose rows must be orthogonal. */
    public static Hadamard of(int[][] matrix) {
        requireOrder(matrix.length);
        return new Hadamard(Signs.checked(matrix), null);
    }

    private static void requireOrder(int order) {
        Checks.require(
                order >= 2 && order <= maxOrder(),
                "the order, or number of rows, must be from 2 to " + maxOrder() + ", not " + order);
    }

    private static void requirePowerOfTwo(int order) {
        requireOrder(order);
        int below = Integer.highestOneBit(order);
        Checks.require(
                order == below,
                "the order must be a power of two, such as " + below + " or " + 2 * below + ", not " + order);
    }

    /** Rounded up. */
    private static int log2(int order) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(order - 1);
    }

    public int order() {
        return signs.order();
    }

    /** 1 or -1. Rows and columns count from 0. */
    public int entry(int row, int column) {
        return signs.entry(row, Objects.checkIndex(column, order()));
    }

    /** The shift register's polynomial, for a pseudo-noise matrix. */
    public Optional<String> polynomial() {
        return Optional.ofNullable(polynomial);
    }

    /**
     * The function on the Boolean cube: {@code x1..xn} are the binary digits of an entry's row and then of its column,
     * the highest first. Where the order is no power of two, some corners are left out.
     */
    public Dataset onCube() {
        Dataset.Builder table = Dataset.builder();
        int digits = log2(order());
        for (int i = 1; i <= 2 * digits; i++) {
            int shift = 2 * digits - i;
            table.column("x" + i, column((row, column) -> (((row << digits) | column) >> shift) & 1));
        }
        return table.target(column(signs::entry)).build();
    }

    /** The function on a square grid: {@code x1} is an entry's row and {@code x2} its column. */
    public Dataset onGrid() {
        return Dataset.builder()
                .column("x1", column((row, column) -> row))
                .column("x2", column((row, column) -> column))
                .target(column(signs::entry))
                .build();
    }

    private Column column(IntBinaryOperator value) {
        Column.Builder values = Column.builder();
        for (int i = 0; i < order() * order(); i++) {
            values.add(BigDecimal.valueOf(value.applyAsInt(i / order(), i % order())));
        }
        return values.build();
    }

    /**
     * A lower bound on the variation, on the cube as on the grid, rounded down: sqrt(m) / c, with m the order and c the
     * mean of 1 / sin((2j - 1) pi / 2m) over j = 1..m.
     */
    public BigDecimal lowerBound() {
        return VariationBounds.spectral(order());
    }

    /** The weaker bound of Kůrková's Theorem 5, sqrt(m) / log2(m), rounded down. Empty at order 2, where it is false. */
    public Optional<BigDecimal> paperBound() {
        return VariationBounds.published(order());
    }
}
