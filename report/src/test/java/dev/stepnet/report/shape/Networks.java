package dev.stepnet.report.shape;

import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Networks of x and y for tests. */
public final class Networks {
    private Networks() {}

    /** The weights in order, then the bias. */
    public static Affine affine(int... coefficients) {
        Map<Integer, BigFraction> weights = new HashMap<>();
        for (int i = 0; i < coefficients.length - 1; i++) {
            weights.put(i, BigFraction.of(coefficients[i]));
        }
        return Affine.of(weights, BigFraction.of(coefficients[coefficients.length - 1]));
    }

    /** Small whole weights make walls that coincide, run parallel and meet in threes. */
    static Network random(Random random, boolean labelled) {
        List<List<Affine>> layers = new ArrayList<>();
        int below = 2;
        for (int depth = random.nextInt(4); depth > 0; depth--) {
            layers.add(functions(random, 1 + random.nextInt(7), below));
            below = layers.get(layers.size() - 1).size();
        }
        int regressors = random.nextBoolean() ? 2 : 0;
        return Network.of(
                List.of("x", "y"),
                layers,
                functions(random, 1, regressors).get(0),
                functions(random, layers.isEmpty() ? 0 : below, regressors),
                labelled ? List.of("no", "yes") : List.of());
    }

    private static List<Affine> functions(Random random, int count, int inputs) {
        return Stream.generate(() -> affine(random.ints(inputs + 1L, -2, 3).toArray())
                        .times(BigFraction.of(1, 1 + random.nextInt(3))))
                .limit(count)
                .toList();
    }
}
