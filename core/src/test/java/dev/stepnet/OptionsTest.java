package dev.stepnet;

import static dev.stepnet.testing.OptionSamples.DATA;
import static dev.stepnet.testing.OptionSamples.PLAIN;
import static dev.stepnet.testing.OptionSamples.using;
import static dev.stepnet.testing.OptionSamples.value;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Option;
import dev.stepnet.testing.Shelf;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** No option may be lost between the builder and any fit that is made in its name. */
class OptionsTest {
    static List<Option<?>> options() {
        return ModelClass.OPTIONS;
    }

    private static Trainer.Builder trainer(ModelClass modelClass) {
        Trainer.Builder builder = Trainer.builder();
        ModelClass.OPTIONS.forEach(option -> copy(option, modelClass, builder));
        return builder;
    }

    private static <T> void copy(Option<T> option, ModelClass from, Trainer.Builder to) {
        to.set(option, from.get(option));
    }

    @Test
    void everyDeclaredOptionIsListed() throws IllegalAccessException {
        for (var field : ModelClass.class.getFields()) {
            if (field.get(null) instanceof Option<?> option) {
                assertTrue(ModelClass.OPTIONS.contains(option), field::getName);
            }
        }
    }

    @Test
    void whatGoesWithoutSayingIsNotNamed() {
        assertEquals(
                Map.of("inputs", List.of("x0", "x1")),
                Trainer.builder().build().fit(DATA).options());
    }

    @ParameterizedTest
    @MethodSource("options")
    void aFitNamesIt(Option<?> option) {
        assertEquals(
                value(option),
                trainer(using(option)).build().fit(DATA).options().get(option.name()));
    }

    @ParameterizedTest
    @MethodSource("options")
    void aSelectionKeepsIt(Option<?> option) {
        Selector selector = option.equals(ModelClass.PENALTY) ? Selector.penalties(0.25) : Selector.widthsUpTo(2);
        List<Candidate> path =
                selector.select(trainer(using(option)).build(), DATA).path();
        assertEquals(value(option), path.get(path.size() - 1).fit().options().get(option.name()));
    }

    /** Folds and the bootstrap make their fits in this way. */
    @ParameterizedTest
    @MethodSource("options")
    void aRefitHasIt(Option<?> option) {
        Refits refits = new Refits(trainer(using(option)).build(), DATA);
        assertEquals(
                using(option).named(),
                refits.fit(refits.modelClass().forPart(BigFraction.ONE, 1), DATA, null, 1)
                        .options());
    }

    @Test
    void aPartOfTheTableIsAskedForItsShare() {
        assertEquals(
                3, using(ModelClass.MIN_ROWS).forPart(BigFraction.of(3, 5), 0.5).minRows());
        assertEquals(
                new BigDecimal("0.125"),
                using(ModelClass.PENALTY).forPart(BigFraction.of(3, 5), 0.5).get(ModelClass.PENALTY));
    }

    @ParameterizedTest
    @MethodSource("options")
    void aCheckpointMadeWithoutItIsRefused(Option<?> option) {
        Shelf shelf = new Shelf();
        trainer(PLAIN).checkpoint(shelf).build().fit(DATA);
        Trainer other = trainer(using(option)).checkpoint(shelf).build();
        String message =
                assertThrows(BadInputException.class, () -> other.fit(DATA)).getMessage();
        assertTrue(message.contains(option.name()), message);
    }
}
