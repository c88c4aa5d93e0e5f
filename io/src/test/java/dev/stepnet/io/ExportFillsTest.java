package dev.stepnet.io;

import static dev.stepnet.io.Sketches.NO_YES;
import static dev.stepnet.io.Sketches.affine;
import static dev.stepnet.io.Sketches.row;
import static dev.stepnet.io.Tables.stream;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.Trainer;
import dev.stepnet.exact.Fractions;
import dev.stepnet.io.export.Lowered;
import dev.stepnet.io.model.BreakGaps;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingOptions;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.problem.ModelClass;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** In every real engine, an export answers as {@code predict} does for rows with gaps, and gives the same scores. */
class ExportFillsTest {
    private static final List<String> COLUMNS = List.of("x", "z", "day", "site", "size", "paid");
    private static final String TRAINING = """
            x,z,day,site,size,paid,y
            1,5,2020-01-01,North,4,true,no
            ,6,,Süd,6,false,yes
            4,7,2020-01-04,,,,no
            9,8,2020-01-09,Süd,4,true,yes
            """;

    private static final List<List<Object>> ROWS = List.of(
            row(1.0, 5.0, "2020-01-01", "North", 4.0, "true"),
            row(null, null, null, null, null, null),
            row(4.0, null, "2020-01-05", "west", 6.0, "false"),
            row(null, 9.0, "2020-01-04", "süd", 5.0, "TRUE"),
            row(4.5, 6.5, "", " north", null, "NA"),
            row(-3000.0, 1.0, "2020-01-04", "Süd", 4.0, "true"),
            row(3000.0, 1.0, "2020-01-04", "Süd", 4.0, "true"));

    private static final CodedTable TABLE = TableReader.forTarget("y")
            .columns(COLUMNS)
            .categories(List.of("size"))
            .keepMissing()
            .readCoded(stream(TRAINING));

    @TempDir
    Path folder;

    /** A step at the fill of each input, a wall in two, and a slope on each. No two sums of the steps are equal. */
    private static SavedModel model(List<String> labels, boolean slopes) {
        List<String> inputs = List.copyOf(TABLE.data().columns().keySet());
        List<Affine> neurons = new ArrayList<>(List.of(affine("1 0 1 -10.5")));
        Map<Integer, BigFraction> weights = new HashMap<>();
        for (int i = 0; i < inputs.size(); i++) {
            BigFraction fill =
                    Fractions.of(TABLE.codings().whenMissing(inputs.get(i)).orElseThrow());
            neurons.add(Affine.of(
                    Map.of(i, BigFraction.ONE), (fill.equals(BigFraction.ONE) ? BigFraction.ZERO : fill).negate()));
            weights.put(i, inputs.get(i).equals("day") || !slopes ? BigFraction.ZERO : BigFraction.of(1, 2 + i));
        }
        List<Affine> terms = IntStream.range(0, neurons.size())
                .mapToObj(j -> Affine.constant(BigFraction.of(j % 2 == 0 ? 1 : -1, 1 << j)))
                .toList();
        Network network =
                Network.of(inputs, List.of(neurons), Affine.of(weights, BigFraction.of(-1, 3)), terms, labels);
        if (labels.isEmpty()) {
            return new SavedModel(network, TABLE.codings(), null);
        }
        TrainingRecord fitted = TABLE.recordOf(
                Trainer.builder().layers(0).loss(Loss.logistic()).build().fit(TABLE.data()));
        return new SavedModel(
                network,
                TABLE.codings(),
                new TrainingRecord(fitted.options(), fitted.data(), fitted.outcome(), List.of(), BreakGaps.NONE));
    }

    private static InputStream csv() {
        return stream(ROWS.stream()
                .map(row -> row.stream().map(cell -> Objects.toString(cell, "")).collect(Collectors.joining(",")))
                .collect(Collectors.joining("\n", String.join(",", COLUMNS) + "\n", "\n")));
    }

