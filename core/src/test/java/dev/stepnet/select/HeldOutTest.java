package dev.stepnet.select;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Network;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeldOutTest {
    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max", "zero-one", "quantile:0.3", "huber:0.5"})
    void agreesWithTheLossRowByRow(String name) {
        Seeds.repeat(12, name, random -> {
            Case whole = Case.random(random, 16, 2, Loss.parse(name), false, 1);
            Case training = whole.withRows(whole.rows().subList(0, 7));
            Case test = whole.withRows(whole.rows().subList(7, 16));
            Network network = training.trainer().build().fit(training.dataset()).network();
            assertEquals(Audit.loss(test, network), HeldOut.loss(network, test.loss(), test.dataset()), test::toString);
        });
    }

    @Test
    void refusesOtherColumnsAndLabels() {
        Dataset trees = Dataset.builder()
                .column("x", 1, 2)
                .labels(List.of("ash", "elm"))
                .build();
        Network network = Trainer.builder().build().fit(trees).network();
        for (Dataset.Builder other : List.of(
                Dataset.builder().column("z", 1, 2).labels(List.of("ash", "elm")),
                Dataset.builder().column("x", 1, 2).labels(List.of("ash", "elm"), "ash"),
                Dataset.builder().column("x", 1, 2).target(0, 2))) {
            assertThrows(BadInputException.class, () -> HeldOut.loss(network, Loss.zeroOne(), other.build()));
        }
    }
}
