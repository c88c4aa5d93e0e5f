package dev.stepnet.exact;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.stepnet.work.Meter;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class IndependentColumnsTest {
    private static int[] independent(long[]... columns) {
        return IndependentColumns.besideOnes(
                Arrays.stream(columns).map(Integers::of).toList(), columns[0].length, Meter.unlimited());
    }

    @Test
    void keepsTheFirstOfColumnsThatDependOnOneAnother() {
        long[] first = {1, 0, 0, 5};
        long[] constant = {7, 7, 7, 7};
        long[] shifted = {-1, 1, 1, -9};
        long[] other = {0, 1, 0, 0};
        assertArrayEquals(new int[] {0, 3}, independent(first, constant, shifted, other));
        assertArrayEquals(new int[] {0, 1}, independent(first, other));
    }

    @Test
    void keepsAColumnThatOnlyVanishesModuloThePrime() {
        assertArrayEquals(new int[] {0}, independent(new long[] {0, Integer.MAX_VALUE}));
    }
}
