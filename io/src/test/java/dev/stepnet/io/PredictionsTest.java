package dev.stepnet.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.model.Model;
import dev.stepnet.io.model.RegionNumber;
import dev.stepnet.io.table.Predictions;
import dev.stepnet.network.Network;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class PredictionsTest {
    private final Random random = new Random(11);

    /** Small weights on a small grid put many rows exactly on a wall. */
    @Test
    void agreeWithTheNetworksOwnEvaluation() throws IOException {
        RandomNetworks networks =
                new RandomNetworks(random, () -> BigFraction.of(random.nextInt(5) - 2, random.nextBoolean() ? -3 : 2));
        StringBuilder table = new StringBuilder("x,z\n");
        for (int i = 0; i < 81; i++) {
            table.append(BigDecimal.valueOf(5L * (i / 9 - 4), 1) + "," + (i % 9 - 4) + "\n");
        }
        Source source =
                new Source("t", () -> new ByteArrayInputStream(table.toString().getBytes(UTF_8)));
        for (int trial = 0; trial < 60; trial++) {
            Network network = networks.next(List.of("x", "z"), trial % 4, List.of());
            StringWriter out = new StringWriter();
            new Predictions(new Model(network, null), source, Tables.DETECTED, notice -> {})
                    .writeCsv(out, text -> text);
            List<String> lines = out.toString().lines().skip(1).toList();
            assertEquals(81, lines.size());
            for (String line : lines) {
                String[] cells = line.split(",", -1);
                List<BigDecimal> row = List.of(new BigDecimal(cells[0]), new BigDecimal(cells[1]));
                assertEquals(RegionNumber.of(network.region(row)).toString(), cells[2]);
                BigFraction exact = network.output(row);
                double error =
                        Fractions.of(new BigDecimal(cells[3])).subtract(exact).doubleValue();
                assertTrue(Math.abs(error) <= 1e-16 * Math.abs(exact.doubleValue()), line);
                Fractions.exactDecimal(exact).ifPresent(decimal -> assertEquals(decimal.toPlainString(), cells[3]));
            }
        }
    }
}
