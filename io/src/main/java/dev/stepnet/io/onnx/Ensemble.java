package dev.stepnet.io.onnx;

import dev.stepnet.data.BadInputException;
import dev.stepnet.piecewise.Forest;
import dev.stepnet.piecewise.Forest.Tree;
import dev.stepnet.piecewise.ValueSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The trees of one operator, whichever way it encodes them. Nodes are numbered across all trees. */
final class Ensemble {
    static final int MAX_TARGETS = 2;
    private static final int MAX_DEPTH = 1_000;

    /** In the order of the codes that TreeEnsemble gives them. */
    enum Mode {
        BRANCH_LEQ,
        BRANCH_LT,
        BRANCH_GTE,
        BRANCH_GT,
        BRANCH_EQ,
        BRANCH_NEQ,
        BRANCH_MEMBER
    }

    private record Branch(int input, ValueSet values, int yes, int no) {}

    private final Tensor features;
    private final @Nullable Branch[] branches;
    private final @Nullable BigFraction[][] votes;
    private final int[] roots;

    /** Every node is a leaf without votes until it is told otherwise. */
    Ensemble(Tensor features, int nodes, int targets, int[] roots) {
        if (targets < 1 || targets > MAX_TARGETS) {
            throw new BadInputException("it has " + targets + " targets, and a network has one output");
        }
        if (features.rank() == 0 || features.span(0, features.rank() - 1) != 1) {
            throw new BadInputException("its features have the shape " + Arrays.toString(features.shape())
                    + " for one row; export the trees with the features along the last axis");
        }
        Batch.requireApart(features.batchAxis() == Batch.NONE || (features.batchAxis() == 0 && features.rank() == 2));
        this.features = Arithmetic.asReal(features);
        this.branches = new Branch[nodes];
        this.votes = new BigFraction[targets][nodes];
        this.roots = roots;
    }

    int targets() {
        return votes.length;
    }

    int size() {
        return roots.length;
    }

    int nodes() {
        return branches.length;
    }

    /** Makes a node a split. Only {@code BRANCH_MEMBER} may have other than one threshold. */
    void branch(int node, long feature, Mode mode, double[] thresholds, int yes, int no) {
        if (!(features.cell(index(feature, features.size(), "feature")) instanceof Symbol.Column column)) {
            throw new BadInputException("its feature " + feature + " is not one input, shifted and scaled;"
                    + " export the trees without the steps before them");
        }
        if (Double.isNaN(thresholds.length == 0 ? 0 : thresholds[0])) {
            throw new BadInputException("a threshold is NaN");
        }
        branches[node] = new Branch(column.input(), values(column.run(), mode, thresholds), yes, no);
    }

    private static ValueSet values(DoubleUnaryOperator run, Mode mode, double[] thresholds) {
        return switch (mode) {
            case BRANCH_LEQ -> FloatThresholds.above(run, thresholds[0]).complement();
            case BRANCH_LT -> FloatThresholds.atLeast(run, thresholds[0]).complement();
            case BRANCH_GTE -> FloatThresholds.atLeast(run, thresholds[0]);
            case BRANCH_GT -> FloatThresholds.above(run, thresholds[0]);
            case BRANCH_EQ, BRANCH_MEMBER -> FloatThresholds.among(run, thresholds, 0, thresholds.length);
            case BRANCH_NEQ -> FloatThresholds.among(run, thresholds, 0, 1).complement();
        };
    }

    void vote(int node, long target, double weight) {
        @Nullable BigFraction[] column = votes[index(target, votes.length, "target")];
        if (column[node] != null) {
            throw new BadInputException("a leaf has several votes for one target, which runtimes read in different"
                    + " ways; give it their sum");
        }
        column[node] = TensorDecoder.exact(weight);
    }

    static int index(long index, int count, String what) {
        if (index < 0 || index >= count) {
            throw new BadInputException("it names " + what + " " + index + ", but they run from 0 to " + (count - 1));
        }
        return (int) index;
    }

    static void requireSameLengths(String prefix, int... lengths) {
        if (Arrays.stream(lengths).anyMatch(length -> length != lengths[0])) {
            throw new BadInputException("its " + prefix + "* attributes are missing or differ in length");
        }
    }

    /** The trees whose leaves hold their votes, each times its target's factor. */
    List<Tree> trees(BigFraction[] factors) {
        Growth growth = new Growth(factors);
        return Arrays.stream(roots).mapToObj(root -> growth.tree(root, 0)).toList();
    }

    /** The same splits, with a vote of 1 at each leaf whose weighted votes and the bias add up to more than 0. */
    Ensemble verdicts(BigFraction[] factors, BigFraction bias) {
        Ensemble verdicts = new Ensemble(features, nodes(), 1, roots);
        System.arraycopy(branches, 0, verdicts.branches, 0, nodes());
        for (int node = 0; node < nodes(); node++) {
            verdicts.vote(node, 0, weighted(node, factors).add(bias).signum() > 0 ? 1 : 0);
        }
        return verdicts;
    }

    private BigFraction weighted(int node, BigFraction[] factors) {
        BigFraction sum = BigFraction.ZERO;
        for (int target = 0; target < votes.length; target++) {
            BigFraction vote = votes[target][node];
            if (vote != null) {
                sum = sum.add(factors[target].equals(BigFraction.ONE) ? vote : vote.multiply(factors[target]));
            }
        }
        return sum;
    }

    /** Builds each node once, since converters let several splits share a child. */
    private final class Growth {
        private final BigFraction[] factors;
        private final @Nullable Tree[] built = new Tree[branches.length];
        private final BitSet entered = new BitSet();

        Growth(BigFraction[] factors) {
            this.factors = factors;
        }

        Tree tree(int node, int depth) {
            Tree known = built[node];
            if (known != null) {
                return known;
            }
            if (entered.get(node)) {
                throw new BadInputException("a tree has a cycle: one of its nodes leads back to itself");
            }
            if (depth > MAX_DEPTH) {
                throw new BadInputException("a tree is beyond the limit of " + MAX_DEPTH + " levels");
            }
            entered.set(node);
            Branch branch = branches[node];
            Tree tree = branch == null
                    ? Tree.leaf(weighted(node, factors))
                    : split(branch, tree(branch.yes(), depth + 1), tree(branch.no(), depth + 1));
            built[node] = tree;
            return tree;
        }
    }

    /** A chain of tests on one input that all lead to the same child is one test of a set of categories. */
    private static Tree split(Branch branch, Tree yes, Tree no) {
        Forest.Split next = no.asSplit().orElse(null);
        return next != null && next.input() == branch.input() && next.inside().equals(yes)
                ? Tree.split(branch.input(), branch.values().union(next.values()), yes, next.outside())
                : Tree.split(branch.input(), branch.values(), yes, no);
    }
}
