package dev.stepnet.io;

import static dev.stepnet.io.Tables.assertMentions;
import static dev.stepnet.io.Tables.stream;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.Trainer;
import dev.stepnet.loss.Loss;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The first release skips keys that it does not know, so a model whose meaning rests on one must be of a later version. */
class ModelVersionsTest {
    private static final String TABLE = "x,z,site,y\n1,5,north,0\n2,3,south,1\n3,9,south,0\n4,1,north,1\n5,2,north,1\n";

    private static TableReader reader() {
        return TableReader.forTarget("y");
    }

    private static void assertVersion(int version, TableReader reader, Trainer.Builder trainer) {
        CodedTable table = reader.readCoded(stream(TABLE));
        Model model = Model.of(trainer.build().fit(table.data()), table);
        assertMentions(new String(model.toBytes(), UTF_8), "\"version\": " + version + ",");
    }

    @Test
    void aChoiceOfColumnsNeedsNoNewReader() {
        assertVersion(1, reader(), Trainer.builder());
        assertVersion(1, reader().allColumns().exclude(List.of("z")), Trainer.builder());
    }

    @Test
    void fillsNeedVersion2() {
        assertVersion(2, reader().keepMissing(), Trainer.builder());
    }

    @Test
    void anotherClassOrObjectiveNeedsVersion2() {
        assertVersion(2, reader().balance(), Trainer.builder());
        assertVersion(2, reader(), Trainer.builder().maxInputs(1));
        assertVersion(2, reader(), Trainer.builder().loss(Loss.logistic()).ridge(1));
        assertVersion(
                2,
                reader(),
                Trainer.builder().loss(Loss.logistic()).inputs(List.of("x")).common(List.of("z")));
    }

    @Test
    void theSampleOfAScorecardStillOpens() throws IOException {
        byte[] sample = Files.readAllBytes(Path.of("src/test/resources/dev/stepnet/io/version-2-scorecard.json"));
        Model model = Model.fromBytes(sample);
        assertEquals(new String(sample, UTF_8), new String(model.toBytes(), UTF_8));
        assertMentions(model.describe(), "--missing keep --balance --max-inputs 1 --common bill_depth_mm --ridge 10\n");
        assertMentions(model.describe(), "cross-validated");
    }
}
