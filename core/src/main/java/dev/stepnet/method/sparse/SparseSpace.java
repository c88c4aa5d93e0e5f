package dev.stepnet.method.sparse;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.method.tree.SearchSpace;
import dev.stepnet.method.tree.SubsetTrees;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.TaskRunner;
import dev.stepnet.method.tree.Workspace;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Shape;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The networks of a class that limits each neuron's inputs. Its tasks are ranges of a {@link Branching}, and trees of cones. */
public final class SparseSpace implements SearchSpace {
    /** The branchings. A checkpoint holds the tag, so a branching whose choices change their meaning needs a new one. */
    enum Kind {
        SUBSETS(0),
        MATCHINGS(1),
        GATES(2),
        SUMS(3);

        final int tag;

        Kind(int tag) {
            this.tag = tag;
        }

        static Kind of(int[] layout) {
            return Arrays.stream(values())
                    .filter(kind -> layout.length > 0 && kind.tag == layout[0])
                    .findAny()
                    .orElseThrow(() -> new BadCheckpointException(
                            "was made by a later release of stepnet, which divides this search differently"));
        }
    }

    final Problem problem;
    final SubsetTrees trees;
    final Branching branching;
    private final Kind kind;

    /**
     * Prepares the search.
     *
     * @param points the rows, gathered by their inputs
     */
    public SparseSpace(Problem problem, DistinctPoints points, Roots roots, Meter meter) {
        this.problem = problem;
        trees = new SubsetTrees(problem, points, roots, meter);
        int[] saved = roots.cuts();
        kind = roots.isEmpty() ? fastest() : Kind.of(saved);
        branching = switch (kind) {
            case SUBSETS -> new SubsetBranching(problem, trees, meter);
            case MATCHINGS ->
                new MatchingBranching(
                        problem, trees, saved.length == 0 ? saved : Arrays.copyOfRange(saved, 1, saved.length), meter);
            case GATES -> new GateBranching(problem, trees, meter);
            case SUMS -> new SumBranching(problem, trees, meter);
        };
    }

    private Kind fastest() {
        Shape shape = trees.shape;
        if (shape.depth() > 1
                || !problem.hasBase()
                || problem.lawSize() > 1
                || !problem.modelClass().usesOnly(ModelClass.SPARSE_FORM)) {
            return Kind.SUBSETS;
        }
        if (shape.width(0) == 1 && problem.modelClass().maxInputs() > 1) {
            return problem.isGated() && Directions.fitInMemory(problem) ? Kind.MATCHINGS : Kind.SUBSETS;
        }
        if (problem.isGated()
                && shape.width(0) == BoxSearch.WIDTH
                && problem.modelClass().maxInputs() == 1
                && problem.modelClass().minRows() <= 1
                && Directions.fitInMemory(problem)) {
            return Kind.MATCHINGS;
        }
        if (!NeuronSets.fitInMemory(problem)) {
            return Kind.SUBSETS;
        }
        if (trees.heads.get(0).gate() != null) {
            return Kind.GATES;
        }
        return problem.loss().isQuadratic() && shape.width(0) <= SumBranching.MAX_WIDTH ? Kind.SUMS : Kind.SUBSETS;
    }

    /** The columns of all first-layer neurons together. */
    int columnCount() {
        return trees.shape.width(0) * problem.modelClass().maxInputs();
    }

    @Override
    public BigFraction unit() {
        return trees.unit();
    }

    @Override
    public Roots roots() {
        return new Roots(
                IntStream.concat(IntStream.of(kind.tag), Arrays.stream(branching.layout()))
                        .toArray(),
                trees.heads,
                unit());
    }

    @Override
    public List<Task> rootTasks() {
        return List.of(Cursor.wholeTree());
    }

    @Override
    public boolean hasRoomFor(Task task) {
        int[] steps = task.steps();
        if (steps.length > 0 && steps[0] == Cursor.RANGE) {
            return Cursor.isWellFormed(steps);
        }
        return steps.length > columnCount()
                && steps[0] == ConeTask.CONES
                && task.head() < trees.heads.size()
                && (steps.length - 1 - columnCount()) % 3 == 0
                && Arrays.stream(steps, 1, 1 + columnCount())
                        .allMatch(column -> column < problem.table().inputs().size());
    }

    @Override
    public TaskRunner runner(Cutoff cutoff, Workspace workspace) {
        return new SparseRunner(this, cutoff, workspace);
    }

    /** Columns that nobody has looked at have next to no bound. */
    @Override
    public boolean showsProgress() {
        return false;
    }

    @Override
    public void shed() {
        trees.shed();
        branching.shed();
    }
}
