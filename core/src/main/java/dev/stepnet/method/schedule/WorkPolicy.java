package dev.stepnet.method.schedule;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;

/**
 * Shares out work between proof and heuristic, and sizes the jobs. It reads only counted work, never a clock or the
 * number of threads, so that a run repeats exactly.
 */
final class WorkPolicy {
    private static final long LEAST_JOB = 1_000_000;
    private static final long LARGEST_TASK = 20_000_000;
    private static final long LARGEST_TRIAL = 200_000_000;

    /** A search that ends within this much work needs no trial but the first. */
    private static final long EASY = 10_000_000;

    /** Where the gap says nothing, the heuristic has had as much work as the proof at this point, and then falls behind. */
    private static final long EVEN = 50_000_000;

    private static final int MAX_WINDOW = 256;

    /** With no proof in reach, the heuristic gives up after this much work without a gain, or thrice all before. */
    private static final long PATIENCE = 60_000_000_000L;

    /** A proof that ends within this much work has no ladder beside it. */
    static final long SHORT_PROOF = 2_000_000_000;

    /** The work done for the ladder, which a checkpoint holds with it. */
    long ladderWork;

    private final long rows;
    private final boolean gapShowsProgress;
    private long proofWork;
    private long trialWork;
    private long trialWorkAtGain;

    WorkPolicy(int rows, boolean gapShowsProgress) {
        this.rows = rows;
        this.gapShowsProgress = gapShowsProgress;
    }

    long taskWork() {
        return 20 * rows + Math.max(LEAST_JOB, Math.min(LARGEST_TASK, proofWork / 64));
    }

    long trialWork() {
        return Math.max(2 * LEAST_JOB, Math.min(LARGEST_TRIAL, (trialWork + proofWork / 4) / 4));
    }

    /** The jobs under way at once. Each starts from a cutoff this many jobs old, so a short run keeps them few. */
    int window() {
        return (int) Math.min(MAX_WINDOW, 2 + Math.sqrt((double) (proofWork + trialWork) / (taskWork() / 2.0)));
    }

    /** The heuristic goes on while it keeps gaining, and otherwise gets a share that grows with the gap. */
    boolean wantsTrial(double gap, boolean provable) {
        double share = !provable
                ? 10
                : gapShowsProgress
                        ? Math.max(0.02, gap * gap * Math.min(1, proofWork / 2e9))
                        : 0.02 + Math.sqrt(EVEN / (proofWork + 1.0));
        boolean due = trialWork == 0 || proofWork >= EASY || !provable;
        return due && trialWork <= Math.max(1.5 * trialWorkAtGain, share * proofWork);
    }

    /** The ladder gets a fifth as much as the rest of a long proof, and far less where a lower cutoff saves little. */
    boolean wantsPass(long shortProof) {
        return ladderWork < (proofWork - shortProof) / (gapShowsProgress ? 5 : 20);
    }

    boolean hasProved() {
        return proofWork > 0;
    }

    boolean hasPatience() {
        return trialWork - trialWorkAtGain < Math.max(PATIENCE, 3 * trialWorkAtGain);
    }

    void proved(long work) {
        proofWork += work;
    }

    void tried(long work) {
        trialWork += work;
    }

    long total() {
        return proofWork + trialWork;
    }

    void save(Encoder out) {
        out.whole(proofWork);
        out.whole(trialWork);
        out.whole(trialWorkAtGain);
    }

    void restore(Decoder in) {
        proofWork = in.whole();
        trialWork = in.whole();
        trialWorkAtGain = in.whole();
    }

    void gained() {
        trialWorkAtGain = trialWork;
    }
}
