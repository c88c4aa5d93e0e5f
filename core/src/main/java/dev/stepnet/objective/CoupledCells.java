package dev.stepnet.objective;

import dev.stepnet.exact.NormalEquations;
import dev.stepnet.exact.Span;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cells whose laws must be fitted together. There are {@code laws} free laws, and each cell's is the sum of some of
 * them, so w neurons give at most w + 1 however many cells they make. A row's design vector has the row's (1,
 * regressors) in the place of each law that its cell uses, and zeros elsewhere ({@link LawLayout}).
 *
 * @param rows the rows of each cell, less those of weight zero
 * @param uses for each cell, the laws that it sums
 * @param ridge what the laws pay, which are then the base and every term; null if they pay nothing
 */
public record CoupledCells(
        int laws, int[][] rows, int[][] uses, @Nullable Ridge ridge) {
    /** Beyond this size of a law, a rank is found sooner from the moments than by eliminating rows. */
    private static final int MOST_BY_ROWS = 24;

    public CoupledCells(int laws, int[][] rows, int[][] uses) {
        this(laws, rows, uses, null);
    }

    /** One block for each cell where the layer leaves their laws independent, and otherwise one for them all. */
    public static List<CoupledCells> of(Problem problem, RowPartition cells, Meter meter) {
        int[][] uses = uses(problem, cells.width(), cells.patterns(), meter);
        int[][] rows = weighted(problem, cells.rows());
        if (problem.tiesLaws() || !areIndependent(uses)) {
            return List.of(new CoupledCells(laws(problem, cells.width(), uses), rows, uses, problem.ridge()));
        }
        return IntStream.range(0, rows.length)
                .mapToObj(cell -> uses[cell].length == 0
                        ? new CoupledCells(0, new int[][] {rows[cell]}, new int[1][0])
                        : alone(rows[cell]))
                .toList();
    }

    /** Gives each cell a law of its own, free of any ridge, which no network can beat. */
    public static List<CoupledCells> free(Problem problem, RowPartition cells) {
        return Arrays.stream(weighted(problem, cells.rows()))
                .map(CoupledCells::alone)
                .toList();
    }

    private static CoupledCells alone(int[] rows) {
        return new CoupledCells(1, new int[][] {rows}, new int[][] {{0}});
    }

    private static int[][] weighted(Problem problem, int[][] cells) {
        return Arrays.stream(cells).map(rows -> weighted(problem, rows)).toArray(int[][]::new);
    }

    /** The rows whose weight is not zero. */
    public static int[] weighted(Problem problem, int[] rows) {
        int[] kept = new int[rows.length];
        int count = 0;
        for (int row : rows) {
            kept[count] = row;
            count += problem.table.weights().values().signum(row);
        }
        return count == kept.length ? kept : Arrays.copyOf(kept, count);
    }

    /** For each pattern, the laws that it sums. Under a ridge no law is redundant, as it can take a share of another. */
    public static int[][] uses(Problem problem, int width, List<BitSet> patterns, Meter meter) {
        if (problem.ridge() == null) {
            return uses(width, patterns, problem.hasBase, meter);
        }
        int first = problem.hasBase ? 1 : 0;
        meter.spend((100L + 4L * width) * patterns.size());
        return patterns.stream()
                .map(pattern -> IntStream.concat(
                                IntStream.range(0, first), pattern.stream().map(neuron -> first + neuron))
                        .toArray())
                .toArray(int[][]::new);
    }

    /** How many laws a layer has whose cells have these {@link #uses}. */
    public static int laws(Problem problem, int width, int[][] uses) {
        return problem.ridge() == null ? laws(uses) : width + (problem.hasBase ? 1 : 0);
    }

    /** For each pattern, which it sums of a basis chosen among the base and the terms. */
    private static int[][] uses(int width, List<BitSet> patterns, boolean hasBase, Meter meter) {
        List<BigInteger[]> vectors = patterns.stream()
                .map(pattern -> vector(width, pattern, hasBase))
                .toList();
        Span span = new Span(width + 1, meter);
        vectors.forEach(span::add);
        int[] basis = span.pivots();
        return vectors.stream()
                .map(vector -> IntStream.range(0, basis.length)
                        .filter(k -> vector[basis[k]].signum() != 0)
                        .toArray())
                .toArray(int[][]::new);
    }

    /** The vector (1, h), whose 1 is 0 without a base. */
    static BigInteger[] vector(int width, BitSet pattern, boolean hasBase) {
        BigInteger[] vector = new BigInteger[width + 1];
        Arrays.setAll(vector, j -> (j == 0 ? hasBase : pattern.get(j - 1)) ? BigInteger.ONE : BigInteger.ZERO);
        return vector;
    }

    public static int laws(int[][] uses) {
        return Arrays.stream(uses).flatMapToInt(Arrays::stream).max().orElse(-1) + 1;
    }

    /** Whether every cell can have any law, except a cell that uses none and is held at zero. */
    public static boolean areIndependent(int[][] uses) {
        return Arrays.stream(uses).filter(used -> used.length > 0).count() == laws(uses);
    }

    CoupledCells withRows(int[][] others) {
        return new CoupledCells(laws, others, uses, ridge);
    }

    int size() {
        return Arrays.stream(rows).mapToInt(cell -> cell.length).sum();
    }

    /** The design vector of a row in a cell, in integers. */
    BigInteger[] design(Problem problem, int cell, int row) {
        return design(problem, laws, uses[cell], row);
    }

    /** The design vector of a row whose cell uses some of so many laws. */
    public static BigInteger[] design(Problem problem, int laws, int[] used, int row) {
        BigInteger[] regressors = IntegerColumn.row(problem.table.regressors(), row);
        LawLayout layout = problem.layout(laws);
        BigInteger[] design = new BigInteger[layout.columns()];
        Arrays.fill(design, BigInteger.ZERO);
        for (int column : layout.columnsOf(used)) {
            design[column] = regressors[layout.entry(column)];
        }
        return design;
    }

    /** Columns of the design on which the others depend exactly. No tolerance decides a rank. */
    public int[] independentColumns(Problem problem, Meter meter) {
        if (ridge != null) {
            return ridge.independentColumns(problem.layout(laws), size() > 0);
        }
        if (problem.lawSize > MOST_BY_ROWS && size() >= problem.layout(laws).columns()) {
            int[] certain = new NormalEquations(ExactMoments.of(problem, this, meter), meter).independentColumns();
            if (certain != null) {
                return certain;
            }
        }
        int[][] bases = new int[rows.length][];
        Arrays.setAll(bases, cell -> independentRows(problem, rows[cell], meter));
        if (Arrays.stream(bases).allMatch(basis -> basis.length == problem.lawSize)) {
            return IntStream.range(0, problem.layout(laws).columns()).toArray();
        }
        Span span = new Span(problem.layout(laws).columns(), meter);
        for (int cell = 0; cell < rows.length; cell++) {
            for (int row : bases[cell]) {
                span.add(design(problem, cell, row));
            }
        }
        return span.pivots();
    }

    private static int[] independentRows(Problem problem, int[] rows, Meter meter) {
        Span span = new Span(problem.lawSize, meter);
        List<Integer> basis = new ArrayList<>();
        for (int i = 0; i < rows.length && !span.isFull(); i++) {
            // From both ends, as neighbours in the sorted table are often alike.
            int row = rows[i % 2 == 0 ? i / 2 : rows.length - 1 - i / 2];
            if (span.add(IntegerColumn.row(problem.table.regressors(), row))) {
                basis.add(row);
            }
        }
        return basis.stream().mapToInt(Integer::intValue).toArray();
    }
}
