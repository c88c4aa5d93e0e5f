package dev.stepnet.io.pieces;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.Words;

/** A word or sign of a pieces file. Lines and columns count from 1, and columns count characters. */
record Token(Kind kind, String text, int line, int column) {
    enum Kind {
        NUMBER,
        NAME,
        /** An operator or a keyword. */
        SIGN,
        END
    }

    boolean is(String sign) {
        return kind == Kind.SIGN && text.equals(sign);
    }

    BadInputException error(String message) {
        return error(line, column, message);
    }

    BadInputException expected(String what) {
        return error(
                "expected " + what + ", but found " + (kind == Kind.END ? "the end of the line" : Words.quote(text)));
    }

    static BadInputException error(int line, int column, String message) {
        return new BadInputException("line " + line + ", column " + column + ": " + message);
    }
}
