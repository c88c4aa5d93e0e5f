package dev.stepnet.testing;

import dev.stepnet.exact.Fractions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Algorithm 1 of Khalife, Cheng and Basu, written plainly: list every tuple of separable subsets, layer by layer, and fit
 * an output to each. A layer is a set of subsets of the rows, as bit masks.
 */
public final class Oracle {
    private Oracle() {}

    public static BigFraction optimum(Case problem) {
        return optimum(problem, problem.inputs().size());
    }

    /** The subsets of the rows that a neuron on at most so many of the inputs can fire on. */
    public static List<Integer> subsets(Case problem, int maxInputs) {
        List<Integer> inputs = problem.inputs();
        return IntStream.range(0, 1 << inputs.size())
                .filter(mask -> Integer.bitCount(mask) == Math.min(maxInputs, inputs.size()))
                .mapToObj(mask -> IntStream.range(0, inputs.size())
                        .filter(j -> (mask >> j & 1) != 0)
                        .mapToObj(inputs::get)
                        .toList())
                .flatMap(columns ->
                        Algebra.separableSubsets(problem.rows().stream()
                                        .map(row -> vector(row, columns))
                                        .toList())
                                .stream())
                .distinct()
                .toList();
    }

    public static BigFraction optimum(Case problem, int maxInputs) {
        Set<Set<Integer>> layers = Set.of(Set.of());
        for (int depth = 0; depth < problem.widths().length; depth++) {
            Set<List<Integer>> families = new HashSet<>();
            if (depth == 0) {
                families.add(subsets(problem, maxInputs));
            } else {
                layers.forEach(layer -> families.add(Algebra.separableSubsets(patterns(problem, layer, true))));
            }
            Set<Set<Integer>> next = new HashSet<>();
            for (List<Integer> family : families) {
                choose(family, 0, problem.widths()[depth], new ArrayList<>(), next);
            }
            layers = next;
        }
        Map<List<List<BigFraction>>, BigFraction> losses = new HashMap<>();
        for (Set<Integer> layer : layers) {
            List<BigFraction[]> patterns = patterns(problem, layer, problem.hasBase());
            boolean filled =
                    patterns.stream()
                            .collect(Collectors.groupingBy(Arrays::asList, Collectors.counting()))
                            .values()
                            .stream()
                            .allMatch(size -> size >= problem.minRows());
            if (filled) {
                losses.computeIfAbsent(span(patterns), key -> OutputOracle.least(problem, design(problem, patterns)));
            }
        }
        return losses.values().stream().reduce(Fractions::min).orElseThrow();
    }

    private static void choose(List<Integer> family, int from, int left, List<Integer> chosen, Set<Set<Integer>> into) {
        into.add(Set.copyOf(chosen));
        for (int i = from; left > 0 && i < family.size(); i++) {
            chosen.add(family.get(i));
            choose(family, i + 1, left - 1, chosen, into);
            chosen.remove(chosen.size() - 1);
        }
    }

    public static BigFraction[] vector(Case.Row row, List<Integer> columns) {
        return Stream.concat(
                        Stream.of(BigFraction.ONE),
                        columns.stream().map(j -> Fractions.of(row.x().get(j))))
                .toArray(BigFraction[]::new);
    }

    private static List<BigFraction[]> patterns(Case problem, Set<Integer> layer, boolean constant) {
        return IntStream.range(0, problem.rows().size())
                .mapToObj(i -> Stream.concat(
                                Stream.of(constant ? 1 : 0), layer.stream().map(subset -> subset >> i & 1))
                        .map(bit -> BigFraction.of(bit.intValue()))
                        .toArray(BigFraction[]::new))
                .toList();
    }

    /** Equal for layers whose outputs are the same functions of the rows, which saves fitting them again. */
    private static List<List<BigFraction>> span(List<BigFraction[]> patterns) {
        BigFraction[][] columns = IntStream.range(0, patterns.get(0).length)
                .mapToObj(j -> patterns.stream().map(pattern -> pattern[j]).toArray(BigFraction[]::new))
                .toArray(BigFraction[][]::new);
        int rank = Algebra.reduce(columns, patterns.size()).size();
        return Arrays.stream(columns, 0, rank).map(Arrays::asList).toList();
    }

    private static List<BigFraction[]> design(Case problem, List<BigFraction[]> patterns) {
        return IntStream.range(0, patterns.size())
                .mapToObj(i -> Arrays.stream(patterns.get(i))
                        .flatMap(bit -> Arrays.stream(
                                Algebra.scale(vector(problem.rows().get(i), problem.regressors()), bit)))
                        .toArray(BigFraction[]::new))
                .toList();
    }
}
