package dev.stepnet.io.pieces;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.piecewise.Pieces;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PiecesParserTest {
    private static final String SAMPLE = """
            # The first line whose condition holds gives the value.
            inputs x, y
            7           if x = 0 and y = 0
            2*x - y/3   if 0 < x <= 1.5 and x + y < 2   # a comment
            -(1e2*(x - .5))/-4 if (x > 3 and (y >= 1)) and (x + y)/2 > 4

            0           otherwise
            """;

    @Test
    void readsValuesAndConditionsExactly() {
        Pieces pieces = PiecesParser.parse(SAMPLE);
        assertEquals("7", at(pieces, "0", "0"));
        assertEquals("89/30", at(pieces, "1.5", "0.1"));
        assertEquals("0", at(pieces, "1.5", "0.5"));
        assertEquals("0", at(pieces, "0", "1"));
        assertEquals("187.5", at(pieces, "8", "1"));
        assertEquals("0", at(pieces, "7", "1"));
        assertEquals("1", at(PiecesParser.parse("inputs x, y\n1 if 0.1*x + 0.2*y = 0.3"), "1", "1"));
    }

    @Test
    void spellingsDoNotMatter() {
        assertEquals(PiecesParser.parse(SAMPLE), PiecesParser.parse("\ufeff" + SAMPLE.replace("\n", "\r\n")));
        assertEquals(
                PiecesParser.parse("inputs x\n-1 if 0 <= x and x = 2 and 3 >= x"),
                PiecesParser.parse("inputs\tx\n\u22121 if 0\u2264x==2\u00a0and 3 \u2265 \"x\""));
    }

    @Test
    void quotedNamesHoldAnything() {
        Pieces pieces = PiecesParser.parse("inputs \"bill # \"\"mm\"\"\", \"if\", größe.cm\n\"if\" otherwise");
        assertEquals(List.of("bill # \"mm\"", "if", "größe.cm"), pieces.inputs());
        assertEquals("2", at(pieces, "1", "2", "3"));
    }

    @Test
    void errorsHaveTheirPlaceAndCause() {
        refuses("# nothing\n", "line 1, column 1", "empty");
        refuses("1 if x > 0", "line 1, column 1", "inputs x, y");
        refuses("inputs x", "line 1, column 9", "no piece");
        refuses("inputs x, x", "line 1, column 11", "twice");
        refuses("inputs bill length", "line 1, column 13", "double quotes");
        refuses("inputs \"x", "line 1, column 8", "never closed");
        refuses("inputs \"gr\ufffd\ufffde\"", "line 1, column 8", "not UTF-8");
        refuses("inputs x, y\n1 if x*y > 0", "line 2, column 7", "not affine");
        refuses("inputs x\n\n1/x otherwise", "line 3, column 2", "not affine");
        refuses("inputs x\n1/(2 - 2) otherwise", "line 2, column 2", "zero");
        refuses("inputs x\n2x otherwise", "line 2, column 2", "2*x");
        refuses("inputs x\n1 if z > 0", "line 2, column 6", "'z' is not an input");
        refuses("inputs x\n1 if x", "line 2, column 7", "expected <");
        refuses("inputs x\n1 if x > 0 or x < 0", "line 2, column 12", "one line for each case");
        refuses("inputs x\n1 if x != 0", "line 2, column 8", "not equal");
        refuses("inputs x\n(1 + x otherwise", "line 2, column 8", "'(' of column 1");
        refuses("inputs x\n1 otherwise if x > 0", "line 2, column 13", "nothing after");
        refuses("inputs x\n1 if x > 0, x < 1", "line 2, column 11", "'and' or the end");
        refuses("inputs \" \"", "line 1, column 8", "an input's name");
        refuses("inputs x\n1 otherwise\n 2 if x > 0", "line 3, column 2", "never apply");
        refuses("inputs \"\ud83d\udc27\" x", "line 1, column 12", "comma");
    }

    @Test
    void hugeNumbersAndDeepNestingAreRefusedAtOnce() {
        refuses("inputs x\n1e999999999999 otherwise", "line 2, column 1", "exponent");
        refuses("inputs x\n" + "1e300*".repeat(10_000) + "x otherwise", "line 2, column 24", "limit");
        refuses("inputs x\n" + "(".repeat(50_000), "line 2, column 101", "nested");
        refuses("inputs x\n1 if " + "(".repeat(5_000) + "x > 0", "line 2, column 106", "nested");
        refuses("inputs \"" + "\"\"a".repeat(50_000), "line 1, column 8", "never closed");
        assertEquals("200", at(PiecesParser.parse("inputs x\n" + "+(x)".repeat(200) + " otherwise"), "1"));
        assertEquals("3", at(PiecesParser.parse("inputs x\n" + "-".repeat(50_000) + "x otherwise"), "3"));
    }

    @Test
    void mangledTextGivesAResultOrAPlacedError() {
        String[] scraps =
                "( ) * / - + < = > , . \" # \n \r e 0 9e99 x y if and otherwise inputs \0 \ud83d é".split(" ", -1);
        Random random = new Random(5);
        int read = 0;
        for (int trial = 0; trial < 4_000 * Integer.getInteger("soak", 1); trial++) {
            StringBuilder text = new StringBuilder(SAMPLE);
            for (int edits = random.nextInt(4); edits >= 0; edits--) {
                int at = random.nextInt(text.length());
                text.replace(
                        at, at + random.nextInt(4), scraps[random.nextInt(scraps.length)].repeat(random.nextInt(3)));
            }
            try {
                PiecesParser.parse(text.toString());
                read++;
            } catch (BadInputException e) {
                assertTrue(e.getMessage().matches("line [1-9]\\d*, column [1-9]\\d*: .+"), e.getMessage());
            }
        }
        assertTrue(read > 100, "some edits are harmless");
    }

    private static String at(Pieces pieces, String... row) {
        return Fractions.text(
                pieces.output(Arrays.stream(row).map(BigDecimal::new).toList()).orElseThrow());
    }

    private static void refuses(String text, String place, String cause) {
        String message = assertThrows(BadInputException.class, () -> PiecesParser.parse(text))
                .getMessage();
        assertTrue(message.startsWith(place + ": ") && message.contains(cause), message);
    }
}
