package dev.stepnet.hadamard;

import dev.stepnet.data.BadInputException;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A binary shift register whose polynomial is primitive. Under {@code x^3 + x + 1} its sequence obeys {@code a[i + 3] =
 * a[i + 1] + a[i]} modulo 2, and starts 0, 0, 1.
 */
public final class ShiftRegister {
    private static final Pattern TERM = Pattern.compile("1|[xX](?:\\^(\\d{1,9}))?");

    /** Bit j is the coefficient of x^j. */
    private final int polynomial;

    private final int degree;

    private ShiftRegister(int polynomial, int degree) {
        this.polynomial = polynomial;
        this.degree = degree;
    }

    /** The register of the primitive polynomial that is least as a binary number. Every degree has one. */
    public static ShiftRegister first(int degree) {
        ShiftRegister register = new ShiftRegister((1 << degree) + 1, degree);
        while (register.period() != register.fullPeriod()) {
            register = new ShiftRegister(register.polynomial + 2, degree);
        }
        return register;
    }

    /** Reads a polynomial such as {@code x^4 + x + 1}, and refuses it unless it is primitive and of this degree. */
    public static ShiftRegister of(String text, int degree) {
        String example = "; try " + first(degree);
        int polynomial = 0;
        for (String term : text.split("\\+", -1)) {
            int power = power(term.strip(), example);
            if (power > degree) {
                throw wrongDegree(degree, example);
            }
            if (((polynomial >> power) & 1) == 1) {
                throw new BadInputException("the polynomial has the term " + term(power) + " twice" + example);
            }
            polynomial |= 1 << power;
        }
        if ((polynomial >> degree) == 0) {
            throw wrongDegree(degree, example);
        }
        ShiftRegister register = new ShiftRegister(polynomial, degree);
        if (polynomial % 2 == 0) {
            throw new BadInputException(register + " is not primitive: it lacks the term 1" + example);
        }
        if (register.period() != register.fullPeriod()) {
            throw new BadInputException(register + " is not primitive: its sequence has period " + register.period()
                    + ", not " + register.fullPeriod() + example);
        }
        return register;
    }

    private static int power(String term, String example) {
        Matcher parts = TERM.matcher(term);
        if (!parts.matches()) {
            throw new BadInputException("a polynomial is a sum of terms such as x^4, x and 1" + example);
        }
        if (parts.group(1) != null) {
            return Integer.parseInt(parts.group(1));
        }
        return term.equals("1") ? 0 : 1;
    }

    private static BadInputException wrongDegree(int degree, String example) {
        return new BadInputException("order " + (1 << degree) + " needs a polynomial of degree " + degree + example);
    }

    /** One period of the sequence. */
    public boolean[] sequence() {
        boolean[] sequence = new boolean[fullPeriod()];
        int state = seed();
        for (int i = 0; i < sequence.length; i++) {
            sequence[i] = state % 2 == 1;
            state = next(state);
        }
        return sequence;
    }

    /**
     * The polynomial is primitive exactly if the register passes through every state but 0. The term 1 makes a step
     * invertible, so the seed does come back.
     */
    private int period() {
        int period = 1;
        for (int state = next(seed()); state != seed(); state = next(state)) {
            period++;
        }
        return period;
    }

    private int fullPeriod() {
        return (1 << degree) - 1;
    }

    private int seed() {
        return 1 << (degree - 1);
    }

    /** Bit j of the state at step i is a[i + j]. */
    private int next(int state) {
        return (state >> 1) | ((Integer.bitCount(state & polynomial) % 2) << (degree - 1));
    }

    private static String term(int power) {
        return switch (power) {
            case 0 -> "1";
            case 1 -> "x";
            default -> "x^" + power;
        };
    }

    @Override
    public String toString() {
        StringJoiner terms = new StringJoiner(" + ");
        for (int power = degree; power >= 0; power--) {
            if (((polynomial >> power) & 1) == 1) {
                terms.add(term(power));
            }
        }
        return terms.toString();
    }
}
