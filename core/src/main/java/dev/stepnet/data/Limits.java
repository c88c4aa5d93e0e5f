package dev.stepnet.data;

/** The largest problems that are accepted. Later releases may raise these. */
public final class Limits {
    private Limits() {}

    public static int rows() {
        return 20_000_000;
    }

    /** The sum of a table's counts. */
    public static int totalCount() {
        return 1_000_000_000;
    }

    /** Columns that one fit reads, as inputs or regressors. */
    public static int columns() {
        return 1_000;
    }

    /** Significant digits of one number. */
    public static int digits() {
        return 100;
    }

    /** The largest absolute decimal exponent of a number's leading digit. Every double is within it. */
    public static int exponent() {
        return 324;
    }

    /** Neurons in one hidden layer of a trained network. */
    public static int width() {
        return 256;
    }

    /** Hidden layers of a trained network. */
    public static int depth() {
        return 16;
    }
}
