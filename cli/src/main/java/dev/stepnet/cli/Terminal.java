package dev.stepnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.FileErrors;
import dev.stepnet.io.file.OutputFile;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.text.Words;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The three standard streams, in UTF-8 whatever the locale, and any files that are held in memory. */
final class Terminal {
    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final Attachments attachments;
    private volatile boolean quiet;

    /** Standard output was closed early, as by {@code head}. That is no failure. */
    static final class ReaderLeft extends RuntimeException {
        private static final long serialVersionUID = 1;

        ReaderLeft(IOException cause) {
            super(cause);
        }
    }

    private interface Probe {
        void run() throws IOException;
    }

    Terminal(InputStream in, OutputStream out, OutputStream err) {
        this(in, out, err, Attachments.NONE);
    }

    Terminal(InputStream in, OutputStream out, OutputStream err, Attachments attachments) {
        this.attachments = attachments;
        this.in = in;
        this.out = out;
        this.err = new PrintStream(err, true, UTF_8);
    }

    static boolean isStandard(Path file) {
        return file.toString().equals("-");
    }

    /** Standard input can be read only once. {@code names} is such as "MODEL and DATA". */
    static void requireOneFile(String names, Path first, @Nullable Path second) {
        if (second != null && isStandardInput(first) && isStandardInput(second)) {
            throw new BadInputException(names + " cannot both be standard input; name a file for one of them");
        }
    }

    private static boolean isStandardInput(Path file) {
        return isStandard(file) || (file.equals(Path.of("/dev/stdin")) && !Files.isRegularFile(file));
    }

    Source source(Path file) {
        return isStandard(file)
                ? new Source("standard input", () -> in)
                : attachments.inputs().getOrDefault(file, Source.of(file));
    }

    /** The stream in memory that stands in for a file to be written, if there is one. */
    Optional<OutputStream> attachedOutput(Path file) {
        return Optional.ofNullable(attachments.outputs().get(file));
    }

    void setQuiet(boolean quiet) {
        this.quiet = quiet;
    }

    void print(String result) {
        write(writer -> writer.write(result));
    }

    void write(OutputFile.Content result) {
        writeBytes(OutputFile.Bytes.ofUtf8(result));
    }

    void writeBytes(OutputFile.Bytes result) {
        try {
            result.flushTo(out);
        } catch (IOException e) {
            if (out instanceof FileOutputStream descriptor && isClosedPipe(descriptor.getChannel())) {
                throw new ReaderLeft(e);
            }
            throw FileErrors.cannotWrite("standard output", e);
        }
    }

    /**
     * Java gives the cause of a failed write only in the locale's words. But a file or a full disk has a position and a
     * pipe has none, and a pipe that is only full does not fail a channel's write.
     */
    private static boolean isClosedPipe(FileChannel channel) {
        return fails(channel::position) && fails(() -> channel.write(ByteBuffer.wrap(new byte[] {'\n'})));
    }

    private static boolean fails(Probe probe) {
        try {
            probe.run();
            return false;
        } catch (IOException e) {
            return true;
        }
    }

    /** Prints finished lines on standard error. */
    void printAside(String text) {
        err.print(text);
    }

    void notice(String line) {
        if (!quiet) {
            printAside(Words.printable(line) + "\n");
        }
    }

    void error(String message) {
        printAside("stepnet: " + Words.printable(message) + "\n");
    }
}
