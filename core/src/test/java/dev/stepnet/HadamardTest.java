package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.hadamard.VariationBounds;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HadamardTest {
    private static int[][] entries(Hadamard matrix) {
        return IntStream.range(0, matrix.order())
                .mapToObj(i -> IntStream.range(0, matrix.order())
                        .map(j -> matrix.entry(i, j))
                        .toArray())
                .toArray(int[][]::new);
    }

    @Test
    void bothKindsAreHadamardAtEveryOrder() {
        for (int order = 2; order <= Hadamard.maxOrder(); order *= 2) {
            assertEquals(order, Hadamard.of(entries(Hadamard.sylvester(order))).order());
            assertEquals(
                    order, Hadamard.of(entries(Hadamard.pseudoNoise(order))).order());
        }
    }

    /** Degree k has phi(2^k - 1) / k primitive polynomials. */
    @Test
    void acceptsJustThePrimitivePolynomials() {
        int[] primitive = {0, 1, 1, 2, 2, 6, 6, 18};
        for (int degree = 1; degree < primitive.length; degree++) {
            int order = 1 << degree;
            assertEquals(
                    primitive[degree],
                    IntStream.range(order, 2 * order)
                            .filter(bits -> isAccepted(order, bits))
                            .count());
        }
    }

    private static boolean isAccepted(int order, int bits) {
        String polynomial = IntStream.range(0, Integer.SIZE)
                .filter(power -> ((bits >> power) & 1) == 1)
                .mapToObj(power -> "x^" + power)
                .collect(Collectors.joining("+"));
        Hadamard matrix;
        try {
            matrix = Hadamard.pseudoNoise(order, polynomial);
        } catch (BadInputException e) {
            assertTrue(e.getMessage().contains("not primitive"), e.getMessage());
            return false;
        }
        return Hadamard.of(entries(matrix)).order() == order;
    }

    @Test
    void boundsAreRoundedDown() {
        assertEquals(BigDecimal.ONE, Hadamard.sylvester(2).lowerBound());
        assertEquals(Optional.empty(), Hadamard.sylvester(2).paperBound());
        // sqrt(4 - 2 sqrt(2)) = 1.0823922..., and sqrt(8) / 3 = 0.94280904...
        assertEquals(new BigDecimal("1.082392"), Hadamard.sylvester(4).lowerBound());
        assertEquals(
                Optional.of(new BigDecimal("0.9428090")), Hadamard.sylvester(8).paperBound());
        assertEquals(Optional.of(BigDecimal.valueOf(2)), Hadamard.sylvester(256).paperBound());
    }

    /** The published proof is a sketch, so its bound stands on the other. */
    @Test
    void thePapersBoundFollowsFromOursAtEveryOrder() {
        for (int order = 4; order <= Hadamard.maxOrder(); order += 4) {
            assertTrue(VariationBounds.published(order).orElseThrow().compareTo(VariationBounds.spectral(order)) < 0);
        }
    }

    @Test
    void refusesEntriesThatAreNotSigns() {
        assertThrows(BadInputException.class, () -> Hadamard.of(new int[][] {{1, 1}, {1, -2}}));
        assertThrows(
                IndexOutOfBoundsException.class, () -> Hadamard.sylvester(2).entry(0, 2));
    }
}
