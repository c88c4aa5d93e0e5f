package dev.stepnet.io.model;

import dev.stepnet.Candidate;
import dev.stepnet.Selection;
import dev.stepnet.SizeSelection;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Json;
import dev.stepnet.select.Measures;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How cross-validation chose a model.
 *
 * @param rows how many rows were held out, in all folds together
 * @param measures those of the chosen candidate on these rows
 * @param path the candidates that finished their folds
 */
public record ValidationRecord(int rows, List<Measures.Line> measures, List<Point> path) {
    /**
     * One candidate.
     *
     * @param family the kind of model, in a few words; those of one kind make one curve
     * @param size the count of non-zero numbers in its fit on all rows or, in a selection by size, the most that it could have
     */
    public record Point(String family, int size, BigDecimal heldOutLoss, boolean chosen) {}

    /** Empty unless the chosen candidate was cross-validated. */
    public static Optional<ValidationRecord> of(Selection selection) {
        Candidate chosen = selection.chosen();
        List<Point> path = selection.path().stream()
                .flatMap(candidate -> candidate.heldOutLoss().stream()
                        .map(loss -> new Point(
                                family(candidate),
                                candidate.fit().network().size(),
                                FitRecorder.decimal(loss),
                                candidate.equals(chosen))))
                .toList();
        return chosen.heldOutLoss()
                .map(loss -> new ValidationRecord(selection.heldOutRows(), chosen.heldOutMeasures(), path));
    }

    /** Empty if no fold was scored. */
    public static Optional<ValidationRecord> of(SizeSelection selection) {
        MathContext digits = new MathContext(12);
        return selection
                .chosen()
                .map(chosen -> new ValidationRecord(
                        selection.heldOutRows(),
                        selection.heldOutMeasures(),
                        selection.path().stream()
                                .map(score -> new Point(
                                        score.family(),
                                        score.size(),
                                        new BigDecimal(score.heldOutLoss(), digits).stripTrailingZeros(),
                                        score.equals(chosen)))
                                .toList()));
    }

    private static String family(Candidate candidate) {
        return candidate.penalty().isPresent() ? "penalised layer" : "one hidden layer";
    }

    Map<String, Object> json() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("held_out_rows", rows);
        json.put("measures", MeasuresJson.inOneLine(measures, Decimals::plain));
        json.put("path", path.stream().map(ValidationRecord::json).toList());
        return json;
    }

    private static Object json(Point point) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("family", point.family());
        json.put("size", point.size());
        json.put("held_out_loss", Decimals.plain(point.heldOutLoss()));
        json.put("chosen", point.chosen());
        return new Json.OneLine(json);
    }

    static ValidationRecord read(JsonCursor node) {
        return new ValidationRecord(
                node.get("held_out_rows").integer(1),
                MeasuresJson.read(node.get("measures")),
                node.get("path").items().stream()
                        .map(point -> new Point(
                                point.get("family").string(),
                                point.get("size").integer(0),
                                point.get("held_out_loss").decimal(),
                                point.get("chosen").truth()))
                        .toList());
    }
}
