package dev.stepnet.io.table;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.DateOrder;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.io.text.Words;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about how a table was saved. Whatever is null is worked out from the file.
 *
 * @param headerLine counted from 1
 * @param sheet a name, or else a position counted from 1
 * @param matchCase whether labels and levels that differ only in case are different
 */
public record TableFormat(
        @Nullable Character separator,
        @Nullable Character decimalMark,
        @Nullable Charset encoding,
        @Nullable Integer headerLine,
        @Nullable String sheet,
        @Nullable DateOrder dateOrder,
        boolean matchCase) {

    public TableFormat {
        if (separator != null && (Character.isLetterOrDigit(separator) || "\"\r\n\0".indexOf(separator) >= 0)) {
            throw new BadInputException(
                    OptionName.SEPARATOR + " must be comma, semicolon, tab, space or a punctuation mark, not "
                            + Words.quote(separator.toString()));
        }
        if (decimalMark != null && decimalMark != '.' && decimalMark != ',') {
            throw new BadInputException(
                    OptionName.DECIMAL + " must be point or comma, not " + Words.quote(decimalMark.toString()));
        }
        if (headerLine != null && headerLine < 1) {
            throw new BadInputException(OptionName.HEADER_LINE + " counts from 1, so it cannot be " + headerLine);
        }
    }
}
