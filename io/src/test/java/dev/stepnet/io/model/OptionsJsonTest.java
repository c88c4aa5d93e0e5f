package dev.stepnet.io.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.prose.ModelText;
import dev.stepnet.io.text.Json;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Option;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** No option of training may be lost on its way through a model file. */
class OptionsJsonTest {
    private static final Option<Integer> COUNT = single("a_count", 0, Integer::valueOf);
    private static final List<Option<?>> WITH_FURTHER_ONES = Stream.concat(
                    ModelClass.OPTIONS.stream(),
                    Stream.<Option<?>>of(
                            COUNT,
                            single("a_price", BigDecimal.ZERO, BigDecimal::new),
                            single("a_share", 0.0, Double::valueOf),
                            single("a_switch", false, Boolean::valueOf),
                            new Option<List<String>>("some_columns", List.of(), names -> names, List::copyOf)))
            .toList();

    private static <T> Option<T> single(String name, T usual, Function<String, T> parse) {
        return new Option<>(name, usual, value -> value, texts -> parse.apply(texts.get(0)));
    }

    private static <T> ModelClass unusual(ModelClass rest, Option<T> option) {
        for (String text : List.of("0.25", "3", "true", "huber:1.5")) {
            try {
                ModelClass changed = rest.with(option, option.fromTexts().apply(List.of(text)));
                if (changed.uses(option)) {
                    return changed;
                }
            } catch (IllegalArgumentException e) {
                // The next text may suit it.
            }
        }
        throw new AssertionError("give this test a value for " + option);
    }

    private static String write(ModelClass modelClass, List<Option<?>> known) {
        return Json.line(OptionsJson.write(new TrainingOptions("y", "w", modelClass), known));
    }

    private static ModelClass read(String json) {
        return OptionsJson.read(new JsonCursor("options", Json.parse(json.getBytes(UTF_8))), WITH_FURTHER_ONES)
                .modelClass();
    }

    @Test
    void everyOptionComesBackAndDisturbsNoOther() {
        for (Option<?> option : WITH_FURTHER_ONES) {
            ModelClass written = unusual(ModelClass.USUAL, option);
            ModelClass read = read(write(written, WITH_FURTHER_ONES));
            WITH_FURTHER_ONES.forEach(each -> assertEquals(written.get(each), read.get(each), each.name()));
        }
    }

    @Test
    void aModelFileKeepsEveryOptionAndShowsIt() {
        Network network = Network.of(List.of(), List.of(), Affine.ZERO, List.of(), List.of());
        Set<String> shown = new HashSet<>();
        for (Option<?> option : ModelClass.OPTIONS) {
            TrainingOptions options = new TrainingOptions(
                    "y", null, ModelClass.of(unusual(ModelClass.USUAL, option).named()));
            TrainingRecord training = new TrainingRecord(
                    options,
                    new TrainingRecord.Data(1, "", Map.of()),
                    new TrainingRecord.Outcome(BigDecimal.ONE, null, null),
                    List.of(),
                    BreakGaps.NONE);
            byte[] file = new SavedModel(network, training).toJson();
            SavedModel read = SavedModel.read(new Source("m", () -> new ByteArrayInputStream(file)));
            assertEquals(options, read.training().options());
            assertTrue(shown.add(ModelText.provenance(read)), option.name());
            assertTrue(ModelText.provenance(read).contains("--" + option.name().replace('_', '-')), option.name());
        }
    }

    @Test
    void anOptionThatIsNotUsedChangesNoFile() {
        assertEquals(
                "{\"target\": \"y\", \"inputs\": [], \"layers\": [1], \"regressors\": [], \"no_base\": false,"
                        + " \"loss\": \"squared\", \"weights\": \"w\", \"min_rows\": 1}",
                write(ModelClass.USUAL, WITH_FURTHER_ONES));
    }

    @Test
    void aDamagedValueIsRefusedByItsKey() {
        String json = write(ModelClass.USUAL.with(COUNT, 77), WITH_FURTHER_ONES);
        for (String damaged : List.of("1.5", "[]", "true", "\"1e999999999\"")) {
            String message = assertThrows(BadInputException.class, () -> read(json.replace("77", damaged)))
                    .getMessage();
            assertTrue(message.contains("'options.a_count'"), message);
        }
    }
}
