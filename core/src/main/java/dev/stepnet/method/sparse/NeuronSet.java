package dev.stepnet.method.sparse;

import dev.stepnet.network.Affine;
import dev.stepnet.table.RowCounts;
import dev.stepnet.work.Meter;
import org.jspecify.annotations.Nullable;

/**
 * Some neurons on the same columns, known by the rows on which all of them fire and those on which any does. Sets form
 * binary trees, which {@link NeuronSets} grows and remembers. A set without open rows is one neuron.
 */
abstract class NeuronSet {
    record Halves(NeuronSet first, NeuronSet second) {
        NeuronSet get(int which) {
            return which == 0 ? first : second;
        }
    }

    final long[] sure;
    final long[] may;
    final int open;

    /** For a classifier, the rows that every one of the neurons gets wrong if it is to fire on the second label. */
    final long[] wrong;

    /** Any thread may write this. The halves are always equal, and immutable but for this field. */
    @Nullable
    Halves remembered;

    /**
     * Makes a set.
     *
     * @param positive the rows of the second label; empty if there are no labels
     */
    NeuronSet(long[] sure, long[] may, long[] positive) {
        this.sure = sure;
        this.may = may;
        open = Bits.differing(sure, may);
        wrong = new long[positive.length];
        for (int i = 0; i < wrong.length; i++) {
            wrong[i] = (positive[i] & ~may[i]) | (~positive[i] & sure[i]);
        }
    }

    /** Only for a set with open rows. */
    abstract Halves split(Meter meter);

    /** Only for a set without open rows. */
    abstract Affine neuron(Meter meter);

    /** How much is left to decide, for choosing which set to split. It is above 0 just if a row is open. */
    double extent() {
        return open;
    }

    abstract long bytes();

    /**
     * Whether each region of the first few sets can reach the least size. A settled row stays in its region, which can only
     * gain rows that may reach it, and further neurons only divide it.
     */
    static boolean canFill(NeuronSet[] sets, int count, int rows, RowCounts counts, int minRows) {
        for (int pattern = 0; minRows > 1 && pattern < 1 << count; pattern++) {
            long occupied = 0;
            int most = 0;
            for (int word = 0; word << 6 < rows && most < minRows; word++) {
                long inside = rows - (word << 6) >= 64 ? -1 : (1L << rows) - 1;
                long reaching = inside;
                for (int j = 0; j < count; j++) {
                    boolean fires = (pattern >> j & 1) != 0;
                    inside &= fires ? sets[j].sure[word] : ~sets[j].may[word];
                    reaching &= fires ? sets[j].may[word] : ~sets[j].sure[word];
                }
                occupied |= inside;
                most += counts.inWord(word, reaching);
            }
            if (occupied != 0 && most < minRows) {
                return false;
            }
        }
        return true;
    }
}
