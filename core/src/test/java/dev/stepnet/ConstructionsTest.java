package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stepnet.data.BadInputException;
import dev.stepnet.network.Network;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;

class ConstructionsTest {
    @Test
    void signProductIsRightOnEverySignPattern() {
        for (int n = 1; n <= 5; n++) {
            check(Constructions.signProduct(n), List.of(2 * n, n + 1), new double[] {-0.5, 0, 3}, x -> {
                double product = Arrays.stream(x).reduce(1, (a, b) -> a * b);
                return product > 0 ? 1 : 0;
            });
        }
    }

    @Test
    void braidIsRightOnEveryOrderWithTies() {
        for (int n = 2; n <= 4; n++) {
            int pairs = n * (n - 1) / 2;
            check(Constructions.braid(n), List.of(2 * pairs, pairs + 1), new double[] {-1, 0, 0.5, 2}, x -> {
                double product = 1;
                for (int j = 0; j < x.length; j++) {
                    for (int i = 0; i < j; i++) {
                        product *= x[j] - x[i];
                    }
                }
                return product > 0 ? 1 : 0;
            });
        }
    }

    @Test
    void innerProductIsRightOnTheCube() {
        for (int d = 2; d <= 8; d += 2) {
            check(Constructions.innerProduct(d), List.of(d / 2, d / 2), new double[] {0, 1}, x -> {
                double sum = 0;
                for (int i = 0; i < x.length / 2; i++) {
                    sum += x[i] * x[i + x.length / 2];
                }
                return sum % 2 == 0 ? 1 : -1;
            });
        }
    }

    @Test
    void sizesBeyondTheLimitsAreRefused() {
        assertThrows(BadInputException.class, () -> Constructions.signProduct(0));
        assertThrows(BadInputException.class, () -> Constructions.signProduct(501));
        assertThrows(BadInputException.class, () -> Constructions.braid(1));
        assertThrows(BadInputException.class, () -> Constructions.braid(33));
        assertThrows(BadInputException.class, () -> Constructions.innerProduct(7));
        assertThrows(BadInputException.class, () -> Constructions.innerProduct(1002));
    }

    private static void check(Network network, List<Integer> widths, double[] grid, ToDoubleFunction<double[]> truth) {
        assertEquals(widths, network.layers().stream().map(List::size).toList());
        double[] x = new double[network.inputs().size()];
        for (int point = 0; point < Math.pow(grid.length, x.length); point++) {
            for (int i = 0, rest = point; i < x.length; i++, rest /= grid.length) {
                x[i] = grid[rest % grid.length];
            }
            assertEquals(truth.applyAsDouble(x), network.predict(x), Arrays.toString(x));
        }
    }
}
