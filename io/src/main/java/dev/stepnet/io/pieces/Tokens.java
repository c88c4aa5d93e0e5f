package dev.stepnet.io.pieces;

import dev.stepnet.io.pieces.Token.Kind;
import dev.stepnet.io.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tokens of one line, and a place among them. The last is always an end. */
final class Tokens {
    private static final Pattern TOKEN = Pattern.compile("(?<space>[\\h\\f]++|(?s:#.*+))"
            + "|(?<number>(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?+\\d++)?+)"
            + "|(?<word>[\\p{L}_][\\p{L}\\p{M}\\p{N}_.]*+)"
            + "|\"(?<quoted>(?:[^\"]++|\"\")*+)\""
            + "|[<>=]=?+|[-+*/(),\u2212\u2264\u2265]");
    private static final char UNDECODED = '\ufffd';
    private static final Set<String> KEYWORDS = Set.of("inputs", "if", "and", "otherwise");
    private static final Map<String, String> SPELLINGS =
            Map.of("==", "=", "\u2212", "-", "\u2264", "<=", "\u2265", ">=");

    private final List<Token> tokens = new ArrayList<>();
    private int place;

    Tokens(String text, int line) {
        Matcher matcher = TOKEN.matcher(text);
        int column = 1;
        int end = 1;
        for (int at = 0; at < text.length(); at = matcher.end()) {
            if (!matcher.region(at, text.length()).lookingAt()) {
                throw Token.error(line, column, stray(text.codePointAt(at)));
            }
            int next = column + text.codePointCount(at, matcher.end());
            if (matcher.start("space") < 0) {
                tokens.add(token(matcher, line, column));
                end = next;
            }
            column = next;
        }
        tokens.add(new Token(Kind.END, "", line, end));
    }

    private static Token token(Matcher match, int line, int column) {
        String text = match.group();
        if (match.start("quoted") >= 0) {
            if (text.indexOf(UNDECODED) >= 0) {
                throw Token.error(line, column, stray(UNDECODED));
            }
            return new Token(Kind.NAME, match.group("quoted").replace("\"\"", "\""), line, column);
        }
        if (match.start("number") >= 0) {
            return new Token(Kind.NUMBER, text, line, column);
        }
        return match.start("word") >= 0 && !KEYWORDS.contains(text)
                ? new Token(Kind.NAME, text, line, column)
                : new Token(Kind.SIGN, SPELLINGS.getOrDefault(text, text), line, column);
    }

    private static String stray(int character) {
        String cited = Words.quote(Character.toString(character));
        return switch (character) {
            case '"' -> "this quote is never closed";
            case '!', '\u2260' -> "there is no 'not equal'; write one line with < and one with >";
            case '&' -> "join conditions with 'and', not " + cited;
            case '|' -> "there is no 'or' and no absolute value; write one line for each case";
            case '^' -> "a power is not affine";
            case UNDECODED -> "this is not UTF-8 text; save the file as UTF-8";
            default -> cited + " has no meaning here; a name that holds it goes in double quotes";
        };
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(place + ahead, tokens.size() - 1));
    }

    Token take() {
        Token token = peek();
        place++;
        return token;
    }

    boolean skip(String sign) {
        boolean found = peek().is(sign);
        place += found ? 1 : 0;
        return found;
    }

    void require(String sign, String expected) {
        if (!skip(sign)) {
            throw peek().expected(expected);
        }
    }

    boolean atEnd() {
        return peek().kind() == Kind.END;
    }
}
