package dev.stepnet.io;

import dev.stepnet.Fit;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.io.model.Coding;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.DataSummary;
import dev.stepnet.io.model.FitRecorder;
import dev.stepnet.io.model.Preparation;
import dev.stepnet.io.model.TrainingOptions;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.text.Words;
import dev.stepnet.problem.ModelClass;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A data set that remembers how its file's dates and categories became numbers. A column of dates counts days, or
 * seconds if it has times of day, since 1970. A column of categories becomes a 0/1 column {@code name=level} for each
 * level but the first. It also remembers a decimal comma, which makes a later {@code 2.400} doubtful.
 */
public final class CodedTable {
    private final Dataset data;
    private final Codings codings;
    private final String target;
    private final @Nullable String weights;
    private final Preparation preparation;

    /** Kept, since the candidates of a selection all record it. */
    private volatile @Nullable String hash;

    private CodedTable(
            Dataset data, Codings codings, String target, @Nullable String weights, Preparation preparation) {
        this.preparation = preparation;
        this.data = data;
        this.codings = codings;
        this.target = target;
        this.weights = weights;
    }

    /**
     * A data set that came from no file, so that all its columns are numbers. A model calls its row weights, if it has
     * any, {@code weights}, and its counts {@code counts}. If a column has missing values, a model records each column's fill.
     *
     * @param target the name by which a model is to call the target
     * @throws BadInputException if a column has one of those names
     */
    public static CodedTable of(Dataset data, String target) {
        String weights = data.unbalanced().weightsOfOne().isPresent() ? "weights" : null;
        String counts = data.counts().isPresent() ? "counts" : null;
        Set<String> taken = new HashSet<>(data.columns().keySet());
        for (String name :
                Stream.of(target, weights, counts).filter(Objects::nonNull).toList()) {
            if (!taken.add(name)) {
                throw new BadInputException("the name " + Words.quote(name) + " would stand for two columns");
            }
        }
        Map<String, Coding.Fill> fills = new HashMap<>();
        if (data.columns().values().stream().anyMatch(Column::hasMissing)) {
            data.columns().forEach((name, column) -> fills.put(name, new Coding.Fill(column.fill(), false)));
        }
        return new CodedTable(
                data,
                Codings.NONE.withFills(fills),
                target,
                weights,
                new Preparation(false, List.of(), !fills.isEmpty(), data.isBalanced(), counts));
    }

    /** Not API: for stepnet's other modules. */
    @SuppressWarnings("exports")
    public static CodedTable of(LoadedTable table) {
        return new CodedTable(table.data(), table.codings(), table.target(), table.weights(), table.preparation());
    }

    public Dataset data() {
        return data;
    }

    /** The data set's columns that stand for these columns of the file, to name as a trainer's inputs or regressors. */
    public List<String> columnsFor(List<String> fileColumns) {
        return codings.inputs(fileColumns);
    }

    /** For each column of the file, the data set's columns that stand for it, as {@code SizeSelector.grouped} takes them. */
    public List<List<String>> groups() {
        return codings.columns(List.copyOf(data.columns().keySet())).stream()
                .map(column -> columnsFor(List.of(column)))
                .toList();
    }

    TrainingRecord recordOf(Fit fit) {
        String known = hash;
        if (known == null) {
            known = DataSummary.hash(data);
            hash = known;
        }
        TrainingOptions options = new TrainingOptions(target, weights, ModelClass.of(fit.options()), preparation);
        return FitRecorder.of(fit, options, data, codings, known);
    }

    Codings codings() {
        return codings;
    }
}
