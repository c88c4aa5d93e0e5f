package dev.stepnet.postsolve;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class CentringTest {
    /** A neuron's sides, as a table to be classified on some of its columns. */
    private static Case sides(Case table, Affine neuron, List<Integer> inputs) {
        List<Case.Row> rows = table.rows().stream()
                .map(row -> new Case.Row(
                        row.x(),
                        neuron.apply(j -> Fractions.of(row.x().get(j))).signum() > 0 ? BigDecimal.ONE : BigDecimal.ZERO,
                        BigDecimal.ONE))
                .toList();
        return new Case(rows, inputs, List.of(), new int[] {1}, true, Loss.zeroOne(), 1);
    }

    @Test
    void aNeuronReadsNoInputThatItCanDoWithout() {
        Seeds.repeat(40, "needless", random -> {
            Case table = Case.noisy(random, 8 + random.nextInt(10), 3 + random.nextInt(3), Loss.squared(), 1);
            Affine neuron = Audit.optimal(table).network().layers().get(0).get(0);
            for (int input : neuron.weights().keySet()) {
                List<Integer> rest = neuron.weights().keySet().stream()
                        .filter(other -> other != input)
                        .toList();
                assertTrue(
                        rest.isEmpty()
                                || Audit.optimal(sides(table, neuron, rest)).objective() > 0,
                        table::toString);
            }
        });
    }
}
