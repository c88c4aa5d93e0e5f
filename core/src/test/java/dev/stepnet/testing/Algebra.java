package dev.stepnet.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Schoolbook linear algebra in fractions, for the oracle. It shares nothing with the product. */
public final class Algebra {
    private Algebra() {}

    /** Brings rows to reduced echelon form in place, and returns their pivot columns. */
    static List<Integer> reduce(BigFraction[][] rows, int columns) {
        List<Integer> pivots = new ArrayList<>();
        for (int column = 0; column < columns && pivots.size() < rows.length; column++) {
            int top = pivots.size();
            int found = top;
            while (found < rows.length && rows[found][column].signum() == 0) {
                found++;
            }
            if (found == rows.length) {
                continue;
            }
            BigFraction[] lead = scale(rows[found], rows[found][column].reciprocal());
            rows[found] = rows[top];
            rows[top] = lead;
            for (int i = 0; i < rows.length; i++) {
                if (i != top && rows[i][column].signum() != 0) {
                    rows[i] = add(rows[i], scale(lead, rows[i][column].negate()));
                }
            }
            pivots.add(column);
        }
        return pivots;
    }

    static BigFraction[] scale(BigFraction[] vector, BigFraction factor) {
        return IntStream.range(0, vector.length)
                .mapToObj(j -> vector[j].multiply(factor))
                .toArray(BigFraction[]::new);
    }

    static BigFraction[] add(BigFraction[] a, BigFraction[] b) {
        return IntStream.range(0, a.length).mapToObj(j -> a[j].add(b[j])).toArray(BigFraction[]::new);
    }

    static BigFraction dot(BigFraction[] a, BigFraction[] b) {
        return IntStream.range(0, a.length)
                .mapToObj(j -> a[j].multiply(b[j]))
                .reduce(BigFraction.ZERO, BigFraction::add);
    }

    static BigFraction[] zeros(int size) {
        return IntStream.range(0, size).mapToObj(j -> BigFraction.ZERO).toArray(BigFraction[]::new);
    }

    /** Some solution of equations whose last entry is the right-hand side, or null. */
    static BigFraction[] solve(BigFraction[][] equations, int unknowns) {
        BigFraction[][] rows = equations.clone();
        List<Integer> pivots = reduce(rows, unknowns + 1);
        BigFraction[] x = zeros(unknowns);
        for (int i = 0; i < pivots.size(); i++) {
            if (pivots.get(i) == unknowns) {
                return null;
            }
            x[pivots.get(i)] = rows[i][unknowns];
        }
        return x;
    }

    /** The minimal linear dependencies among some vectors, each as its coefficient on every vector. */
    static List<BigFraction[]> circuits(List<BigFraction[]> vectors) {
        List<BigFraction[]> circuits = new ArrayList<>();
        List<Integer> supports = new ArrayList<>();
        for (int subset = 1; subset < 1 << vectors.size(); subset++) {
            int mask = subset;
            if (supports.stream().anyMatch(support -> (support & mask) == support)) {
                continue;
            }
            int[] members = IntStream.range(0, vectors.size())
                    .filter(i -> (mask >> i & 1) != 0)
                    .toArray();
            BigFraction[][] equations = new BigFraction[vectors.get(0).length][members.length];
            for (int j = 0; j < equations.length; j++) {
                for (int k = 0; k < members.length; k++) {
                    equations[j][k] = vectors.get(members[k])[j];
                }
            }
            BigFraction[] x = solve(equations, members.length - 1);
            if (x != null) {
                BigFraction[] circuit = zeros(vectors.size());
                for (int k = 0; k < members.length; k++) {
                    circuit[members[k]] = k < x.length ? x[k] : BigFraction.of(-1);
                }
                circuits.add(circuit);
                supports.add(mask);
            }
        }
        return circuits;
    }

    /**
     * The subsets that some u picks out by u.v > 0, as bit masks. By Gordan's theorem those are the ones that agree in
     * sign with no circuit; a zero vector is in none.
     */
    public static List<Integer> separableSubsets(List<BigFraction[]> vectors) {
        List<int[]> signs = circuits(vectors).stream()
                .map(circuit -> new int[] {mask(circuit, 1), mask(circuit, -1)})
                .toList();
        return IntStream.range(0, 1 << vectors.size())
                .filter(subset -> signs.stream().noneMatch(sign -> {
                    int inside = subset & (sign[0] | sign[1]);
                    return inside != 0 && (inside == sign[0] || inside == sign[1]);
                }))
                .boxed()
                .toList();
    }

    private static int mask(BigFraction[] circuit, int sign) {
        return IntStream.range(0, circuit.length)
                .filter(i -> circuit[i].signum() == sign)
                .map(i -> 1 << i)
                .sum();
    }
}
