package dev.stepnet.io.pieces;

import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.io.pieces.Token.Kind;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Affine;
import dev.stepnet.piecewise.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.commons.numbers.fraction.BigFraction;

/** Reads the affine expressions and the conditions of one line, by recursive descent. */
final class Expressions {
    private static final int MAX_NESTING = 100;

    /** About 1,200 digits. Without a limit, a line of products could build numbers of millions. */
    private static final int MAX_BITS = 4_000;

    private static final Map<String, BiFunction<Affine, Affine, Condition>> COMPARISONS = Map.of(
            "<", Condition::less,
            "<=", Condition::atMost,
            "=", Condition::equal,
            ">=", Condition::atLeast,
            ">", Condition::greater);

    private final Tokens tokens;
    private final Map<String, Integer> inputs;
    private int nesting;

    Expressions(Tokens tokens, Map<String, Integer> inputs) {
        this.tokens = tokens;
        this.inputs = inputs;
    }

    List<Condition> conditions() {
        List<Condition> conditions = new ArrayList<>();
        do {
            conditions.addAll(opensCondition() ? enclosed(this::conditions) : chain());
        } while (tokens.skip("and"));
        if (tokens.peek().text().equals("or")) {
            throw tokens.peek().error("there is no 'or'; write one line for each case");
        }
        return conditions;
    }

    /** Whether a parenthesis opens here that holds a comparison. */
    private boolean opensCondition() {
        int open = tokens.peek().is("(") ? 1 : 0;
        for (int ahead = 1; open > 0 && tokens.peek(ahead).kind() != Kind.END; ahead++) {
            Token token = tokens.peek(ahead);
            if (isComparison(token)) {
                return true;
            }
            open += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        }
        return false;
    }

    private static boolean isComparison(Token token) {
        return token.kind() == Kind.SIGN && COMPARISONS.containsKey(token.text());
    }

    private List<Condition> chain() {
        List<Condition> links = new ArrayList<>();
        Affine left = sum();
        while (isComparison(tokens.peek())) {
            String comparison = tokens.take().text();
            Affine right = sum();
            links.add(Objects.requireNonNull(COMPARISONS.get(comparison)).apply(left, right));
            left = right;
        }
        if (links.isEmpty()) {
            throw tokens.peek().expected("<, <=, =, >= or >");
        }
        return links;
    }

    Affine sum() {
        Affine sum = product();
        while (tokens.peek().is("+") || tokens.peek().is("-")) {
            Token sign = tokens.take();
            sum = moderate(sum.plus(sign.is("+") ? product() : product().negate()), sign);
        }
        return sum;
    }

    private Affine product() {
        Affine product = signed();
        while (tokens.peek().is("*") || tokens.peek().is("/")) {
            Token sign = tokens.take();
            Affine factor = signed();
            product = moderate(sign.is("*") ? times(product, factor, sign) : over(product, factor, sign), sign);
        }
        Token next = tokens.peek();
        if (next.is("(") || (next.kind() == Kind.NAME && inputs.containsKey(next.text()))) {
            throw next.error("an operator is missing before " + Words.quote(next.text()) + "; write a product as 2*x");
        }
        return product;
    }

    private static Affine times(Affine left, Affine right, Token sign) {
        if (!left.weights().isEmpty() && !right.weights().isEmpty()) {
            throw sign.error("a product of inputs is not affine; one factor must be a number");
        }
        return left.weights().isEmpty() ? right.times(left.bias()) : left.times(right.bias());
    }

    private static Affine over(Affine left, Affine right, Token sign) {
        if (!right.weights().isEmpty()) {
            throw sign.error("dividing by an input is not affine; the divisor must be a number");
        }
        if (right.bias().signum() == 0) {
            throw sign.error("this divides by zero");
        }
        return left.times(right.bias().reciprocal());
    }

    private Affine signed() {
        boolean negative = false;
        while (tokens.peek().is("+") || tokens.peek().is("-")) {
            negative ^= tokens.take().is("-");
        }
        Affine value = tokens.peek().is("(") ? enclosed(this::sum) : atom(tokens.take());
        return negative ? value.negate() : value;
    }

    private <T> T enclosed(Supplier<T> content) {
        Token open = tokens.take();
        if (++nesting > MAX_NESTING) {
            throw open.error("parentheses are nested beyond the limit of " + MAX_NESTING);
        }
        T value = content.get();
        tokens.require(")", "')' to close the '(' of column " + open.column());
        nesting--;
        return value;
    }

    private Affine atom(Token token) {
        if (token.kind() == Kind.NUMBER) {
            try {
                return Affine.constant(Fractions.of(Objects.requireNonNull(Decimals.parse(token.text()))));
            } catch (BadInputException e) {
                throw token.error(String.valueOf(e.getMessage()));
            }
        }
        if (token.kind() != Kind.NAME) {
            throw token.expected("a number, an input or '('");
        }
        Integer index = inputs.get(token.text());
        if (index == null) {
            throw token.error(Words.quote(token.text()) + " is not an input; the inputs are "
                    + Words.quoteAll(List.copyOf(inputs.keySet())));
        }
        return Affine.of(Map.of(index, BigFraction.ONE), BigFraction.ZERO);
    }

    private static Affine moderate(Affine value, Token sign) {
        if (isLong(value.bias()) || value.weights().values().stream().anyMatch(Expressions::isLong)) {
            throw sign.error("the result here is a number of over 1200 digits, which is beyond the limit");
        }
        return value;
    }

    private static boolean isLong(BigFraction number) {
        return Math.max(
                        number.getNumerator().bitLength(),
                        number.getDenominator().bitLength())
                > MAX_BITS;
    }
}
