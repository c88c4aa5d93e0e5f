package dev.stepnet.lp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Optimisation;

/** Both simplex methods against ojAlgo, on programs full of ties and of dependent columns. */
class SimplexTest {
    private static Hinges program(Random random) {
        Hinges lp = Hinges.allocate(5 + random.nextInt(80), 1 + random.nextInt(5));
        int range = random.nextBoolean() ? 2 : 20;
        boolean repeated = random.nextInt(3) == 0;
        Arrays.setAll(lp.a(), k -> repeated && k % lp.columns() == 1 ? 3 * lp.a()[k - 1] : random.nextInt(range));
        Arrays.setAll(lp.b(), i -> random.nextInt(range));
        Arrays.setAll(lp.low(), i -> -random.nextInt(3));
        Arrays.setAll(lp.high(), i -> random.nextInt(4));
        return lp;
    }

    /** The dual program's maximum, checked for feasibility. */
    private static double reference(Hinges lp) {
        System.setProperty("shut.up.ojAlgo", "true");
        ExpressionsBasedModel model = new ExpressionsBasedModel();
        IntStream.range(0, lp.rows())
                .forEach(i -> model.addVariable()
                        .lower(lp.low()[i])
                        .upper(lp.high()[i])
                        .weight(lp.b()[i]));
        for (int j = 0; j < lp.columns(); j++) {
            Expression balance = model.addExpression().level(0);
            for (int i = 0; i < lp.rows(); i++) {
                balance.set(i, lp.a()[i * lp.columns() + j]);
            }
        }
        Optimisation.Result result = model.maximise();
        assertTrue(result.getState().isOptimal() && model.validate(result));
        return result.getValue();
    }

    private static BigInteger big(double value) {
        return BigInteger.valueOf((long) value);
    }

    private static double exactly(Hinges lp, Hinges start) {
        return ExactSimplex.solve(
                        i -> new ExactSimplex.Row(
                                Arrays.stream(lp.a(), i * lp.columns(), (i + 1) * lp.columns())
                                        .mapToObj(SimplexTest::big)
                                        .toArray(BigInteger[]::new),
                                big(lp.b()[i]),
                                big(lp.low()[i]),
                                big(lp.high()[i])),
                        start,
                        Meter.unlimited())
                .value()
                .doubleValue();
    }

    @Test
    void bothReachTheOptimum() {
        Seeds.repeat(80, "simplex", random -> {
            Hinges lp = program(random);
            double optimum = reference(lp);
            double[] x = Simplex.solve(lp, Meter.unlimited()).x();
            double value = IntStream.range(0, lp.rows())
                    .mapToDouble(i -> Math.max(
                            lp.low()[i] * (lp.b()[i] - lp.dot(i, x)), lp.high()[i] * (lp.b()[i] - lp.dot(i, x))))
                    .sum();
            assertEquals(optimum, value, 1e-6);
            assertEquals(optimum, exactly(lp, lp), 1e-6);
        });
    }

    @Test
    void theExactMethodRecoversFromAnyStart() {
        Seeds.repeat(80, "start", random -> {
            Hinges lp = program(random);
            Hinges unrelated = new Hinges(
                    lp.columns(),
                    random.doubles(lp.a().length).toArray(),
                    random.doubles(lp.rows()).toArray(),
                    lp.low(),
                    lp.high());
            assertEquals(reference(lp), exactly(lp, unrelated), 1e-6);
        });
    }
}
