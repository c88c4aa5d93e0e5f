package dev.stepnet.method.neuron;

/** Codes the statement that a neuron gets a point right, or that it gets it wrong. */
public final class Literal {
    private Literal() {}

    public static int right(int point) {
        return point << 1;
    }

    public static int wrong(int point) {
        return point << 1 | 1;
    }

    public static int point(int literal) {
        return literal >>> 1;
    }

    public static boolean isWrong(int literal) {
        return (literal & 1) != 0;
    }
}
