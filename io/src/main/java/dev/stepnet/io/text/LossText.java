package dev.stepnet.io.text;

import dev.stepnet.data.BadInputException;
import dev.stepnet.loss.Loss;

/** Reads a loss from an option or a file. */
public final class LossText {
    private LossText() {}

    /** As {@link Loss#parse}, but holds the parameter to the limits before a number is built from it. */
    public static Loss parse(String text) {
        String parameter = text.substring(text.indexOf(':') + 1).strip();
        if (text.contains(":") && Decimals.parse(parameter) == null) {
            throw new BadInputException("the loss's parameter " + Words.quote(parameter) + " is not a number");
        }
        return Loss.parse(text);
    }
}
