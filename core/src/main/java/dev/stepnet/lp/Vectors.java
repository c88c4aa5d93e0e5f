package dev.stepnet.lp;

/** Loops over dense vectors, in forms that the JIT compiler makes fast. */
public final class Vectors {
    private Vectors() {}

    /** The product of the first so many entries, in four sums that do not wait for each other. */
    public static double dot(double[] a, double[] b, int count) {
        double first = 0;
        double second = 0;
        double third = 0;
        double fourth = 0;
        int i = 0;
        for (; i + 3 < count; i += 4) {
            first += a[i] * b[i];
            second += a[i + 1] * b[i + 1];
            third += a[i + 2] * b[i + 2];
            fourth += a[i + 3] * b[i + 3];
        }
        for (; i < count; i++) {
            first += a[i] * b[i];
        }
        return (first + second) + (third + fourth);
    }

    public static double dot(double[] a, double[] b) {
        return dot(a, b, a.length);
    }

    /** Adds a multiple of a vector that is at least as long. */
    public static void add(double[] into, double factor, double[] vector) {
        if (factor != 0) {
            for (int i = 0; i < into.length; i++) {
                into[i] += factor * vector[i];
            }
        }
    }

    public static void scale(double[] vector, double factor) {
        for (int i = 0; i < vector.length; i++) {
            vector[i] *= factor;
        }
    }

    /** The largest absolute entry, or 0 if there is none. */
    public static double largest(double[] vector) {
        double largest = 0;
        for (double entry : vector) {
            largest = Math.max(largest, Math.abs(entry));
        }
        return largest;
    }

    /** The sum of the absolute entries. */
    public static double norm(double[] vector) {
        double sum = 0;
        for (double entry : vector) {
            sum += Math.abs(entry);
        }
        return sum;
    }
}
