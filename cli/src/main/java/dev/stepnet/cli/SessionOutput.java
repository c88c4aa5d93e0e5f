package dev.stepnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;

/**
 * Writes what a {@link PythonSession} tells Python, from any thread. A message is a mark, a kind, the number of its
 * command, and bytes after their length. The mark lets Python tell it from what a crashing JVM prints.
 */
final class SessionOutput {
    private static final String MARK = "\0sn";

    private final DataOutputStream out;

    /** In the order in which a command sends them. */
    enum Kind {
        /** The command has arrived whole. */
        BEGUN('b'),
        /** Standard error, before the search. */
        READING('r'),
        /** Standard error, from the search on. */
        SEARCHING('s'),
        /** Standard output, and then each attached output. */
        FILE('f'),
        /** The exit status, as one byte. */
        ENDED('e');

        private final char letter;

        Kind(char letter) {
            this.letter = letter;
        }
    }

    /** Greets Python with a line, before which the JVM and its agents may have printed others. */
    SessionOutput(OutputStream stream) throws IOException {
        this.out = new DataOutputStream(new BufferedOutputStream(stream));
        out.write("\nstepnet session\n".getBytes(UTF_8));
        out.flush();
    }

    synchronized void send(Kind kind, int command, byte[] content) {
        try {
            out.writeBytes(MARK + kind.letter);
            out.writeInt(Integer.reverseBytes(command));
            out.writeInt(Integer.reverseBytes(content.length));
            out.write(content);
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A command's standard error. */
    OutputStream errors(int command, Interrupts interrupts) {
        return new OutputStream() {
            @Override
            public void write(int one) {
                write(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                Kind kind = interrupts.isSearching() ? Kind.SEARCHING : Kind.READING;
                send(kind, command, Arrays.copyOfRange(bytes, offset, offset + length));
            }
        };
    }
}
