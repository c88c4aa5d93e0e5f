package dev.stepnet.io.prose;

import dev.stepnet.io.text.Words;
import dev.stepnet.select.Measures;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@link Measures} as a table, with the model's beside the constant model's. */
public final class MeasureText {
    private static final int DIGITS = 4;
    private static final int PLACES = 3;
    private static final String UNDEFINED = "-";

    /** A line of the table. */
    public record Cells(String name, String model, String constant) {}

    private MeasureText() {}

    /** {@code labels} are a classifier's two, or none. */
    public static List<Cells> cells(List<Measures.Line> lines, List<String> labels) {
        String of = labels.isEmpty() ? "" : " of " + Words.quote(labels.get(1));
        return lines.stream()
                .map(line -> new Cells(
                        name(line.kind(), of), value(line.kind(), line.model()), value(line.kind(), line.constant())))
                .toList();
    }

    /** {@code title} says which rows were measured. */
    public static List<String> lines(String title, List<Measures.Line> lines, List<String> labels) {
        Grid<Cells> grid = new Grid<>(cells(lines, labels));
        grid.left(title, Cells::name);
        grid.right("model", Cells::model);
        grid.right("constant", Cells::constant);
        return grid.lines();
    }

    private static String name(Measures.Kind kind, String ofLabel) {
        return switch (kind) {
            case ERROR_RATE -> "errors";
            case AUC -> "AUC";
            case RECALL -> "recall" + ofLabel;
            case PRECISION -> "precision" + ofLabel;
            case RMSE -> "RMSE";
            case R_SQUARED -> "R squared";
        };
    }

    private static String value(Measures.Kind kind, @Nullable BigDecimal value) {
        if (value == null) {
            return UNDEFINED;
        }
        return switch (kind) {
            case ERROR_RATE, RECALL, PRECISION -> Numbers.percent(value);
            case AUC, R_SQUARED ->
                value.abs().compareTo(BigDecimal.TEN) < 0
                        ? value.setScale(PLACES, RoundingMode.HALF_EVEN).toPlainString()
                        : Numbers.significant(value, DIGITS);
            case RMSE -> Numbers.significant(value, DIGITS);
        };
    }
}
