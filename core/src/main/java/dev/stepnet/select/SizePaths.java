package dev.stepnet.select;

import dev.stepnet.data.Dataset;
import dev.stepnet.data.Limits;
import dev.stepnet.method.stepwise.SortedColumns;
import dev.stepnet.method.stepwise.StepSum;
import dev.stepnet.method.stepwise.Stepwise;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Fits recipes to some rows by forward selection, which proves nothing. Once prepared, it serves many threads. */
final class SizePaths {
    /** The work of turning one cell into an integer and a double. */
    private static final int CELL_WORK = 400;

    private final SizeTask task;
    private final BigFraction shareOfRows;
    private final double shareOfWeight;
    private final Dataset rows;
    private @Nullable SortedColumns table;
    private final SlopeOrder.Ranking slopeOrder;

    /** @param rows all of the task's, or a part */
    SizePaths(SizeTask task, Dataset rows, Meter meter) {
        this.task = task;
        meter.spend((long) CELL_WORK * rows.rows() * (rows.columns().size() + 2));
        shareOfRows = BigFraction.of(rows.totalCount(), task.data().totalCount());
        shareOfWeight = Rows.totalWeight(rows).divide(task.weight()).doubleValue();
        this.rows = rows;
        // Sums in doubles depend on the order of the rows.
        FloatRows sorted = new FloatRows(rows, Rows.canonical(rows));
        slopeOrder = SlopeOrder.of(sorted, rows.totalCount(), task.columns(), task.maxSize() - 1, meter);
    }

    /** Sorts the rows, which the choice of a class mostly does without. A fold does so before it is shared by threads. */
    SortedColumns prepare(Meter meter) {
        if (table == null) {
            table = new SortedColumns(Problem.of(rows, task.asked(), meter), meter);
        }
        return table;
    }

    /** A recipe's networks by rising width, up to the task's size. A stop of the meter leaves the narrower ones. */
    List<StepSum> path(Recipe recipe, Meter meter) {
        try {
            return upTo(search(widest(recipe, meter), meter), task.maxSize());
        } catch (Stopped e) {
            return List.of();
        }
    }

    /** The same for any search and size. */
    static List<StepSum> upTo(Stepwise search, int size) {
        List<StepSum> path = new ArrayList<>();
        try {
            search.predictivePath(sum -> {
                if (sum.size() > size && !path.isEmpty()) {
                    throw new Stopped();
                }
                path.add(sum);
            });
        } catch (Stopped e) {
            // The size or the work has run out, or the run has stopped, which the caller asks its deadline.
        }
        return path;
    }

    private Stepwise search(ModelClass whole, Meter meter) {
        return new Stepwise(prepare(meter), whole.forPart(shareOfRows, shareOfWeight), meter);
    }

    /** The class of a recipe's widest network on these rows. */
    ModelClass widest(Recipe recipe, Meter meter) {
        List<String> slopes = slopes(recipe);
        ModelClass form = task.asked()
                .with(ModelClass.RIDGE, recipe.ridge())
                .with(ModelClass.MAX_INPUTS, recipe.family().maxInputs);
        int room = Math.max(0, task.maxSize() - 1 - slopes.size());
        if (recipe.family() != Family.SWITCH) {
            return withWidth(form.with(ModelClass.COMMON, slopes), room / 2);
        }
        ModelClass laws = form.with(ModelClass.REGRESSORS, slopes);
        List<StepSum> first = upTo(search(withWidth(laws, 1), meter), Integer.MAX_VALUE);
        meter.poll();
        List<String> read = first.get(first.size() - 1).inputsRead();
        List<String> column = task.columns().stream()
                .filter(inputs -> !Collections.disjoint(inputs, read))
                .findFirst()
                .orElse(task.columns().get(0));
        return withWidth(
                laws.with(ModelClass.INPUTS, column), Math.min(Recipe.MOST_SWITCHES, room / (slopes.size() + 2)));
    }

    /** The inputs of the best columns, in the table's order. */
    private List<String> slopes(Recipe recipe) {
        Set<String> chosen = new HashSet<>();
        for (List<String> column : slopeOrder
                .columns()
                .subList(
                        0,
                        recipe.onlyClear()
                                ? slopeOrder.clear()
                                : slopeOrder.columns().size())) {
            if (chosen.size() + column.size() <= recipe.slopes()) {
                chosen.addAll(column);
            }
        }
        return task.asked().inputs().stream().filter(chosen::contains).toList();
    }

    static ModelClass withWidth(ModelClass modelClass, int width) {
        return width == 0
                ? modelClass.with(ModelClass.LAYERS, List.of()).with(ModelClass.MAX_INPUTS, 0)
                : modelClass.with(ModelClass.LAYERS, List.of(Math.min(width, Limits.width())));
    }
}
