package dev.stepnet.select;

import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.lp.Vectors;
import dev.stepnet.method.stepwise.StepSum;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import dev.stepnet.work.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cross-validates recipes within a budget of counted work, so that the outcome depends on neither the clock nor the threads.
 *
 * <p>One fold shows what each recipe costs. Each form then keeps as many of its best ridges as the budget allows. Work
 * that is left goes into further splits of the rows, which steady the choice on a small table. All curves that are kept
 * cover the same folds.
 */
public final class SizeValidation {
    private static final int MOST_SPLITS = 3;

    /** More rows hardly change the choice among models of under a hundred numbers. */
    private static final int MOST_ROWS = 25_000;

    /** Rows times size. A curve keeps the held-out outputs of each of its networks. */
    private static final int MOST_OUTPUTS = 3_000_000;

    private static final int FEWEST_ROWS = 500;

    /** About the work of one path, for each row and each number of its size: so much, and so much more for each input. */
    private static final int PATH_WORK = 500;

    private static final int PATH_WORK_PER_INPUT = 4;

    /** Folds in memory at once. */
    private static final int BATCH = 5;

    private record Fold(SizePaths training, FloatRows heldOut, int heldOutCount) {}

    private record Run(List<SizeCurve.Point> path, long work) {}

    private final SizeTask task;
    private final Workers workers;
    private final IntConsumer listener;
    private final long budget;
    private final Folds first;
    private final IntFunction<Folds> splits;
    private final boolean shuffled;

    /** The folds of the first split that are done, in the order of the curves' networks. */
    private final List<Integer> firstFolds = new ArrayList<>();

    private int heldOutRows;
    private double firstWeight;
    private List<SizeCurve> curves;
    private long spent;
    private long preparation;
    private int folds;
    private double heldOutWeight;
    private boolean stopped;

    /**
     * Splits the rows.
     *
     * @param seed null for folds in time order
     * @param listener hears the number of folds that are done, now and then
     */
    public SizeValidation(
            SizeTask task, int count, @Nullable Long seed, long budget, Workers workers, IntConsumer listener) {
        this.task = task;
        this.budget = budget;
        this.workers = workers;
        this.listener = listener;
        // The more rows there are, the less the ridge matters, so ridges are given up before rows are.
        int ridges = Recipe.MOST_RIDGES;
        while (ridges > 1 && affordableRows(ridges) < task.data().rows()) {
            ridges--;
        }
        this.curves = task.recipes(ridges).stream()
                .map(recipe -> new SizeCurve(recipe, task.maxSize()))
                .toList();
        this.shuffled = seed != null;
        Loss loss = task.asked().loss();
        Dataset rows = RowSample.of(
                task.data(), Math.max(affordableRows(ridges), count + 1), loss, shuffled, seed == null ? 0 : seed);
        this.splits = number -> seed == null
                ? Folds.inTimeOrder(rows, loss, count)
                : Folds.shuffled(rows, loss, count, seed + ((long) number << 32));
        this.first = splits.apply(0);
    }

    public void run() {
        int count = first.count();
        try {
            // In time order the last fold has the most rows, and so is the likest to the whole.
            add(first, count - 1, count, true);
            for (int end = count - 1; end > 0; ) {
                keepAffordable(end, Integer.MAX_VALUE);
                int batch = (int) Math.min(Math.min(BATCH, end), affordableFolds());
                if (batch <= 0) {
                    return;
                }
                add(first, end - batch, end, true);
                end -= batch;
            }
            for (int number = 1; shuffled && number < MOST_SPLITS && keepAffordable(count, 2); number++) {
                Folds split = splits.apply(number);
                for (int from = 0; from < count; from += BATCH) {
                    add(split, from, Math.min(count, from + BATCH), false);
                }
            }
        } catch (Stopped e) {
            stopped = true;
        }
    }

    /** So many that the first fold takes under half of the budget or, with one ridge, most of it. */
    private int affordableRows(int ridges) {
        double perRow = (double) task.recipes(ridges).size()
                * task.maxSize()
                * (PATH_WORK + PATH_WORK_PER_INPUT * task.asked().inputs().size());
        int most = Math.min(MOST_ROWS, MOST_OUTPUTS / task.maxSize());
        return (int) Math.max(FEWEST_ROWS, Math.min(most, (ridges == 1 ? 1 : 0.5) * budget / perRow));
    }

    private long affordableFolds() {
        return (budget - spent)
                / (1
                        + preparation / folds
                        + curves.stream().mapToLong(SizeCurve::workPerFold).sum());
    }

