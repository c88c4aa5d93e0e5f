package dev.stepnet.io;

import static dev.stepnet.io.Tables.assertMentions;
import static dev.stepnet.io.Tables.assertRefuses;
import static dev.stepnet.io.Tables.contents;
import static dev.stepnet.io.Tables.stream;
import static dev.stepnet.io.Tables.values;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.stepnet.io.coding.HeldOutTable;
import dev.stepnet.io.coding.Schema;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.model.SavedModel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Reading a table for a model that exists already. */
class HeldOutTableTest {
    private final List<String> notices = new ArrayList<>();

    private SavedModel model(String sample, String from, String to) throws IOException {
        try (InputStream bytes = getClass().getResourceAsStream(sample)) {
            String json = new String(bytes.readAllBytes(), StandardCharsets.UTF_8).replace(from, to);
            return SavedModel.read(new Source(sample, () -> stream(json)));
        }
    }

    /** Tells shallow from deep in the column kind, by lat and long, with the weights w. */
    private SavedModel classifier() throws IOException {
        return model("version-1.json", "", "");
    }

    private HeldOutTable read(SavedModel model, String target, String text) {
        return HeldOutTable.read(
                new Source("t", () -> stream(text)),
                Tables.DETECTED,
                Schema.of(model).withTarget(target),
                true,
                notices::add);
    }

    private HeldOutTable read(SavedModel model, String text) {
        return HeldOutTable.read(
                new Source("t", () -> stream(text)), Tables.DETECTED, Schema.of(model), false, notices::add);
    }

    @Test
    void mapsLabelsAndWeightsAsInTraining() throws IOException {
        HeldOutTable table = read(classifier(), "KIND,long,lat,w\nDeep,1,2,3\nNA,4,5,6\nshallow,7,8,9\n");
        assertEquals("lat: 2 8; long: 1 7 -> 1 0", contents(table.data()));
        assertEquals(List.of("shallow", "deep"), table.data().labels());
        assertEquals("3 9", values(table.data().weights().orElseThrow()));

        assertMentions(notices, "Dropped 1 of 3 rows of t for missing values in 'KIND': line 3.");
    }

    @Test
    void aRowWithAKnownLevelOrLabelIsNoTotalOrNote() throws IOException {
        SavedModel sites = model("version-1-codings.json", "west", "Total");
        String table = "site,day,at\ntotal,2020-01-01,2020-01-01\n";
        assertEquals("1", values(read(sites, table).inputs().get("site=Total")));
        SavedModel kinds = model("version-1.json", "deep", "sum");
        assertEquals("1", values(read(kinds, "kind,lat,long\nsum,1,2\n").data().target()));
        assertEquals(List.of(), notices);
        read(sites, table + "\nnorth,,\n");
        assertMentions(notices, "for missing values in 'day': line 4.");
    }

    @Test
    void oneLabelKeepsItsCode() throws IOException {
        assertEquals(
                "0",
                values(read(classifier(), "lat,long,kind\n1,2,shallow\n").data().target()));
        assertEquals(
                "1",
                values(read(classifier(), "lat,long,kind\n1,2,deep\n").data().target()));
    }

    @Test
    void anUnknownLabelIsAnErrorUnlessTheModelHasAllOthers() throws IOException {
        String text = "lat,long,kind\n1,2,deep\n3,4,middling\n";
        assertRefuses("line 3, column 'kind': the model knows the labels", () -> read(classifier(), text));
        assertEquals(
                "1 0",
                values(read(model("version-1.json", "shallow", "not deep"), text)
                        .data()
                        .target()));
    }

    @Test
    void theTargetMayBeOptional() throws IOException {
        SavedModel model = classifier();
        assertFalse(read(model, "lat,long\n1,2\n").hasTarget());
        assertRefuses("no column 'kind'", () -> read(model, "kind", "lat,long\n1,2\n"));
        assertRefuses("line 2, column 'w'", () -> read(model, "lat,long,kind,w\n1,2,deep,-1\n"));
    }

    @Test
    void keepsTheModelsCodings() throws IOException {
        HeldOutTable table = read(model("version-1-codings.json", "", ""), "y", """
                at;site;day;y
                1970-01-02;West;03.02.1970 18:00;2,5
                1970-01-02;south;03.02.1970;1
                """);
        assertEquals("day: 33; site=north: 0; site=west: 1; at: 86400 -> 2.5", contents(table.data()));
        assertMentions(notices, "categories that training did not see ('south' in 'site'): line 3.");
    }

    @Test
    void waitsForTheCellThatSettlesAMarkButNeverChangesItsMind() throws IOException {
        SavedModel model = classifier();
        HeldOutTable table = read(model, "lat;long\n" + "1.200;1\n".repeat(10_000) + "1.200,5;1\n");
        assertEquals(1200, table.inputs().get("lat").get(0).intValueExact());
        assertRefuses(
                "the option 'decimal'",
                () -> read(model, "lat,long\n" + "1.200,1\n".repeat(10_000) + "\"1.200,5\",1\n"));
    }

    @Test
    void aColumnOfCategoriesIsNoNumericTarget() throws IOException {
        SavedModel model = model("version-1-codings.json", "", "");
        assertRefuses("line 2, column 'site'", () -> read(model, "site", "site,day,at\nwest,2020-01-01,2020-01-01\n"));
    }

    @Test
    void oneColumnCannotServeTwoInputs() throws IOException {
        SavedModel model = model("version-1.json", "\"long\"", "\"LAT\"");
        assertRefuses("one column for both 'lat' and 'LAT'", () -> read(model, "lat\n1\n"));
    }
}
