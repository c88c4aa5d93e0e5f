package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.ConvexLoss;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** The API as a caller meets it. */
class TrainerTest {
    private static final Dataset XOR = Dataset.builder()
            .column("a", 0, 0, 1, 1)
            .column("b", 0, 1, 0, 1)
            .labels(List.of("same", "differ", "differ", "same"))
            .build();

    private static Loss own(double floor) {
        return Loss.of(new ConvexLoss() {
            @Override
            public double value(double target, double output) {
                return Math.max(floor, 1 + floor - target * output);
            }

            @Override
            public double subgradient(double target, double output) {
                return target * output < 1 ? -target : 0;
            }
        });
    }

    @Test
    void twoNeuronsClassifyXor() {
        assertEquals(1, Trainer.builder().build().fit(XOR).objective());
        Fit fit = Trainer.builder().layers(2).build().fit(XOR);
        assertTrue(fit.isOptimal());
        assertEquals("differ", fit.network().classify(0, 1));
        assertEquals("same", fit.network().classify(1, 1));
    }

    @Test
    void aThresholdIsMidwayAndShortAndUselessNeuronsAreLeftOut() {
        Dataset data = Dataset.builder()
                .column("year", 1897, 1898, 1899, 1900)
                .target(5, 5, 2.5, 2.5)
                .build();
        Fit fit = Trainer.builder().layers(3).build().fit(data);
        assertEquals(
                List.of(List.of(Affine.of(Map.of(0, BigFraction.ONE), BigFraction.of(-3797, 2)))),
                fit.network().layers());
        assertEquals(
                List.of(5.0, 2.5),
                fit.regions().stream()
                        .map(region -> region.law().bias().doubleValue())
                        .toList());
    }

    @Test
    void anExactFitKeepsItsFractions() {
        Dataset data = Dataset.builder()
                .column("x", 0, 3, 6, 7, 14, 21)
                .target(0, 1, 2, 11, 12, 13)
                .build();
        Fit fit = Trainer.builder().shortcut().build().fit(data);
        assertTrue(fit.isOptimal());
        assertEquals(BigFraction.ZERO, fit.exactObjective());
        assertEquals(BigFraction.of(1, 3), fit.network().output(List.of(BigDecimal.ONE)));
    }

    @Test
    void aDoubleIsReadAsItsShortestDecimal() {
        Column column = Column.of(0.1, 0.1 + 0.2, Double.parseDouble("2e23"), Double.MIN_VALUE);
        assertEquals(
                List.of("0.1", "0.30000000000000004", "2E+23", "5E-324"),
                List.of(0, 1, 2, 3).stream()
                        .map(row -> column.get(row).toString())
                        .toList());
    }

    @Test
    void aCallersLossSeesLabelsAsSigns() {
        Fit hinge = Trainer.builder().loss(own(0)).build().fit(XOR);
        assertTrue(hinge.isOptimal());
        assertEquals(2, hinge.objective(), 1e-6);
        assertEquals(XOR.labels(), hinge.network().labels());
    }

    private static void assertRefused(String words, Executable call) {
        String message = assertThrows(BadInputException.class, call).getMessage();
        assertTrue(message.contains(words), message);
    }

    @Test
    void badInputIsRefusedWithItsCause() {
        assertRefused("width", () -> Trainer.builder().layers(2, 0));
        assertRefused("gap", () -> Trainer.builder().gap(Double.NaN));
        assertRefused(
                "'c'", () -> Trainer.builder().inputs(List.of("c")).build().fit(XOR));
        assertRefused("have 4", () -> Trainer.builder().minRows(5).build().fit(XOR));
        assertRefused(
                "not labels",
                () -> Trainer.builder().loss(Loss.squared()).build().fit(XOR));
        assertRefused(
                "at least 0", () -> Trainer.builder().loss(own(-5)).build().fit(XOR));
        assertRefused("row 2", () -> Column.of(1, Double.NaN));
        assertRefused("exponent", () -> Column.of(List.of(new BigDecimal("1e999999999"))));
        assertRefused("negative", () -> Dataset.builder().weights(1, -1));
        Dataset weightless =
                Dataset.builder().column("x", 1, 2).target(3, 4).weights(0, 0).build();
        assertRefused("every row has weight 0", () -> Trainer.builder().build().fit(weightless));
        assertRefused(
                "every row has weight 0",
                () -> Selector.widthsUpTo(1).select(Trainer.builder().build(), weightless));
        assertRefused(
                "has 1 rows",
                () -> Dataset.builder().column("x", 1).target(1, 2).build());
        assertRefused("between 0 and 1", () -> Loss.parse("quantile:1"));
    }
}