    /** Keeps at most so many ridges of each form, and fewer if that makes these folds affordable. Returns whether they are. */
    private boolean keepAffordable(int wanted, int ridges) {
        for (int kept = Math.min(ridges, curves.size()); kept > 0; kept--) {
            int most = kept;
            curves = curves.stream().filter(curve -> rank(curve) < most).toList();
            if (affordableFolds() >= wanted) {
                return true;
            }
        }
        return false;
    }

    /** A curve's place among those of its form, from 0. */
    private int rank(SizeCurve curve) {
        return curves.stream()
                .filter(other -> other.recipe().hasFormOf(curve.recipe()))
                .sorted(Comparator.comparingDouble(SizeCurve::leastLoss))
                .toList()
                .indexOf(curve);
    }

    /** Scores every curve on some folds. A stop leaves the curves as they were. */
    private void add(Folds split, int from, int to, boolean ofFirstSplit) {
        Fold[] batch = new Fold[to - from];
        Runnable tick = () -> listener.accept(folds);
        long prepared = workers.forEach(
                batch.length,
                meter -> i -> {
                    Dataset heldOut = split.heldOut(from + i);
                    batch[i] = new Fold(
                            new SizePaths(task, split.training(from + i), meter),
                            new FloatRows(heldOut),
                            heldOut.totalCount());
                    batch[i].training().prepare(meter);
                },
                tick);
        Run[] runs = new Run[batch.length * curves.size()];
        long limit = Math.max(2 * (budget / Math.max(4, curves.size())), 200_000_000);
        // The costly recipes come last, and are started first.
        workers.forEach(
                runs.length,
                meter -> job -> {
                    int i = runs.length - 1 - job;
                    runs[i] = score(
                            curves.get(i / batch.length).recipe(), batch[i % batch.length], meter.limitedTo(limit));
                    meter.poll();
                },
                tick);
        for (int i = 0; i < runs.length; i++) {
            curves.get(i / batch.length).add(runs[i].path(), runs[i].work(), ofFirstSplit);
            spent += runs[i].work();
        }
        for (int i = 0; i < batch.length; i++) {
            double weight = Vectors.norm(batch[i].heldOut().weights());
            heldOutWeight += weight;
            if (ofFirstSplit) {
                firstFolds.add(from + i);
                firstWeight += weight;
                heldOutRows += batch[i].heldOutCount();
            }
        }
        preparation += prepared;
        spent += prepared;
        folds += batch.length;
        tick.run();
    }

    private Run score(Recipe recipe, Fold fold, Meter meter) {
        FloatRows rows = fold.heldOut();
        List<SizeCurve.Point> points = new ArrayList<>();
        long scoring = 0;
        for (StepSum step : fold.training().path(recipe, meter)) {
            double[] outputs = step.outputs(rows.rows(), rows::column);
            points.add(new SizeCurve.Point(
                    outputs, step.size(), rows.loss(outputs, task.asked().loss())));
            scoring += rows.rows() * (60L + 3L * step.size());
        }
        return new Run(points, meter.used() + scoring);
    }

    /** The curve of each form's best ridge. There is none if no fold was finished. */
    public List<SizeCurve> curves() {
        return folds == 0
                ? List.of()
                : curves.stream().filter(curve -> rank(curve) == 0).toList();
    }

    /** Over all splits. */
    public int folds() {
        return folds;
    }

    /** The rows that the first split held out. */
    public int heldOutRows() {
        return heldOutRows;
    }

    /** A curve's loss on those rows, as a mean over the splits. */
    public double loss(SizeCurve curve, int size) {
        return heldOutWeight == 0 ? curve.loss(size) : curve.loss(size) * (firstWeight / heldOutWeight);
    }

    /** How much a {@link #loss} of about this size changes with a unit of the rows' log-likelihood. */
    double lossPerLogLikelihood(double loss) {
        return task.isLogistic()
                ? task.weight().divide(task.data().totalCount()).doubleValue()
                : 2 * loss / heldOutRows;
    }

    /** The measures on the first split, at a size of finite loss. */
    public Measures measures(SizeCurve curve, int size) {
        List<double[]> outputs = curve.outputs(size);
        return Measures.pooled(IntStream.range(0, outputs.size())
                .mapToObj(i -> first.measure(firstFolds.get(i), outputs.get(i)))
                .toList());
    }

    /** Whether the clock or the caller ended it before the budget did. */
    public boolean wasStopped() {
        return stopped;
    }
}
