package dev.stepnet.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.model.BreakGaps;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TimeScale;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelFileTest {
    private final Random random = new Random(7);
    private String sample;
    private String coded;

    @BeforeEach
    void readSamples() throws IOException {
        sample = resource("version-1.json");
        coded = resource("version-1-codings.json");
    }

    private String resource(String name) throws IOException {
        try (InputStream stream = getClass().getResourceAsStream(name)) {
            return new String(stream.readAllBytes(), UTF_8);
        }
    }

    private static SavedModel parse(String text) {
        return SavedModel.read(new Source("m.json", () -> new ByteArrayInputStream(text.getBytes(UTF_8))));
    }

    private static String refusal(String text) {
        return assertThrows(BadInputException.class, () -> parse(text)).getMessage();
    }

    @Test
    void versionOneKeepsItsMeaningAndItsBytes() {
        SavedModel model = parse(sample);
        assertEquals("deep", model.network().classify(-10, 180));
        assertEquals("shallow", model.network().classify(-10, 175));
        assertEquals(sample, text(model));
    }

    @Test
    void penaltiesAndBreaksKeepTheirMeaningAndTheirBytes() throws IOException {
        for (String name : List.of("version-1-breaks.json", "version-1-penalty.json")) {
            assertEquals(resource(name), text(parse(resource(name))));
        }
        TrainingRecord wide =
                Objects.requireNonNull(parse(resource("version-1-penalty.json")).training());
        assertEquals(new BigDecimal("0.5"), wide.options().penalty());
        assertEquals(new BigDecimal("1.25"), wide.loss());
        assertEquals(List.of(), wide.regions());
        BreakGaps breaks = Objects.requireNonNull(
                        parse(resource("version-1-breaks.json")).training())
                .breaks();
        assertEquals(
                new BreakGaps(
                        List.of(new BreakGaps.Gap(days(18336, 18337), days(18330, 18340))),
                        new BreakGaps.Bootstrap(999, new BigDecimal("0.95"), 7)),
                breaks);
    }

    @Test
    void knotsErrorsAndBreakCostsKeepTheirMeaningAndTheirBytes() throws IOException {
        for (String name : List.of("version-2-knots.json", "version-2-break-cost.json")) {
            assertEquals(resource(name), text(parse(resource(name))));
        }
        TrainingRecord line = parse(resource("version-2-knots.json")).training();
        assertTrue(line.options().modelClass().isContinuous());
        assertEquals(
                new BigDecimal("7.89981792559"),
                line.errors().knot(0).orElseThrow().error());
        assertEquals(new BigDecimal("0.05"), line.breakTest().pValue());
        SavedModel events = parse(resource("version-2-break-cost.json"));
        assertEquals(Math.log(14 / 22.0), events.network().predict(31), 1e-9);
        assertEquals(
                Math.sqrt(1 / 14.0),
                events.training().errors().regions().get(1).get(0).orElseThrow().doubleValue(),
                1e-9);
    }

    private static TrainingRecord.Range days(int least, int greatest) {
        return new TrainingRecord.Range(BigDecimal.valueOf(least), BigDecimal.valueOf(greatest));
    }

    @Test
    void codingsKeepTheirMeaningAndTheirBytes() {
        SavedModel model = parse(coded);
        assertEquals(
                new Codings(
                        Map.of("day", TimeScale.DAYS, "at", TimeScale.SECONDS),
                        Map.of("site", List.of("east", "north", "west"))),
                model.codings());
        assertEquals(
                List.of("day", "site", "at"),
                model.codings().columns(model.network().inputs()));
        assertEquals(coded, text(model));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "days"           | "weeks"                  | 'codings.day.kind' must be 'days'
            "at": {"kind"    | "when": {"kind"          | 'codings.when' must be named after one of the inputs
            "at": {"kind"    | "site=west": {"kind"     | the only coding of 'site=west'
            "site": {        | "place": {               | such as 'place=north'
            "east"           | "west"                   | 'codings.site.levels' must be two or more different
            "levels"         | "values"                 | 'codings.site.levels' is missing
            """)
    void namesTheDamageToCodings(String from, String to, String expected) {
        String message = refusal(coded.replace(from, to));
        assertTrue(message.contains(expected), message);
    }

    @Test
    void needsOnlyTheNetworksKeysAndSkipsUnknownOnes() {
        assertEquals(new SavedModel(parse(sample).network(), null), parse(sample.replace("\"training\"", "\"notes\"")));
    }

    @Test
    void randomNetworksComeBackExactly(@TempDir Path folder) {
        List<String> inputs = List.of("x", "a \"b\"\n", "\u00e9\u009b\ud83d\udc27");
        for (int trial = 0; trial < 40; trial++) {
            List<String> labels = random.nextBoolean() ? List.of() : List.of("=no", "yes\\");
            Network network = new RandomNetworks(random, this::number).next(inputs, trial % 4, labels);
            ModelFile.save(network, folder.resolve("m.json"));
            assertEquals(network, ModelFile.load(folder.resolve("m.json")));
        }
    }

    private BigFraction number() {
        BigInteger denominator = BigInteger.valueOf(-2 - random.nextInt(9)).pow(random.nextInt(400));
        return BigFraction.of(new BigInteger(random.nextInt(100), random), denominator);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "version": 1     | "version": 99            | version 99
            "version": 1     | "version": 1.5           | 'version' must be a whole number
            stepnet-model    | other                    | 'format' must be
            "421.5"          | "1/0"                    | 'layers[0][0].bias' must be a fraction
            "421.5"          | "4x"                     | not '4x'
            "421.5"          | "1e999999999"            | exponent
            "421.5"          | 1e999999999              | exponent
            "lat": "3"       | "alt": "3"               | 'alt'
            "lat": "3"       | "long": "3"              | line 7
            "1": "1"         | "2": "1"                 | 'layers[1][0]' has a weight for '2'
            "output"         | "outputs"                | 'output' is missing
            "shallow"        | "deep"                   | two different labels
            "pattern": "1"   | "pattern": "01"          | 'training.regions[1].pattern'
            zero-one         | huber:1e999999999        | exponent
            """)
    void namesTheDamage(String from, String to, String expected) {
        String message = refusal(sample.replace(from, to));
        assertTrue(message.startsWith("m.json ") && message.contains(expected), message);
    }

    @Test
    void refusesWhatIsBeyondTheLimits() {
        assertTrue(refusal("[".repeat(100_000)).contains("nesting"));
        assertTrue(refusal(sample.replace("421.5", "9".repeat(500_000))).contains("digits"));
        assertTrue(refusal(sample + sample).contains("after its end"));
    }

    @Test
    void writesNoNumberThatItCouldNotRead() {
        Affine base = Affine.constant(
                BigFraction.of(BigInteger.ONE, BigInteger.valueOf(3).pow(25_000)));
        SavedModel model = new SavedModel(Network.of(List.of(), List.of(), base, List.of(), List.of()), null);
        Tables.assertRefuses("limit of 10000 digits", model::toJson);
    }

    @Test
    void refusesEveryTruncation() {
        for (int length = 0; length < sample.strip().length(); length++) {
            assertTrue(refusal(sample.substring(0, length)).contains("not a usable model file"));
        }
    }

    @Test
    void aChangedCharacterLoadsOrGetsOneLine() {
        String alphabet = "{}[]\",:-/.e019x ";
        for (int trial = 0; trial < 2000; trial++) {
            StringBuilder text = new StringBuilder(sample);
            text.setCharAt(random.nextInt(text.length()), alphabet.charAt(random.nextInt(alphabet.length())));
            SavedModel model;
            try {
                model = parse(text.toString());
            } catch (BadInputException e) {
                assertFalse(e.getMessage().contains("\n"), e.getMessage());
                continue;
            }
            assertEquals(model.network(), parse(text(model)).network());
        }
    }

    private static String text(SavedModel model) {
        return new String(model.toJson(), UTF_8);
    }
}
