package dev.stepnet.piecewise;

import dev.stepnet.data.BadInputException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** An immutable sum of decision trees and a constant: one tree, a random forest or a boosted ensemble. */
public final class Forest {
    private static final String NO_SUCH_INPUT = "a split reads an input that does not exist";

    private final List<String> inputs;
    private final List<Tree> trees;
    private final BigFraction base;
    private final List<String> labels;

    private Forest(List<String> inputs, List<Tree> trees, BigFraction base, List<String> labels) {
        this.inputs = Parts.inputs(inputs);
        this.trees = List.copyOf(trees);
        this.base = base;
        this.labels = Parts.labels(labels);
    }

    /**
     * Assembles a forest whose splits index {@code inputs}.
     *
     * @param labels a classifier's two labels, the second being predicted where the sum is above 0; or none
     * @throws BadInputException if the parts do not fit together
     */
    public static Forest of(List<String> inputs, List<Tree> trees, BigFraction base, List<String> labels) {
        Parts.require(trees.stream().allMatch(tree -> tree.lastInput < inputs.size()), NO_SUCH_INPUT);
        return new Forest(inputs, trees, base, labels);
    }

    public List<String> inputs() {
        return inputs;
    }

    public List<Tree> trees() {
        return trees;
    }

    public BigFraction base() {
        return base;
    }

    public List<String> labels() {
        return labels;
    }

    /** The splits and leaves of all trees. A shared subtree counts each time that it is used. */
    public long nodes() {
        return trees.stream().mapToLong(tree -> tree.nodes).sum();
    }

    /** A leaf, or a split on one input. */
    public static final class Tree {
        private static final int MAX_DEPTH = 1_000;
        private static final int MAX_NODES = 100_000_000;

        private final BigFraction value;
        private final @Nullable Split split;
        private final int depth;
        private final int nodes;
        private final int lastInput;

        private Tree(BigFraction value, @Nullable Split split, int depth, int nodes, int lastInput) {
            this.value = value;
            this.split = split;
            this.depth = depth;
            this.nodes = nodes;
            this.lastInput = lastInput;
        }

        public static Tree leaf(BigFraction value) {
            return new Tree(value, null, 0, 1, -1);
        }

        /**
         * The tree that is {@code inside} where the input's value is among {@code values}, and {@code outside}
         * elsewhere.
         *
         * @throws BadInputException beyond 1,000 levels or 100 million nodes
         */
        public static Tree split(int input, ValueSet values, Tree inside, Tree outside) {
            Parts.require(input >= 0, NO_SUCH_INPUT);
            int depth = 1 + Math.max(inside.depth, outside.depth);
            int nodes = 1 + inside.nodes + outside.nodes;
            Parts.require(
                    depth <= MAX_DEPTH && nodes <= MAX_NODES,
                    "a tree is beyond the limits of " + MAX_DEPTH + " levels or " + MAX_NODES + " nodes");
            int lastInput = Math.max(input, Math.max(inside.lastInput, outside.lastInput));
            return new Tree(BigFraction.ZERO, new Split(input, values, inside, outside), depth, nodes, lastInput);
        }

        /** Empty for a leaf. */
        public Optional<Split> asSplit() {
            return Optional.ofNullable(split);
        }

        /** A leaf's value, and 0 for a split. */
        public BigFraction value() {
            return value;
        }
    }

    /** The parts of {@link Tree#split}. */
    public static final class Split {
        private final int input;
        private final ValueSet values;
        private final Tree inside;
        private final Tree outside;

        private Split(int input, ValueSet values, Tree inside, Tree outside) {
            this.input = input;
            this.values = values;
            this.inside = inside;
            this.outside = outside;
        }

        public int input() {
            return input;
        }

        public ValueSet values() {
            return values;
        }

        public Tree inside() {
            return inside;
        }

        public Tree outside() {
            return outside;
        }
    }
}
