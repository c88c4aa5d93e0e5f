package dev.stepnet.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Fit;
import dev.stepnet.Region;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Checks a fit against its own network, evaluated row by row through the public API. */
public final class Audit {
    private Audit() {}

    public static BigFraction loss(Case problem, Network network) {
        BigFraction total = BigFraction.ZERO;
        for (Case.Row row : problem.rows()) {
            BigFraction loss = OutputOracle.rowLoss(
                            problem.loss(), Fractions.of(row.y()), network.output(values(network, row)))
                    .multiply(Fractions.of(row.weight()));
            total = problem.loss().kind() == Loss.Kind.MAX ? Fractions.max(total, loss) : total.add(loss);
        }
        return total;
    }

    private static List<BigDecimal> values(Network network, Case.Row row) {
        return network.inputs().stream()
                .map(name -> row.x().get(Integer.parseInt(name.substring(1))))
                .toList();
    }

    /** The network is of the class asked for, and has the objective and the regions that are reported. */
    public static void assertTruthful(Case problem, Fit fit) {
        Network network = fit.network();
        BigFraction total = loss(problem, network);
        Map<BitSet, Integer> sizes = new HashMap<>();
        problem.rows().forEach(row -> sizes.merge(network.region(values(network, row)), 1, Integer::sum));
        if (Set.of(Loss.Kind.LOGISTIC, Loss.Kind.POISSON, Loss.Kind.CUSTOM)
                .contains(problem.loss().kind())) {
            assertEquals(total.doubleValue(), fit.objective(), 1e-10 * fit.objective() + 1e-13, "objective");
        } else {
            assertEquals(total, fit.exactObjective(), "objective");
        }
        assertEquals(sizes, fit.regions().stream().collect(Collectors.toMap(Region::pattern, Region::rows)));
        assertTrue(sizes.values().stream().allMatch(size -> size >= problem.minRows()), "a region is too small");
        assertTrue(problem.hasBase() || network.base().equals(Affine.ZERO), "the base is not zero");
        assertReads(network, Stream.concat(Stream.of(network.base()), network.terms().stream()), problem.regressors());
        if (!network.layers().isEmpty()) {
            assertReads(network, network.layers().get(0).stream(), problem.inputs());
            assertEquals(problem.widths().length, network.layers().size());
            for (int depth = 0; depth < network.layers().size(); depth++) {
                assertTrue(network.layers().get(depth).size() <= problem.widths()[depth], "a layer is too wide");
            }
        }
    }

    private static void assertReads(Network network, Stream<Affine> functions, List<Integer> allowed) {
        assertTrue(functions
                .flatMap(function -> function.weights().keySet().stream())
                .map(network.inputs()::get)
                .allMatch(Case.names(allowed)::contains));
    }

    /** Fits, and checks that the result is truthful and proved. */
    public static Fit optimal(Case problem) {
        try {
            Fit fit = problem.trainer().build().fit(problem.dataset());
            assertTruthful(problem, fit);
            assertTrue(fit.isOptimal(), () -> fit.stoppedBy() + " at " + fit.lowerBound() + ", " + fit.objective());
            return fit;
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError(e + " for " + problem, e);
        }
    }
}
