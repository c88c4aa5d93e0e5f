package dev.stepnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stepnet.Constructions;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.Model;
import dev.stepnet.io.model.SavedModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is printed when the model cannot be saved after all. */
class ResultWriterTest {
    private static final SavedModel MODEL = new SavedModel(Constructions.signProduct(2), null);

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final Terminal terminal = new Terminal(InputStream.nullInputStream(), printed, printed);

    @TempDir
    Path folder;

    @Test
    void aSearchStillShowsItsResult() {
        ResultWriter delivery =
                new ResultWriter(terminal, new Destination(terminal, folder.resolve("gone/m.json")), false);
        assertThrows(BadInputException.class, () -> delivery.deliver(Model.of(MODEL), Map::of, () -> "Optimal."));
        assertEquals("Optimal.", printed.toString(UTF_8));
    }

    @Test
    void aBuiltNetworkIsNotAnnounced() throws IOException {
        Path gone = Files.createDirectory(folder.resolve("gone"));
        BuiltModel built = new BuiltModel(terminal);
        built.out = gone.resolve("m.json");
        built.check();
        Files.delete(gone);
        assertThrows(BadInputException.class, () -> built.deliver(MODEL, Map.of(), "Built."));
        assertEquals("", printed.toString(UTF_8));
    }
}
