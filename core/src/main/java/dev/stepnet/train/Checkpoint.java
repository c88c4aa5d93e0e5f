package dev.stepnet.train;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.objective.NetworkWeights;
import dev.stepnet.problem.NetworkCodec;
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
 * @param search the state of an unfinished general search
 */
record Checkpoint(
        ProblemFingerprint identity,
        double gap,
        Termination termination,
        NetworkWeights best,
        BigFraction lower,
        long nodes,
        byte @Nullable [] search) {
    private static final String FIRST_LINE = "stepnet checkpoint\n";
    private static final int VERSION = 1;
    private static final List<Termination> ENDINGS =
            List.of(Termination.DEADLINE, Termination.EXHAUSTED, Termination.TOO_LARGE);

    boolean isFinished() {
        return termination != Termination.DEADLINE;
    }

    byte[] toBytes() {
        Encoder out = new Encoder();
        out.whole(VERSION);
        identity.write(out);
        out.real(gap);
        out.whole(ENDINGS.indexOf(termination));
        NetworkCodec.write(out, best);
        out.fraction(lower);
        out.whole(nodes);
        out.optional(search, out::bytes);
        return seal(out.toBytes());
    }

    static Checkpoint of(byte[] bytes) {
        Decoder in = new Decoder(unseal(bytes));
        long version = in.whole();
        if (version != VERSION) {
            throw new BadCheckpointException("has version " + version + ", and this release reads only version "
                    + VERSION + ". Continue it with a newer stepnet");
        }
        return new Checkpoint(
                ProblemFingerprint.read(in),
                in.real(),
                ENDINGS.get(in.below(ENDINGS.size())),
                NetworkCodec.read(in),
                in.fraction(),
                in.whole(),
                in.optional(in::bytes));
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
