package dev.stepnet.train;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.method.MethodState;
import dev.stepnet.method.schedule.TreeSearch;
import dev.stepnet.objective.NetworkCodec;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Termination;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A saved fit. Every version begins with the same line and then its number, and ends with the CRC-32C of all before.
 *
 * @param gap the relative gap by which networks were discarded
 * @param termination {@link Termination#DEADLINE} for every run that has more to do
 * @param best the best network, before it is polished
 * @param state what the method needs to go on, if it has tasks
 */
record Checkpoint(
        ProblemFingerprint problem,
        double gap,
        Termination termination,
        NetworkWeights best,
        BigFraction lower,
        long nodes,
        @Nullable MethodState state) {
    private static final String FIRST_LINE = "stepnet checkpoint\n";
    private static final int VERSION = 2;
    private static final List<Termination> TERMINATIONS =
            List.of(Termination.DEADLINE, Termination.EXHAUSTED, Termination.TOO_LARGE);

    boolean isFinished() {
        return termination != Termination.DEADLINE;
    }

    byte[] toBytes() {
        Encoder out = new Encoder();
        out.whole(VERSION);
        problem.write(out);
        out.real(gap);
        out.whole(TERMINATIONS.indexOf(termination));
        NetworkCodec.write(out, best);
        out.fraction(lower);
        out.whole(nodes);
        out.optional(state, present -> {
            out.text(present.format());
            out.bytes(present.bytes());
        });
        return seal(out.toBytes());
    }

    static Checkpoint of(byte[] bytes) {
        Decoder in = new Decoder(unseal(bytes));
        long version = in.whole();
        if (version < 1 || version > VERSION) {
            throw new BadCheckpointException("has version " + version + ", and this release reads versions up to "
                    + VERSION + ". Continue it with a newer stepnet");
        }
        return new Checkpoint(
                version == 1 ? ProblemFingerprint.readVersion1(in) : ProblemFingerprint.read(in),
                in.real(),
                TERMINATIONS.get(in.below(TERMINATIONS.size())),
                NetworkCodec.read(in),
                in.fraction(),
                in.whole(),
                in.optional(() -> new MethodState(version == 1 ? TreeSearch.VERSION_1 : in.text(), in.bytes())));
    }

    static byte[] seal(byte[] body) {
        int end = FIRST_LINE.length() + body.length;
        byte[] bytes = new byte[end + Integer.BYTES];
        for (int i = 0; i < FIRST_LINE.length(); i++) {
            bytes[i] = (byte) FIRST_LINE.charAt(i);
        }
        System.arraycopy(body, 0, bytes, FIRST_LINE.length(), body.length);
        CRC32C sum = new CRC32C();
        sum.update(bytes, 0, end);
        for (int i = 0; i < Integer.BYTES; i++) {
            bytes[end + i] = (byte) (sum.getValue() >>> (Byte.SIZE * i));
        }
        return bytes;
    }

    static byte[] unseal(byte[] bytes) {
        for (int i = 0; i < Math.min(bytes.length, FIRST_LINE.length()); i++) {
            if (bytes[i] != FIRST_LINE.charAt(i)) {
                throw new BadCheckpointException(
                        "is some other kind of file, or its start is damaged. Use another name");
            }
        }
        int end = bytes.length - Integer.BYTES;
        BadCheckpointException.unless(
                end > FIRST_LINE.length(), bytes.length == 0 ? "it is empty" : "it ends too soon");
        byte[] body = Arrays.copyOfRange(bytes, FIRST_LINE.length(), end);
        BadCheckpointException.unless(Arrays.equals(bytes, seal(body)), "its checksum does not match");
        return body;
    }
}
