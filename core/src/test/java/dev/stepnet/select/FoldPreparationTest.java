package dev.stepnet.select;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Fills and balanced weights are made afresh for each fold and each bootstrap sample. */
class FoldPreparationTest {
    private static Column column(Integer... values) {
        Column.Builder column = Column.builder();
        for (Integer value : values) {
            if (value == null) {
                column.addMissing();
            } else {
                column.add(BigDecimal.valueOf(value));
            }
        }
        return column.build();
    }

    private static String values(Column column) {
        return IntStream.range(0, column.size())
                .mapToObj(row -> column.get(row).toPlainString())
                .collect(Collectors.joining(" "));
    }

    private static BigDecimal weightOf(Dataset data, int label) {
        return IntStream.range(0, data.rows())
                .filter(row -> data.target().get(row).intValue() == label)
                .mapToObj(data.weights().orElseThrow()::get)
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .stripTrailingZeros();
    }

    /** 300 rows, of which 40 have the label 1. */
    private static Dataset.Builder rare() {
        return Dataset.builder()
                .column("x", IntStream.range(0, 300).asDoubleStream().toArray())
                .target(IntStream.range(0, 300)
                        .map(row -> row % 15 < 2 ? 1 : 0)
                        .asDoubleStream()
                        .toArray());
    }

    @Test
    void aSampleKeepsTheRowsOfARareLabelAndTheOddsOfTheTable() {
        Dataset sample = RowSample.of(rare().build(), 170, Loss.logistic(), true, 0);
        assertEquals(170, sample.rows());
        assertEquals(40, weightOf(sample, 1).doubleValue());
        assertEquals(260, weightOf(sample, 0).doubleValue());
        Dataset balanced = RowSample.of(rare().build().balanced(), 80, Loss.logistic(), true, 0);
        assertEquals(
                1, weightOf(balanced, 0).doubleValue() / weightOf(balanced, 1).doubleValue(), 0.01);
    }

    @Test
    void aMissingRowHoldsTheMedian() {
        assertEquals("9 2 1 2", values(column(9, null, 1, 2)));
        assertEquals("9 5.5 2", values(column(9, null, 2)));
        assertEquals("0", values(column((Integer) null)));
    }

    @Test
    void noHeldOutValueInformsAFill() {
        Column x = column(1, null, 3, null, 100, 200, 300, 400, 500);
        Dataset data = Dataset.builder().column("x", x).target(new double[9]).build();
        Folds folds = Folds.inTimeOrder(data, Loss.squared(), 2);
        assertEquals("200", x.fill().toPlainString());
        assertEquals("1 2 3", values(folds.training(0).columns().get("x")));
        assertEquals("2 100 200", values(folds.heldOut(0).columns().get("x")));
        assertEquals("1 51.5 3 51.5 100 200", values(folds.training(1).columns().get("x")));
    }

    @Test
    void balancedLabelsWeighExactlyTheSame() {
        Dataset data = rare().weights(
                        new Random(1).ints(300, 0, 9).asDoubleStream().toArray())
                .build();
        Dataset balanced = data.balanced();
        assertEquals(weightOf(balanced, 0), weightOf(balanced, 1));
        assertEquals(
                1, Rows.totalWeight(balanced).divide(Rows.totalWeight(data)).doubleValue(), 1e-3);
        assertThrows(
                BadInputException.class,
                () -> rare().target(IntStream.range(0, 300).asDoubleStream().toArray())
                        .build()
                        .balanced());
    }

    @Test
    void eachFoldIsBalancedByItsOwnRows() {
        Dataset data = rare().build().balanced();
        Folds folds = Folds.shuffled(data, Loss.zeroOne(), 7, 0);
        BigDecimal heldOut = BigDecimal.ZERO;
        for (int fold = 0; fold < folds.count(); fold++) {
            assertEquals(weightOf(folds.training(fold), 0), weightOf(folds.training(fold), 1));
            heldOut = heldOut.add(weightOf(folds.heldOut(fold), 1));
        }
        assertEquals(0, weightOf(data, 1).compareTo(heldOut));
    }

    @Test
    void aBootstrapSampleIsBalancedAndItsLabelsAreAsRareAsBefore() {
        Dataset data = rare().build().balanced();
        Network even = Network.of(List.of("x"), List.of(), Affine.ZERO, List.of(), List.of("0", "1"));
        Resampler resampler = new Resampler(even, Loss.logistic(), data, 0);
        long ones = 0;
        for (int draw = 0; draw < 20; draw++) {
            Dataset sample = resampler.next();
            assertEquals(weightOf(sample, 0), weightOf(sample, 1));
            ones += IntStream.range(0, 300)
                    .filter(row -> sample.target().get(row).signum() > 0)
                    .count();
        }
        assertEquals(40, ones / 20.0, 5);
    }
}
