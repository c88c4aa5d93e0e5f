package dev.stepnet.objective;

import dev.stepnet.exact.Cholesky;
import java.util.Arrays;

/**
 * Where the solve of one block begins. It is a view of some <i>guesses</i>: for each cell its law on the scaled columns,
 * and then its mean loss, all 0 for a cell that is new. Guesses change the work, and never the truth of a bound.
 */
public final class WarmStart {
    private final CoupledCells block;
    private final LawLayout layout;
    private final double[] guesses;
    private final int offset;
    private final int stride;

    /** The block's cells are those from {@code firstCell} on. */
    public WarmStart(Problem problem, CoupledCells block, double[] guesses, int firstCell) {
        this.block = block;
        this.guesses = guesses;
        layout = problem.layout(block.laws());
        stride = stride(problem);
        offset = firstCell * stride;
    }

    /** The doubles for each cell. */
    public static int stride(Problem problem) {
        return problem.lawSize + 1;
    }

    double[] means() {
        double[] means = new double[block.rows().length];
        Arrays.setAll(means, cell -> guesses[offset + cell * stride + stride - 1]);
        return means;
    }

    /** The coefficients that come nearest to giving the cells their laws. A new cell has next to no say. */
    double[] coefficients() {
        int size = layout.lawSize();
        int columns = layout.columns();
        if (block.rows().length == 1 && columns == size) {
            return Arrays.copyOfRange(guesses, offset, offset + size);
        }
        int moments = Cholesky.size(size + 1);
        double[] cells = new double[block.rows().length * moments];
        for (int cell = 0; cell < block.rows().length; cell++) {
            double say = guesses[offset + cell * stride + size] > 0 ? 1 : 1e-6;
            for (int j = 0; j < size; j++) {
                cells[cell * moments + Cholesky.at(j, j)] = say;
                cells[cell * moments + Cholesky.at(size, j)] = say * guesses[offset + cell * stride + j];
            }
        }
        double[] gram = Moments.tie(cells, layout, block.uses());
        for (int j = 0; j < columns; j++) {
            gram[Cholesky.at(j, j)] += 1e-12;
        }
        return Cholesky.solveWithRidge(
                gram, Arrays.copyOfRange(gram, Cholesky.size(columns), Cholesky.size(columns) + columns));
    }

    /** The coefficients of some columns. */
    double[] coefficients(int[] kept) {
        double[] all = coefficients();
        return Arrays.stream(kept).mapToDouble(column -> all[column]).toArray();
    }

    /** Keeps what a solve has found. A number that broke down is forgotten. */
    void moveTo(double[] coefficients, double[] means) {
        for (int cell = 0; cell < means.length; cell++) {
            double[] guess = Arrays.copyOf(layout.law(block.uses()[cell], coefficients), stride);
            guess[stride - 1] = means[cell];
            for (int j = 0; j < stride; j++) {
                guesses[offset + cell * stride + j] = Math.abs(guess[j]) < 1e100 ? guess[j] : 0;
            }
        }
    }
}
