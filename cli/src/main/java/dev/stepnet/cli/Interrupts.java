package dev.stepnet.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Turns Ctrl-C into a request to stop. The JVM's only supported handler for a signal is a shutdown hook, so the hook
 * holds the JVM open until the command has printed and saved its result, and then sets the exit status itself.
 */
final class Interrupts {
    /** The JVM ignores a second Ctrl-C, so a command that never answers must not hold it for good. */
    private static final int PATIENCE_SECONDS = 60;

    private final CountDownLatch done = new CountDownLatch(1);
    private volatile boolean requested;
    private volatile boolean searching;
    private volatile String abandoned = "interrupted";
    private volatile int status;

    void install(Terminal terminal) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> onShutdown(terminal), "stepnet-interrupt"));
    }

    /** Sets what to say if the command is ended before it has a result. */
    void ifAbandoned(String message) {
        abandoned = message;
    }

    /** From here on the command polls {@link #requested} and ends with a result. */
    void searchBegins() {
        searching = true;
    }

    boolean isSearching() {
        return searching;
    }

    void request() {
        requested = true;
    }

    boolean requested() {
        return requested;
    }

    void finished(int exitStatus) {
        status = exitStatus;
        done.countDown();
    }

    private void onShutdown(Terminal terminal) {
        request();
        try {
            if (done.await(searching ? PATIENCE_SECONDS : 0, TimeUnit.SECONDS)) {
                Runtime.getRuntime().halt(status);
            }
            terminal.error(searching ? "interrupted, and the search did not stop in time" : abandoned);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
