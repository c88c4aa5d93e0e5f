package dev.stepnet.cli;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Not API: the process behind the Python package, which ships with its own jar. It runs the command line's commands on
 * tables and models in memory, several at once, for as long as its parent lives.
 */
public final class PythonSession {
    /** Time for a stopped search to save its checkpoint. */
    private static final int PATIENCE_SECONDS = 3;

    private final SessionOutput out;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<Integer, Interrupts> running = new ConcurrentHashMap<>();

    private PythonSession(SessionOutput out) {
        this.out = out;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    public static void main(String[] args) throws IOException {
        System.setOut(System.err);
        PythonSession session = new PythonSession(new SessionOutput(new FileOutputStream(FileDescriptor.out)));
        // A fork of the parent can outlive it and hold the pipe open.
        ProcessHandle.current().parent().ifPresent(parent -> parent.onExit().thenRun(() -> session.end(0)));
        try {
            session.serve(new SessionInput(new BufferedInputStream(new FileInputStream(FileDescriptor.in))));
        } catch (EOFException parentLeft) {
            session.end(0);
        } catch (IOException | RuntimeException | Error e) {
            session.die(e);
        }
    }

    /** A request is R and a command to run, or S to stop one, each with the command's number. */
    private void serve(SessionInput in) throws IOException {
        while (true) {
            char kind = in.kind();
            int number = in.integer();
            if (kind == 'R') {
                begin(number, in.texts(), in.attachments());
            } else {
                running.getOrDefault(number, new Interrupts()).request();
            }
        }
    }

    private void begin(int number, List<String> words, Attachments attachments) {
        Interrupts interrupts = new Interrupts();
        running.put(number, interrupts);
        out.send(SessionOutput.Kind.BEGUN, number, new byte[0]);
        threads.execute(() -> {
            try {
                run(number, words, attachments, interrupts);
            } catch (RuntimeException | Error e) {
                die(e);
            } finally {
                running.remove(number);
            }
        });
    }

    private void run(int number, List<String> words, Attachments attachments, Interrupts interrupts) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Terminal terminal =
                new Terminal(InputStream.nullInputStream(), printed, out.errors(number, interrupts), attachments);
        Map<String, Supplier<Object>> commands = Main.commands(terminal, interrupts, trainer -> {});
        commands.put("copy", () -> new CopyCommand(terminal));
        commands.put("describe", () -> new DescribeCommand(terminal));
        commands.put("predict-columns", () -> new PredictColumnsCommand(terminal));
        int status = Main.run(terminal, commands, words.toArray(String[]::new));
        out.send(SessionOutput.Kind.FILE, number, printed.toByteArray());
        attachments.outputs().values().forEach(file -> out.send(SessionOutput.Kind.FILE, number, file.toByteArray()));
        out.send(SessionOutput.Kind.ENDED, number, new byte[] {(byte) status});
    }

    /** Half a message cannot be mended, and Python would wait for the rest. It reads the cause from standard error. */
    private void die(Throwable failure) {
        try {
            Main.fail(new Terminal(InputStream.nullInputStream(), System.err, System.err), failure);
        } finally {
            end(Main.INTERNAL_ERROR);
        }
    }

    private void end(int status) {
        try {
            running.values().forEach(Interrupts::request);
            threads.shutdown();
            threads.awaitTermination(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }
}
