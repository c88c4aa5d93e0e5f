package dev.stepnet.network;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Which boxes each value of one input allows. As the value rises, each wall switches some boxes in or out. The set is
 * stored every so many switches, and the nearest stored one is corrected. So memory is proportional to the switches.
 */
final class BoxSides {
    /** Correcting a bit takes about as long as copying this many words. */
    private static final int WORDS_PER_SWITCH = 4;

    private final SortedWalls walls;

    /** The words of the whole set of boxes in which this input has any say. Bits here are counted within these. */
    private final int[] words;

    private final int[] switches;

    /** For each number of walls passed, the switches so far. */
    private final int[] switchesBefore;

    private final int spacing;
    private final long[][] stored;
    private final long[] allowed;

    /** Collects the boxes' sides on one input. */
    static final class Builder {
        private final SortedWalls walls;
        private final BitSet outsideAtFirst = new BitSet();
        private int[] places = new int[16];
        private int[] boxes = new int[16];
        private int count;

        Builder(SortedWalls walls) {
            this.walls = walls;
        }

        /** Says that the least values are outside a box. */
        void startOutside(int box) {
            outsideAtFirst.set(box);
        }

        /** Says that passing a wall enters or leaves a box. Every box that starts outside is entered somewhere. */
        void switchAt(int place, int box) {
            if (count == places.length) {
                places = Arrays.copyOf(places, 2 * count);
                boxes = Arrays.copyOf(boxes, 2 * count);
            }
            places[count] = place;
            boxes[count++] = box;
        }

        BoxSides build(int allWords) {
            return new BoxSides(this, allWords);
        }
    }

    private BoxSides(Builder from, int allWords) {
        walls = from.walls;
        BitSet touched = new BitSet();
        switchesBefore = new int[walls.size() + 1];
        for (int i = 0; i < from.count; i++) {
            touched.set(from.boxes[i] / Long.SIZE);
            switchesBefore[from.places[i] + 1]++;
        }
        if (touched.cardinality() > allWords / WORDS_PER_SWITCH) {
            touched.set(0, allWords);
        }
        words = touched.stream().toArray();
        for (int place = 0; place < walls.size(); place++) {
            switchesBefore[place + 1] += switchesBefore[place];
        }
        switches = new int[from.count];
        int[] next = switchesBefore.clone();
        for (int i = 0; i < from.count; i++) {
            switches[next[from.places[i]]++] = bit(from.boxes[i]);
        }
        allowed = new long[words.length];
        Arrays.fill(allowed, -1L);
        from.outsideAtFirst.stream().forEach(box -> flip(bit(box)));
        spacing = 1 + words.length / WORDS_PER_SWITCH;
        stored = new long[switches.length / spacing + 1][];
        for (int i = 0; i < stored.length; i++) {
            stored[i] = allowed.clone();
            apply(i * spacing, Math.min(switches.length, (i + 1) * spacing));
        }
    }

    private int bit(int box) {
        return Arrays.binarySearch(words, box / Long.SIZE) * Long.SIZE + box % Long.SIZE;
    }

    private void flip(int bit) {
        allowed[bit >>> 6] ^= 1L << bit;
    }

    private void apply(int from, int to) {
        for (int i = from; i < to; i++) {
            flip(switches[i]);
        }
    }

    /** Takes the boxes that a row's value does not allow out of a set. */
    void restrict(long[] boxes, InputRow row) {
        int count = switchesBefore[walls.passed(row)];
        int nearest = Math.min(stored.length - 1, (count + spacing / 2) / spacing);
        System.arraycopy(stored[nearest], 0, allowed, 0, allowed.length);
        apply(Math.min(count, nearest * spacing), Math.max(count, nearest * spacing));
        if (allowed.length == boxes.length) {
            for (int w = 0; w < boxes.length; w++) {
                boxes[w] &= allowed[w];
            }
        } else {
            for (int w = 0; w < allowed.length; w++) {
                boxes[words[w]] &= allowed[w];
            }
        }
    }
}
