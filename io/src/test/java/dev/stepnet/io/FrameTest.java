package dev.stepnet.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.io.coding.Predictions;
import dev.stepnet.io.file.Frame;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.model.Preparation;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.table.Roles;
import dev.stepnet.loss.Loss;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table in memory is read as the same table in a file is, but all of its rows are data. */
class FrameTest {
    private static final String TEXT = """
            x,big,when,site,y
            0.1,9007199254740993,2020-01-01 00:00:00.5,north,1
            ,-4,1969-12-31 23:59:59.999,south,2.5
            -1e-9,,2020-03-01,,4
            0.30000000000000004,7,,north,-3
            5,8,2021-01-01,south,0
            6,9,2021-01-02,north,7
            """;

    private static final Frame FRAME = new Frame(
            6,
            List.of("x", "big", "when", "site", "y"),
            List.of(
                    new Frame.Doubles(new double[] {0.1, Double.NaN, -1e-9, 0.1 + 0.2, 5, 6}),
                    new Frame.WholeNumbers(new long[] {9007199254740993L, -4, Frame.MISSING, 7, 8, 9}),
                    new Frame.Moments(
                            new long[] {
                                1577836800500L, -1, 1583020800000L, Frame.MISSING, 1609459200000L, 1609545600000L
                            },
                            3),
                    new Frame.Texts(List.of("south", "north"), new int[] {1, 0, -1, 1, 0, 1}, false),
                    new Frame.Doubles(new double[] {1, 2.5, 4, -3, 0, 7})));

    private static LoadedTable read(Source source, List<String> inputs, boolean keepsMissing) {
        return LoadedTable.read(
                source,
                Tables.DETECTED,
                new Roles("y", inputs, List.of(), null, null, null),
                new Preparation(false, List.of(), keepsMissing, false, null),
                notice -> {});
    }

    private static Model fit(LoadedTable table) {
        return Model.of(Trainer.builder().maxInputs(1).build().fit(table.data()), CodedTable.of(table));
    }

    private static List<?> inputs(SavedModel model, Source source) {
        return new Predictions(model, source, Tables.DETECTED, notice -> {})
                .inputs().stream()
                        .map(row -> row.map(values -> values.stream()
                                .map(BigDecimal::stripTrailingZeros)
                                .toList()))
                        .toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itMakesTheModelAndTheInputsOfItsText(boolean keepsMissing) {
        List<String> inputs = List.of("x", "big", "when", "site", "row number");
        Source file = new Source("t", () -> new ByteArrayInputStream(TEXT.getBytes(UTF_8)));
        Source frame = Source.of("t", FRAME);
        Model model = fit(read(file, inputs, keepsMissing));
        assertEquals(
                new String(model.toBytes(), UTF_8),
                new String(fit(read(frame, inputs, keepsMissing)).toBytes(), UTF_8));
        assertEquals(inputs(model.contents(), file), inputs(model.contents(), frame));
    }

    private static LoadedTable readNumbers(Source source) {
        return LoadedTable.read(
                source,
                Tables.DETECTED,
                new Roles("x", List.of("y", "big"), List.of(), null, null, Loss.squared()),
                new Preparation(false, List.of(), true, false, null),
                notice -> {});
    }

    @Test
    void aTargetThatIsTakenAtOnceDropsItsGaps() {
        LoadedTable table = readNumbers(Source.of("t", FRAME));
        assertEquals(5, table.data().rows());
        assertEquals(
                new String(
                        fit(readNumbers(new Source("t", () -> new ByteArrayInputStream(TEXT.getBytes(UTF_8)))))
                                .toBytes(),
                        UTF_8),
                new String(fit(table).toBytes(), UTF_8));
    }

    @Test
    void aLastRowOfTotalsIsDataAndALiteralIsNeverMissing() {
        Frame frame = new Frame(
                3,
                List.of("kind", "y"),
                List.of(
                        new Frame.Texts(List.of("part", "Total"), new int[] {0, 0, 1}, false),
                        new Frame.Texts(List.of("NA", "EU"), new int[] {0, 1, 0}, true)));
        LoadedTable table = read(Source.of("t", frame), List.of("kind"), false);
        assertEquals(3, table.data().rows());
        assertEquals(List.of("EU", "NA"), table.data().labels());
    }

    @Test
    void infinityIsRefusedWhereItStands() {
        Frame.Values values = new Frame.Doubles(new double[] {1, Double.NEGATIVE_INFINITY});
        Frame frame = new Frame(2, List.of("x", "y"), List.of(values, new Frame.Doubles(new double[] {2, 3})));
        assertEquals(
                "t, line 1, column 'x': infinity is not a finite number; correct it",
                assertThrows(BadInputException.class, () -> read(Source.of("t", frame), List.of("x"), false))
                        .getMessage());
    }
}