    /** C and ONNX take coded numbers, with NaN wherever a column is missing or new. */
    private static List<List<Object>> coded(SavedModel model) {
        Codings codings = model.codings();
        List<String> inputs = model.network().inputs();
        List<Optional<List<BigDecimal>>> values =
                TableReader.forModel(Model.of(model)).readRows(csv());
        List<List<Object>> rows = new ArrayList<>();
        for (int r = 0; r < ROWS.size(); r++) {
            List<Object> row = new ArrayList<>();
            for (int i = 0; i < inputs.size(); i++) {
                Object cell = ROWS.get(r)
                        .get(COLUMNS.indexOf(codings.ofInput(inputs.get(i)).column()));
                if (codings.missingIndicator(inputs.get(i)).isEmpty()) {
                    row.add(
                            cell == null || List.of("", "NA", "west").contains(cell)
                                    ? null
                                    : values.get(r).orElseThrow().get(i).doubleValue());
                }
            }
            rows.add(row);
        }
        return rows;
    }

    private List<Object> run(Engine engine, SavedModel model, String result, boolean scores) throws Exception {
        return engine.run(new Engine.Job(
                model, engine == Engine.C || engine == Engine.ONNX ? coded(model) : ROWS, folder, result, scores));
    }

    private static List<Prediction> predictions(SavedModel model) {
        return TableReader.forModel(Model.of(model)).predict(csv()).stream()
                .map(Optional::orElseThrow)
                .toList();
    }

    private static void assertNear(SavedModel model, DoubleUnaryOperator ofOutput, List<Object> results) {
        assertArrayEquals(
                predictions(model).stream()
                        .mapToDouble(one -> one.output().doubleValue())
                        .map(ofOutput)
                        .toArray(),
                results.stream().mapToDouble(Double.class::cast).toArray(),
                1e-11);
    }

    @ParameterizedTest
    @EnumSource
    void gapsAndNewLevelsAreFilled(Engine engine) throws Exception {
        SavedModel model = model(List.of(), true);
        assertNear(model, output -> output, run(engine, model, "prediction", false));
    }

    @ParameterizedTest
    @EnumSource
    void aClassifierGivesLabelScoreAndProbability(Engine engine) throws Exception {
        SavedModel steps = model(NO_YES, false);
        assertEquals(
                predictions(steps).stream().map(Prediction::toString).toList(), run(engine, steps, "prediction", true));
        assertNear(steps, output -> output, run(engine, steps, "score", true));
        SavedModel slopes = model(NO_YES, true);
        assertNear(slopes, output -> 1 / (1 + Math.exp(-output)), run(engine, slopes, "probability", true));
    }

    @ParameterizedTest
    @EnumSource
    void withoutFillsAGapHasNoScore(Engine engine) throws Exception {
        SavedModel model = new SavedModel(Network.of(List.of("x"), List.of(), affine("2 1"), List.of(), NO_YES), null);
        assertEquals(
                row(7.0, null),
                engine.run(new Engine.Job(model, List.of(row(3.0), row((Object) null)), folder, "score", true)));
    }

    /** The slope on x takes the output of the last two rows beyond what exp can hold, on either side. */
    @ParameterizedTest
    @EnumSource
    void aPoissonModelGivesItsMeanAndTheLogarithmAsItsScore(Engine engine) throws Exception {
        SavedModel plain = model(List.of(), true);
        TrainingRecord fitted = Objects.requireNonNull(model(NO_YES, true).training());
        TrainingOptions options =
                new TrainingOptions("y", null, fitted.options().modelClass().with(ModelClass.LOSS, Loss.poisson()));
        SavedModel model = new SavedModel(
                plain.network(),
                plain.codings(),
                new TrainingRecord(options, fitted.data(), fitted.outcome(), List.of(), BreakGaps.NONE));
        List<Prediction> predictions = predictions(model);
        List<Object> means = run(engine, model, "prediction", false);
        for (int row = 0; row < 5; row++) {
            double mean = Math.exp(predictions.get(row).output().doubleValue());
            assertEquals(mean, predictions.get(row).mean().orElseThrow(), 1e-15 * mean);
            assertEquals(mean, (Double) means.get(row), 1e-13 * mean);
        }
        assertEquals(row(0.0, null), means.subList(5, 7));
        assertEquals(means, run(engine, model, "prediction", true));
        assertNear(model, output -> output, run(engine, model, "score", true));
    }

    @Test
    void onlyLogisticLossGivesAProbability() {
        SavedModel logistic = model(NO_YES, false);
        assertEquals(List.of("prediction"), new Lowered(logistic).results());
        assertEquals(
                List.of("prediction", "score"),
                new Lowered(new SavedModel(logistic.network(), logistic.codings(), null), true).results());
    }
}
