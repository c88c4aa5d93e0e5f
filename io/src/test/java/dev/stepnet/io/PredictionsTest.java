package dev.stepnet.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.coding.Predictions;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.model.RegionNumber;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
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
        for (int trial = 0; trial < 60; trial++) {
            Network network = networks.next(List.of("x", "z"), trial % 4, List.of());
            List<String> lines = predict(network, table.toString());
            assertEquals(81, lines.size());
            for (String line : lines) {
                String[] cells = line.split(",", -1);
                List<BigDecimal> row = List.of(new BigDecimal(cells[0]), new BigDecimal(cells[1]));
                assertEquals(RegionNumber.of(network.region(row)), Long.parseLong(cells[2]));
                BigFraction exact = network.output(row);
                double error =
                        Fractions.of(new BigDecimal(cells[3])).subtract(exact).doubleValue();
                assertTrue(Math.abs(error) <= 1e-16 * Math.abs(exact.doubleValue()), line);
                Fractions.exactDecimal(exact).ifPresent(decimal -> assertEquals(decimal.toPlainString(), cells[3]));
            }
        }
    }

    @Test
    void aRegionsNumberIsItsPatternModuloAPrime() {
        BigInteger prime = BigInteger.TEN.pow(15).subtract(BigInteger.valueOf(11));
        for (int width : new int[] {0, 1, 5, 49, 50, 64, 65, 3000}) {
            BigInteger sum = new BigInteger(width, random);
            BitSet pattern = new BitSet();
            IntStream.range(0, width).filter(sum::testBit).forEach(pattern::set);
            assertEquals((width <= 49 ? sum : sum.mod(prime)).longValueExact(), RegionNumber.of(pattern));
        }
    }

    /** As a compiled ensemble has thousands of neurons. */
    @Test
    void aWideLayersRegionsHaveNumbersThatASpreadsheetTellsApart() throws IOException {
        int width = 1200;
        List<Affine> stairs = IntStream.range(0, width)
                .mapToObj(j -> Affine.of(Map.of(0, BigFraction.ONE), BigFraction.of(-j)))
                .toList();
        List<Affine> terms = Collections.nCopies(width, Affine.constant(BigFraction.ONE));
        Network network = Network.of(List.of("x"), List.of(stairs), Affine.ZERO, terms, List.of());
        String table =
                IntStream.rangeClosed(0, 100).mapToObj(i -> 12 * i + "\n").collect(joining("", "x\n", ""));
        List<String> regions = predict(network, table).stream()
                .map(line -> line.split(",", -1)[1])
                .toList();
        assertEquals(101, Set.copyOf(regions).size());
        regions.forEach(region -> assertTrue(region.matches("[0-9]{1,15}"), region));
    }

    /** The grid has more regions than are remembered. */
    @Test
    void aLongTableReportsTheRowsThatAreWritten() throws IOException {
        int side = 110;
        List<Affine> walls = IntStream.range(0, 2 * side)
                .mapToObj(j -> Affine.of(Map.of(j % 2, BigFraction.ONE), BigFraction.of(-(j / 2))))
                .toList();
        Network network = Network.of(
                List.of("x", "z"),
                List.of(walls),
                Affine.ZERO,
                Collections.nCopies(walls.size(), Affine.constant(BigFraction.ONE)),
                List.of());
        String table = IntStream.range(0, side * side)
                .mapToObj(i -> i / side + "," + i % side + "\n")
                .collect(joining("", "x,z\n", ""));
        List<Long> reports = new ArrayList<>();
        List<String> lines = predict(network, table, reports::add);
        assertEquals(side * side, lines.size());
        IntStream.range(0, lines.size())
                .forEach(i -> assertTrue(lines.get(i).endsWith("," + (i / side + i % side)), lines.get(i)));
        assertEquals(List.of(0L, 4096L, 8192L), reports);
    }

    private static List<String> predict(Network network, String table) throws IOException {
        return predict(network, table, rows -> {});
    }

    /** The lines of CSV below the header. */
    private static List<String> predict(Network network, String table, LongConsumer progress) throws IOException {
        Source source = new Source("t", () -> new ByteArrayInputStream(table.getBytes(UTF_8)));
        StringWriter out = new StringWriter();
        new Predictions(new SavedModel(network, null), source, Tables.DETECTED, notice -> {})
                .withProgress(progress)
                .writeCsv(out, false, text -> text);
        return out.toString().lines().skip(1).toList();
    }
}
