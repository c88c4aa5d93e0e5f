package dev.stepnet.codec;

import java.math.BigInteger;

/** A 64-bit hash of a sequence, to notice a mix-up; it is no defence against a forger. Checkpoints store its values. */
public final class Fingerprint {
    private long state;

    /** Each step is a bijection of the state (the finaliser of SplitMix64), so changing one value always shows. */
    public Fingerprint add(long value) {
        long mixed = (state ^ value) + 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ mixed >>> 30) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ mixed >>> 27) * 0x94D049BB133111EBL;
        state = mixed ^ mixed >>> 31;
        return this;
    }

    public Fingerprint add(BigInteger value) {
        add(value.bitLength());
        for (int shift = 0; shift <= value.bitLength(); shift += Long.SIZE) {
            add(value.shiftRight(shift).longValue());
        }
        return this;
    }

    public long value() {
        return state;
    }
}
