package dev.stepnet.select;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** One recipe's held-out loss at each size, summed over the folds so far. At a size, a fold uses its widest network within it. */
public final class SizeCurve {
    /** A network's outputs and loss on the rows that its fold held out. */
    record Point(double[] outputs, int size, double loss) {}

    private final Recipe recipe;
    private final double[] losses;

    /** The points of each fold of the first split. */
    private final List<List<Point>> firstFolds = new ArrayList<>();

    private long work;
    private int folds;

    SizeCurve(Recipe recipe, int maxSize) {
        this.recipe = recipe;
        this.losses = new double[maxSize + 1];
    }

    public Recipe recipe() {
        return recipe;
    }

    void add(List<Point> path, long spent, boolean ofFirstSplit) {
        for (int size = 0; size < losses.length; size++) {
            losses[size] += within(path, size).map(Point::loss).orElse(Double.POSITIVE_INFINITY);
        }
        if (ofFirstSplit) {
            firstFolds.add(path);
        }
        work += spent;
        folds++;
    }

    private static Optional<Point> within(List<Point> path, int size) {
        return path.stream().filter(point -> point.size() <= size).reduce((narrower, wider) -> wider);
    }

    /** Infinite if some fold has no network so small. */
    double loss(int size) {
        return losses[size];
    }

    double leastLoss() {
        return Arrays.stream(losses).min().orElseThrow();
    }

    long workPerFold() {
        return work / Math.max(1, folds);
    }

    /** The held-out outputs of each fold of the first split, at a size of finite loss. */
    List<double[]> outputs(int size) {
        return firstFolds.stream()
                .map(path -> within(path, size).orElseThrow().outputs())
                .toList();
    }
}
