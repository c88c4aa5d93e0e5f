package dev.stepnet.io.pieces;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Limits;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Affine;
import dev.stepnet.piecewise.Pieces;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Reads a pieces file: a line of inputs, then a value and its condition on each line. */
public final class PiecesParser {
    private static final String FIRST_LINE = "the list of inputs, as in 'inputs x, y'";

    private PiecesParser() {}

    /**
     * Reads the whole text.
     *
     * @throws BadInputException whose message starts with the line and the column
     */
    public static Pieces parse(String text) {
        AtomicInteger number = new AtomicInteger();
        Iterator<Tokens> lines = (text.startsWith("\ufeff") ? text.substring(1) : text)
                .lines()
                .map(line -> new Tokens(line, number.incrementAndGet()))
                .filter(line -> !line.atEnd())
                .iterator();
        if (!lines.hasNext()) {
            throw Token.error(1, 1, "the file is empty; it must start with " + FIRST_LINE);
        }
        Tokens header = lines.next();
        Map<String, Integer> inputs = inputs(header);
        if (!lines.hasNext()) {
            throw header.peek().error("no piece follows the inputs; add lines such as '1 if x > 0' and '0 otherwise'");
        }
        Pieces.Builder pieces = Pieces.builder(List.copyOf(inputs.keySet()));
        while (lines.hasNext()) {
            if (addPiece(lines.next(), inputs, pieces) && lines.hasNext()) {
                throw lines.next().peek().error("this line can never apply, since 'otherwise' comes before it");
            }
        }
        return pieces.build();
    }

    private static Map<String, Integer> inputs(Tokens line) {
        line.require("inputs", FIRST_LINE);
        Map<String, Integer> inputs = new LinkedHashMap<>();
        do {
            Token name = line.take();
            if (name.kind() != Token.Kind.NAME || name.text().isBlank()) {
                throw name.expected("an input's name (in double quotes, unless it is a plain word)");
            }
            if (inputs.putIfAbsent(name.text(), inputs.size()) != null) {
                throw name.error(Words.quote(name.text()) + " is named twice");
            }
            if (inputs.size() > Limits.columns()) {
                throw name.error("there are more than the limit of " + Limits.columns() + " inputs");
            }
        } while (line.skip(","));
        requireEnd(line, "a comma (a name with spaces or signs goes in double quotes)");
        return inputs;
    }

    /** Returns whether the line is an {@code otherwise}. */
    private static boolean addPiece(Tokens line, Map<String, Integer> inputs, Pieces.Builder pieces) {
        Expressions expressions = new Expressions(line, inputs);
        Affine value = expressions.sum();
        if (line.skip("otherwise")) {
            requireEnd(line, "nothing after 'otherwise'");
            pieces.otherwise(value);
            return true;
        }
        line.require("if", "'if' or 'otherwise' after the value");
        pieces.piece(value, expressions.conditions());
        requireEnd(line, "'and' or the end of the line");
        return false;
    }

    private static void requireEnd(Tokens line, String expected) {
        if (!line.atEnd()) {
            throw line.peek().expected(expected);
        }
    }
}
