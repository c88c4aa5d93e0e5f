package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.io.Model;
import dev.stepnet.io.model.TrainingRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectBySizeTest {
    @TempDir
    Path folder;

    /** It has text, gaps, an identifier, awkward names, and a target for each of three families. */
    private Path table() throws IOException {
        Random random = new Random(2);
        StringBuilder text = new StringBuilder("id;dose, mg;it's $x;site;sloped;switched;label\n");
        for (int row = 1; row <= 90; row++) {
            int dose = random.nextInt(40);
            int x = random.nextInt(40);
            int site = random.nextInt(3);
            int noise = random.nextInt(5);
            text.append(String.join(
                            ";",
                            "p" + row,
                            "" + dose,
                            row % 9 == 0 ? "" : "" + x,
                            List.of("north", "south", "").get(site),
                            "" + (3 * dose + 20 * site + noise),
                            "" + ((site == 1 ? dose : -dose) + noise),
                            dose + noise > 20 ? "yes" : "no"))
                    .append('\n');
        }
        return Files.writeString(folder.resolve("my table.csv"), text);
    }

    private static TrainingRecord training(Path model) {
        return Objects.requireNonNull(Model.load(model).contents().training());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sloped --exclude switched,label",
                "switched --exclude sloped,label",
                "label --exclude sloped,switched --positive no --balance"
            })
    void thePrintedCommandFitsTheChosenClass(String options) throws IOException {
        Path chosen = folder.resolve("chosen.json");
        Path again = folder.resolve("again.json");
        String printed = Run.of(
                        "",
                        "select --max-size 21 --time-limit none --separator ; --target " + options,
                        table(),
                        "--out",
                        chosen)
                .result();
        String command = printed.substring(printed.indexOf("stepnet fit ") + "stepnet fit ".length())
                .strip();
        List<String> words = Pattern.compile("('[^']*'|\\\\'|[^ '])+")
                .matcher(command)
                .results()
                .map(word -> word.group().replaceAll("'([^']*)'|\\\\(')", "$1$2"))
                .toList();
        Run.of("", "fit --gap 0.99 --out " + again, words.toArray()).result();
        assertEquals(
                training(chosen).options().modelClass().named(),
                training(again).options().modelClass().named());
        assertEquals(training(chosen).data().rows(), training(again).data().rows());
        assertEquals(
                Model.load(chosen).network().labels(),
                Model.load(again).network().labels());
    }

    @Test
    void takesAllRowsAndColumnsAndRecordsTheCurves() throws IOException {
        Path model = folder.resolve("model.json");
        Run run = Run.of(
                "",
                "select --target label --exclude sloped,switched --max-size 9 --time-limit none --json",
                table(),
                "--out",
                model);
        assertEquals("90", run.json("rows"));
        assertEquals("\"logistic\"", run.json("loss"));
        assertEquals(String.valueOf(Model.load(model).network().size()), run.json("size"));
        run.notes("Read 'site' as 3 categories");
        assertEquals(
                1,
                Objects.requireNonNull(training(model).validation()).path().stream()
                        .filter(point -> point.chosen())
                        .count());
        assertTrue(Model.load(model).predict(table()).stream().allMatch(row -> row.isPresent()));
    }

    @Test
    void aRidgeOfZeroIsNone() throws IOException {
        Path model = folder.resolve("model.json");
        Run.of("", "select --target label --ridge 0 --max-size 3 --time-limit none", table(), "--out", model)
                .result();
        assertTrue(training(model).options().charge().isEmpty());
    }

    @Test
    void dropsRowsIfToldTo() throws IOException {
        Run run = Run.of(
                "",
                "select --target sloped --exclude site --missing drop --max-size 3 --time-limit none --json",
                table());
        assertEquals("80", run.json("rows"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --shortcut             | leave out --shortcut
            --common year          | leave out --common
            --gap 0.1              | leave out --gap
            --loss absolute        | squared, logistic or poisson
            --by bic               | add --up-to K
            --max-size 0           | from 1 to 1000
            --max-size 9 --up-to 2 | only one of
            --folds 101            | use fewer folds
            """)
    void refusesByName(String options, String message) {
        Run.of("", "select ../examples/nile.csv --target flow " + options).refuses(message);
    }
}
