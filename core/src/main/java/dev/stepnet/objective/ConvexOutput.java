package dev.stepnet.objective;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Rounding;
import dev.stepnet.exact.Span;
import dev.stepnet.network.Affine;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The best output layer for given cells, and bounds on its loss, for every loss but zero-one. */
public final class ConvexOutput {
    private final Problem problem;
    private final OutputSolver solver;

    public ConvexOutput(Problem problem) {
        this.problem = problem;
        solver = problem.loss.solver(problem);
    }

    /** A quick bound on the blocks' least loss. It may stop early once it reaches {@code enough}. */
    public Estimate estimate(List<CoupledCells> blocks, double enough, Meter meter) {
        boolean largest = problem.loss.takesLargest();
        double lower = 0;
        double upper = 0;
        for (int i = 0; i < blocks.size() && lower < enough; i++) {
            if (blocks.get(i).size() > 0) {
                Estimate part = solver.estimate(blocks.get(i), meter);

                lower = largest ? Math.max(lower, part.lower()) : Rounding.down(lower + part.lower(), 1);
                upper = largest ? Math.max(upper, part.upper()) : upper + part.upper();
            }
        }
        return new Estimate(lower, upper);
    }

    /** A quick bound on one block's least loss, from a guess at its laws. */
    public Estimate estimate(CoupledCells block, WarmStart start, Meter meter) {
        return block.size() > 0 ? solver.estimate(block, start, meter) : Estimate.exactly(0);
    }

    /** The blocks' least loss from below, exactly or well within the loss's tolerance. */
    public BigFraction lowerBound(List<CoupledCells> blocks, Meter meter) {
        return blocks.stream()
                .map(block -> solve(block, meter).lower())
                .reduce(BigFraction.ZERO, problem.loss::combine);
    }

    private OutputSolver.Solution solve(CoupledCells block, Meter meter) {
        if (block.size() > 0) {
            return solver.solve(block, meter);
        }
        BigFraction[] zero = new BigFraction[problem.layout(block.laws()).columns()];
        Arrays.fill(zero, BigFraction.ZERO);
        return new OutputSolver.Solution(zero, BigFraction.ZERO, BigFraction.ZERO);
    }

    public OutputFit fit(RowPartition cells, Meter meter) {
        BigFraction lower = BigFraction.ZERO;
        BigFraction upper = BigFraction.ZERO;
        List<BigFraction[]> laws = new ArrayList<>();
        int size = problem.lawSize;
        for (CoupledCells block : CoupledCells.of(problem, cells, meter)) {
            OutputSolver.Solution solution = solve(block, meter);
            lower = problem.loss.combine(lower, solution.lower());
            upper = problem.loss.combine(upper, solution.upper());
            if (block.ridge() != null) {
                return new OutputFit(asNetwork(problem.layout(block.laws()), solution.coefficients()), lower, upper);
            }
            for (int[] uses : block.uses()) {
                meter.spend(50L * Meter.BIG * size * uses.length);
                BigFraction[] law = problem.layout(block.laws()).law(uses, column -> solution.coefficients()[column]);
                law[0] = law[0].add(problem.target.offset());
                laws.add(law);
            }
        }
        return new OutputFit(withLaws(problem, cells, laws, meter), lower, upper);
    }

    /** The output layer of a design whose laws are the base, if there is one, and then every term. */
    private NetworkWeights asNetwork(LawLayout layout, BigFraction[] coefficients) {
        List<IntegerColumn> columns = problem.table.regressors();
        List<Affine> terms = IntStream.range(problem.hasBase ? 1 : 0, layout.laws())
                .mapToObj(law -> IntegerColumn.affine(
                        columns.subList(0, layout.termSize() - 1),
                        Arrays.copyOfRange(
                                coefficients, layout.column(law, 0), layout.column(law, 0) + layout.termSize())))
                .toList();
        Affine base = problem.hasBase
                ? IntegerColumn.affine(columns, layout.law(new int[] {0}, column -> coefficients[column]))
                        .plus(Affine.constant(problem.target.offset()))
                : Affine.ZERO;
        return new NetworkWeights(List.of(), base, terms);
    }

    /** An output layer that gives each cell its law, stated on (1, integer regressors). Some must exist. */
    public static NetworkWeights withLaws(Problem problem, RowPartition cells, List<BigFraction[]> laws, Meter meter) {
        int unknowns = cells.width() + 1;
        int size = problem.lawSize;
        BigInteger common = Fractions.commonDenominator(
                laws.stream().flatMap(Arrays::stream).toArray(BigFraction[]::new));
        Span span = new Span(unknowns + size, meter);
        for (int cell = 0; cell < cells.count(); cell++) {
            BigInteger[] equation = Arrays.copyOf(
                    CoupledCells.vector(cells.width(), cells.patterns().get(cell), problem.hasBase), unknowns + size);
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
            parts.add(IntegerColumn.affine(problem.table.regressors(), coefficients));
        }
        return new NetworkWeights(List.of(), parts.get(0), parts.subList(1, unknowns));
    }
}
