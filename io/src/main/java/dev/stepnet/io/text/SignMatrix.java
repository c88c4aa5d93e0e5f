package dev.stepnet.io.text;

import dev.stepnet.Hadamard;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.file.TextInput;
import dev.stepnet.io.file.WholeFile;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads a Hadamard matrix with a row on each line, as {@code 1,-1} or {@code 1 -1} or {@code +-}. */
public final class SignMatrix {
    private static final int MAX_MEBIBYTES = 32;
    private static final Pattern WORD = Pattern.compile("[^\\s,;\"\\[\\]\\ufeff]+");
    private static final Pattern SIGNS = Pattern.compile("[+-]+");

    private SignMatrix() {}

    public static Hadamard read(Source source) {
        List<int[]> rows = new ArrayList<>();
        List<String> lines = TextInput.decode(WholeFile.read(source, MAX_MEBIBYTES, "a matrix"))
                .lines()
                .toList();
        for (int i = 0; i < lines.size(); i++) {
            int[] row = row(lines.get(i), source.name() + ", line " + (i + 1));
            if (row.length > 0) {
                rows.add(row);
            }
        }
        try {
            return Hadamard.of(rows.toArray(int[][]::new));
        } catch (BadInputException e) {
            throw new BadInputException(source.name() + ": " + e.getMessage(), e);
        }
    }

    private static int[] row(String line, String place) {
        return WORD.matcher(line.split("#", 2)[0])
                .results()
                .map(MatchResult::group)
                .flatMapToInt(word -> entries(word, place))
                .toArray();
    }

    private static IntStream entries(String word, String place) {
        if (SIGNS.matcher(word).matches()) {
            return word.chars().map(sign -> sign == '+' ? 1 : -1);
        }
        try {
            BigDecimal number = Decimals.parse(word);
            if (number != null && number.abs().compareTo(BigDecimal.ONE) == 0) {
                return IntStream.of(number.signum());
            }
        } catch (BadInputException e) {
            throw new BadInputException(place + ": " + e.getMessage(), e);
        }
        throw new BadInputException(place + ": " + Words.quote(word)
                + " is no entry; write 1 and -1, or + and -, with one row on a line and no header");
    }
}
