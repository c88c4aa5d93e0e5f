package dev.stepnet.io.text;

import java.util.Locale;
import java.util.function.IntSupplier;

/**
 * An option as a message names it: by its name in the library or, within {@link #asFlags}, as the command line's flag.
 * The spelling belongs to the caller's thread, as a locale might, so keep no such text in a constant.
 */
public enum OptionName {
    TARGET("target"),
    INPUTS("columns"),
    REGRESSORS("regressors"),
    CATEGORIES("categories"),
    ALL_COLUMNS("allColumns"),
    EXCLUDE("exclude"),
    BALANCE("balance"),
    WEIGHTS("weights"),
    COUNTS("counts"),
    POSITIVE("positive"),
    LOSS("loss"),
    SEPARATOR("separator"),
    DECIMAL("decimal"),
    ENCODING("encoding"),
    HEADER_LINE("headerLine"),
    SHEET("sheet"),
    DATE_ORDER("dateOrder"),
    MATCH_CASE("matchCase"),
    NAMES("names"),
    LABELS("labels");

    private static final ThreadLocal<Boolean> FLAGS = new InheritableThreadLocal<>();

    private final String inLibrary;

    OptionName(String inLibrary) {
        this.inLibrary = inLibrary;
    }

    /** Runs a command, whose messages name flags, and returns its status. */
    public static int asFlags(IntSupplier command) {
        FLAGS.set(true);
        try {
            return command.getAsInt();
        } finally {
            FLAGS.remove();
        }
    }

    private static boolean areFlags() {
        return FLAGS.get() != null;
    }

    /** With a value: {@code --date-order dmy}, or {@code the option 'dateOrder' set to dmy}. */
    public String with(String value) {
        return this + (areFlags() ? " " : " set to ") + value;
    }

    @Override
    public String toString() {
        return areFlags() ? "--" + name().toLowerCase(Locale.ROOT).replace('_', '-') : "the option '" + inLibrary + "'";
    }
}
