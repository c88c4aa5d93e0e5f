package dev.stepnet.data;

/** Data, an option or a file that cannot be used. The message names the cause and the place, and suits an end user. */
public final class BadInputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
