package dev.stepnet.output;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Rounding;
import dev.stepnet.exact.Span;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.table.Cells;
import dev.stepnet.table.Feature;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** The best output layer for given cells, and bounds on its loss, for every loss but zero-one. */
public final class ConvexOutput {
    private final Objective objective;
    private final BlockSolver solver;

    public ConvexOutput(Objective objective) {
        this.objective = objective;
        solver = switch (objective.loss.kind()) {
            case SQUARED -> new LeastSquares(objective);
            case ABSOLUTE, QUANTILE -> new QuantileSolver(objective);
            case MAX -> new MinimaxSolver(objective);
            case HUBER -> new HuberSolver(objective);
            case LOGISTIC -> new LogisticSolver(objective);
            case CUSTOM ->
                new CuttingPlanes(objective, objective.loss.function().orElseThrow());
            case ZERO_ONE -> throw new IllegalArgumentException("zero-one loss is not convex");
        };
    }

    /** A quick bound on the blocks' least loss. It may stop early once it reaches {@code enough}. */
    public Estimate estimate(List<Block> blocks, double enough, Meter meter) {
        boolean largest = objective.loss.kind() == Loss.Kind.MAX;
        double lower = 0;
        double upper = 0;
        for (int i = 0; i < blocks.size() && lower < enough; i++) {
            if (blocks.get(i).size() > 0) {
                Estimate part = solver.estimate(blocks.get(i), meter);
                double proven = part.lower() > 0 && Double.isFinite(part.lower()) ? part.lower() : 0;
                lower = largest ? Math.max(lower, proven) : Rounding.down(lower + proven, 1);
                upper = largest ? Math.max(upper, part.upper()) : upper + part.upper();
            }
        }
        return new Estimate(lower, upper);
    }

    /** The blocks' least loss from below, exactly or well within the loss's tolerance. */
    public BigFraction lowerBound(List<Block> blocks, Meter meter) {
        return blocks.stream().map(block -> solve(block, meter).lower()).reduce(BigFraction.ZERO, objective::combine);
    }

    private BlockSolver.Solution solve(Block block, Meter meter) {
        if (block.size() > 0) {
            return solver.solve(block, meter);
        }
        BigFraction[] zero = new BigFraction[block.laws() * objective.lawSize];
        Arrays.fill(zero, BigFraction.ZERO);
        return new BlockSolver.Solution(zero, BigFraction.ZERO, BigFraction.ZERO);
    }

    public OutputFit fit(Cells cells, Meter meter) {
        BigFraction lower = BigFraction.ZERO;
        BigFraction upper = BigFraction.ZERO;
        List<BigFraction[]> laws = new ArrayList<>();
        int size = objective.lawSize;
        for (Block block : Block.of(objective, cells, meter)) {
            BlockSolver.Solution solution = solve(block, meter);
            lower = objective.combine(lower, solution.lower());
            upper = objective.combine(upper, solution.upper());
            for (int[] uses : block.uses()) {
                meter.spend(50L * Meter.BIG * size * uses.length);
                BigFraction[] law = new BigFraction[size];
                Arrays.setAll(
                        law,
                        j -> Arrays.stream(uses)
                                .mapToObj(used -> solution.coefficients()[used * size + j])
                                .reduce(BigFraction.ZERO, BigFraction::add));
                law[0] = law[0].add(objective.target.offset());
                laws.add(law);
            }
        }
        return new OutputFit(withLaws(objective, cells, laws, meter), lower, upper);
    }

    /** An output layer that gives each cell its law, stated on (1, integer regressors). Some must exist. */
    public static Draft withLaws(Objective objective, Cells cells, List<BigFraction[]> laws, Meter meter) {
        int unknowns = cells.width() + 1;
        int size = objective.lawSize;
        BigInteger common = Fractions.commonDenominator(
                laws.stream().flatMap(Arrays::stream).toArray(BigFraction[]::new));
        Span span = new Span(unknowns + size, meter);
        for (int cell = 0; cell < cells.count(); cell++) {
            BigInteger[] equation = Arrays.copyOf(
                    Block.vector(cells.width(), cells.patterns().get(cell), objective.hasBase), unknowns + size);
            System.arraycopy(Fractions.numerators(common, laws.get(cell)), 0, equation, unknowns, size);
            span.add(equation);
        }
        BigFraction[][] solutions = new BigFraction[size][];
        Arrays.setAll(solutions, j -> span.solve(unknowns, unknowns + j));
        List<Affine> parts = new ArrayList<>();
        for (int part = 0; part < unknowns; part++) {
            meter.spend((long) Meter.BIG * size * common.bitLength());
            BigFraction[] coefficients = new BigFraction[size];
            for (int j = 0; j < size; j++) {
                coefficients[j] = solutions[j][part].divide(common);
            }
            parts.add(Feature.affine(objective.table.regressors(), coefficients));
        }
        return new Draft(List.of(), parts.get(0), parts.subList(1, unknowns));
    }
}
