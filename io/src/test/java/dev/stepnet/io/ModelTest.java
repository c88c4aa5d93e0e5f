package dev.stepnet.io;

import static dev.stepnet.io.Tables.assertMentions;
import static dev.stepnet.io.Tables.assertRefuses;
import static dev.stepnet.io.Tables.stream;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.Breaks;
import dev.stepnet.Fit;
import dev.stepnet.Trainer;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.ConvexLoss;
import dev.stepnet.loss.Loss;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The way of a library's user from a table to predictions. */
class ModelTest {
    private static final String SALES = """
            day,site,sold,w
            2020-01-01,east,1,1
            2020-01-02,west,11,0
            2020-01-03,east,2,1
            2020-01-04,west,12,2
            """;

    @TempDir
    Path folder;

    private static CodedTable sales(String column) {
        return TableReader.forTarget("sold")
                .columns(List.of(column))
                .weights("w")
                .readCoded(stream(SALES));
    }

    private static Fit fit(CodedTable table) {
        return Trainer.builder().build().fit(table.data());
    }

    private static List<String> texts(List<Optional<Prediction>> predictions) {
        return predictions.stream()
                .map(row -> row.map(Prediction::toString).orElse("none"))
                .toList();
    }

    @Test
    void keepsItsCodingsAndRecordInAFileAndInBytes() throws IOException {
        CodedTable table = sales("site");
        Model made = Model.of(fit(table), table);
        made.save(folder.resolve("m.json"));
        Model model = Model.load(folder.resolve("m.json"));
        assertArrayEquals(made.toBytes(), Model.fromBytes(model.toBytes()).toBytes());
        assertEquals(made.describe(), model.describe());
        assertMentions(model.describe(), "--target sold --inputs site --layers 1 --loss squared --weights w");
        assertEquals(List.of("site"), model.columns());

        Path rows = Files.writeString(folder.resolve("rows.csv"), "site,note\nWest,a\nsouth,b\neast,c\n");
        assertEquals(List.of("12", "none", "1.5"), texts(model.predict(rows)));
        assertEquals(
                new BigDecimal("12"), model.predict(rows).get(0).orElseThrow().output());
        assertEquals(Optional.empty(), model.predict(rows).get(0).orElseThrow().label());

        Exporter.of(model).savePython(folder.resolve("a.py"));
        Exporter.load(folder.resolve("m.json")).savePython(folder.resolve("b.py"));
        assertEquals(Files.readString(folder.resolve("b.py")), Files.readString(folder.resolve("a.py")));
    }

    @Test
    void aReaderSettlesWhatATableLeavesOpen() {
        CodedTable table = sales("day");
        TableReader reader = TableReader.forModel(Model.of(fit(table), table));
        assertEquals(List.of("1.5"), texts(reader.dateOrder("dmy").predict(stream("day\n02/01/2020\n"))));
        assertEquals(List.of("12"), texts(reader.dateOrder("mdy").predict(stream("day\n02/01/2020\n"))));
    }

    @Test
    void aDataSetNeedsOnlyANameForItsTarget() {
        Dataset data = Dataset.builder()
                .column("x", 1, 2, 3)
                .labels(List.of("no", "no", "yes"))
                .build();
        CodedTable table = CodedTable.of(data, "answer");
        Model model = Model.of(fit(table), table);
        assertMentions(model.describe(), "Model of answer from x");
        assertEquals(List.of("no", "yes"), texts(TableReader.forModel(model).predict(stream("x\n0\n9\n"))));
        assertRefuses("'x' would stand for two columns", () -> CodedTable.of(data, "x"));
    }

    @Test
    void refusesWhatBelongsToAnotherFit() {
        CodedTable days = sales("day");
        CodedTable sites = sales("site");
        assertRefuses("other data", () -> Model.of(fit(days), sites));
        Breaks breaks = Breaks.of(fit(days), days.data());
        assertRefuses("not the breaks", () -> Model.of(fit(sites), sites).withIntervals(breaks, 0.95, 0));
        assertRefuses("the level", () -> Model.of(fit(days), days).withIntervals(breaks, 95, 0));
        assertRefuses("is not a usable model file: it is empty", () -> Model.fromBytes(new byte[0]));
    }

    @Test
    void aCallersOwnLossLeavesNoRecord() {
        CodedTable table = sales("site");
        Loss own = Loss.of(new ConvexLoss() {
            @Override
            public double value(double target, double output) {
                return Math.abs(output - target);
            }

            @Override
            public double subgradient(double target, double output) {
                return Math.signum(output - target);
            }
        });
        Fit fit = Trainer.builder().loss(own).build().fit(table.data());
        assertArrayEquals(
                Model.of(fit.network(), table).toBytes(), Model.of(fit, table).toBytes());
    }
}
