package dev.stepnet.io;

import static dev.stepnet.io.Tables.assertMentions;
import static dev.stepnet.io.Tables.assertRefuses;
import static dev.stepnet.io.Tables.contents;
import static dev.stepnet.io.Tables.stream;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Trainer;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.model.Preparation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The options for rows and columns: all columns, exclusions, missing values and balance. */
class PreparationTest {
    private static final String GAPS = """
            x,z,day,site,y
            1,5,2020-01-01,north,1
            ,6,,south,2
            4,7,2020-01-04,,3
            100,9,2020-01-09,north,
            NA,8,NA,south,5
            """;

    private final List<String> notices = new ArrayList<>();

    private TableReader reader() {
        return TableReader.forTarget("y").onNotice(notices::add);
    }

    private Model gapsModel() {
        CodedTable table =
                reader().columns(List.of("x", "z", "day", "site")).keepMissing().readCoded(stream(GAPS));
        return Model.of(Trainer.builder().build().fit(table.data()), table);
    }

    @Test
    void missingValuesAreFilledFromTheRowsThatHaveATarget() {
        Dataset data =
                reader().columns(List.of("x", "z", "day", "site")).keepMissing().read(stream(GAPS));
        assertEquals(
                "x: 1 2.5 4 2.5; x is missing: 0 1 0 1; z: 5 6 7 8; day: 18262 18263 18265 18263; day is missing: 0 1 0 1;"
                        + " site=south: 0 1 0 1; site=missing: 0 0 1 0 -> 1 2 3 5",
                contents(data));
        assertTrue(data.columns().get("x").isMissing(1));
        assertMentions(notices, "Dropped 1 of 5 rows for missing values in 'y'");
    }

    @Test
    void aModelAnswersForEveryRow() {
        Model model = Model.fromBytes(gapsModel().toBytes());
        assertEquals(
                "[Optional[[2.5, 1, 6.5, 18263, 1, 0, 1]], Optional[[3, 0, 2, 18262, 0, 0, 1]]]",
                TableReader.forModel(model)
                        .onNotice(notices::add)
                        .readRows(stream("x,z,day,site\n-,NA,,\n3,2,2020-01-01,west\n"))
                        .toString());
        assertMentions(notices, "('west' in 'site') counts as a missing value: line 3");
    }

    @Test
    void aCategoryWithoutGapsIsFilledWithItsMostCommonLevel() {
        CodedTable table = reader().allColumns().keepMissing().readCoded(stream("c,y\na,1\nb,2\nb,3\n"));
        assertEquals(Optional.of("b"), table.codings().fillText("c"));
    }

    @Test
    void gapsJoinALevelThatIsCalledMissing() {
        assertEquals(
                "c=Missing: 0 1 1 -> 1 2 3",
                contents(reader().allColumns().keepMissing().read(stream("c,y\nz,1\nMissing,2\n,3\n"))));
        assertMentions(notices, "join the category 'Missing'");
    }

    @Test
    void fillsAndPreparationSurviveTheFile() throws IOException {
        byte[] sample = Files.readAllBytes(Path.of("src/test/resources/dev/stepnet/io/version-2-fills.json"));
        Model model = Model.fromBytes(sample);
        assertEquals(new String(sample, UTF_8), new String(model.toBytes(), UTF_8));
        assertEquals(gapsModel().contents().codings(), model.contents().codings());
        assertMentions(new String(sample, UTF_8), "\"version\": 2");

        CodedTable table =
                reader().allColumns().exclude(List.of("Z")).balance().readCoded(stream("c,z,y\na,1,0\nb,2,1\nb,3,1\n"));
        Model plain = Model.fromBytes(
                Model.of(Trainer.builder().build().fit(table.data()), table).toBytes());
        assertEquals(
                new Preparation(true, List.of("z"), false, true, null),
                plain.contents().training().options().preparation());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "z": {"value": "6.5"},|''|one fill for each
            "z": {"value": "6.5"}|"z": {"value": "6.5", "indicator": true}|'z is missing' among the inputs
            {"level": "missing"}|{"level": "west"}|one of the column's levels
            """, quoteCharacter = '`')
    void aDamagedFillIsRefused(String part, String replacement, String message) {
        String text = new String(gapsModel().toBytes(), UTF_8).replace(part, replacement.replace("''", ""));
        assertRefuses(message, () -> Model.fromBytes(text.getBytes(UTF_8)));
    }

    @Test
    void allColumnsTakesTextAndLeavesOutWhatNamesTheRows() {
        String rows = IntStream.range(0, 120)
                .mapToObj(i -> "%d,%d,%s,%s,same,%d kg,t%s,%s,%d,%d\n"
                        .formatted(
                                i + 1,
                                7 * i + 1000,
                                "n" + i + "x",
                                i % 2 == 0,
                                i % 3,
                                "x" + i % 110,
                                i == 5 ? "3" : "w",
                                i % 7,
                                i % 5))
                .collect(Collectors.joining());
        Dataset data = reader().allColumns().read(stream("n,customer_id,name,paid,one,mass,town,mixed,x,y\n" + rows));
        assertEquals(List.of("paid=true", "x"), List.copyOf(data.columns().keySet()));
        for (String part : List.of(
                "'n' (row numbers)",
                "'customer_id' (identifiers)",
                "'name' (identifiers)",
                "'one' (one category)",
                "'mass' (numbers with a unit",
                "'town' (more than 100 categories)",
                "'mixed' (mostly text")) {
            assertMentions(notices, part);
        }
    }

    @Test
    void aColumnThatIsTickedOrBlankHasTwoLevelsWhereGapsAreKept() {
        String table = "x,ticked,same,late,y\n1,yes,a,p,1\n5,,a,p,2\n2,yes,a,p,4\n7,,,q,\n";
        assertEquals(
                List.of("x", "ticked=missing"),
                List.copyOf(reader().allColumns()
                        .keepMissing()
                        .read(stream(table))
                        .columns()
                        .keySet()));
        assertMentions(notices, "'same' (one category) and 'late' (one category)");
        assertEquals(
                List.of("x"),
                List.copyOf(reader().allColumns().read(stream(table)).columns().keySet()));
    }

    @Test
    void anExcludedColumnCostsNoRowsAndMayHoldAnything() {
        assertEquals(
                "x: 1 2 3 -> 4 5 6",
                contents(reader().exclude(List.of("z")).read(stream("x,z,y\n1,,4\n2,7,5\n3,7O,6\n"))));
    }

    @Test
    void whatCannotBeDoneIsRefused() {
        assertRefuses("has no column 'q'", () -> reader().exclude(List.of("q")).read(stream(GAPS)));
        assertRefuses(
                "leave one of them out",
                () -> reader().exclude(List.of("z")).columns(List.of("x")).read(stream(GAPS)));
        assertRefuses(
                "leave one of them out",
                () -> reader().allColumns().columns(List.of("x")).read(stream(GAPS)));
        assertRefuses("is read as numbers", () -> reader().balance().read(stream(GAPS)));
        assertRefuses(
                "'x is missing', which is taken",
                () -> reader().keepMissing().read(stream("x,x is missing,y\n1,0,2\n,1,3\n")));
        assertRefuses("no value in any usable row", () -> reader().keepMissing().read(stream("x,y\n1,\n,3\n")));
    }
}
