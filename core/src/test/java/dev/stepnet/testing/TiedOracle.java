package dev.stepnet.testing;

import dev.stepnet.exact.Fractions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The {@link Oracle} for a {@link TiedCase}. Under a ridge the last layer is a list, and may repeat a subset. */
public final class TiedOracle {
    private final TiedCase tied;
    private final Case plain;
    private final Map<Integer, BigFraction> means = new HashMap<>();
    private final Map<Integer, BigFraction> variances = new HashMap<>();

    private TiedOracle(TiedCase tied) {
        this.tied = tied;
        plain = tied.plain();
    }

    public static BigFraction optimum(TiedCase tied) {
        TiedOracle oracle = new TiedOracle(tied);
        return oracle.lastLayers().stream()
                .filter(oracle::fillsItsRegions)
                .map(oracle::least)
                .reduce(Fractions::min)
                .orElseThrow();
    }

    private List<Integer> firstFamily() {
        List<Integer> all = plain.inputs();
        int most = tied.maxInputs() == 0 ? all.size() : Math.min(tied.maxInputs(), all.size());
        return IntStream.range(0, 1 << all.size())
                .filter(mask -> Integer.bitCount(mask) == most)
                .mapToObj(mask -> IntStream.range(0, all.size())
                        .filter(j -> (mask >> j & 1) != 0)
                        .mapToObj(all::get)
                        .toList())
                .flatMap(inputs ->
                        Algebra.separableSubsets(plain.rows().stream()
                                        .map(row -> Oracle.vector(row, inputs))
                                        .toList())
                                .stream())
                .distinct()
                .sorted()
                .toList();
    }

    private Set<List<Integer>> lastLayers() {
        Set<List<Integer>> layers = Set.of(List.of());
        for (int depth = 0; depth < plain.widths().length; depth++) {
            Set<List<Integer>> families = depth == 0
                    ? Set.of(firstFamily())
                    : layers.stream()
                            .map(layer -> Algebra.separableSubsets(rows().mapToObj(i -> pattern(layer, i, true))
                                    .toList()))
                            .collect(Collectors.toSet());
            Set<List<Integer>> next = new HashSet<>();
            for (List<Integer> family : families) {
                choose(family, plain.widths()[depth], List.of(), next);
            }
            layers = next;
        }
        return layers;
    }

    /** The empty subset is in every family, and stands for a neuron that is left out. */
    private static void choose(List<Integer> family, int left, List<Integer> chosen, Set<List<Integer>> into) {
        if (left == 0) {
            into.add(chosen);
        }
        for (int i = 0; left > 0 && i < family.size(); i++) {
            choose(
                    family.subList(i, family.size()),
                    left - 1,
                    Stream.concat(chosen.stream(), Stream.of(family.get(i))).toList(),
                    into);
        }
    }

    private IntStream rows() {
        return IntStream.range(0, plain.rows().size());
    }

    private static BigFraction[] pattern(List<Integer> layer, int row, boolean constant) {
        return IntStream.concat(IntStream.of(constant ? 1 : 0), layer.stream().mapToInt(subset -> subset >> row & 1))
                .mapToObj(BigFraction::of)
                .toArray(BigFraction[]::new);
    }

    private boolean fillsItsRegions(List<Integer> layer) {
        return rows()
                .mapToObj(i -> Arrays.asList(pattern(layer, i, true)))
                .collect(Collectors.groupingBy(pattern -> pattern, Collectors.counting()))
                .values()
                .stream()
                .allMatch(size -> size >= plain.minRows());
    }

    /** Columns are centred, so that the ridge is a price on each coefficient by itself. */
    private BigFraction least(List<Integer> layer) {
        List<BigFraction> prices = new ArrayList<>();
        List<IntFunction<BigFraction>> columns = new ArrayList<>();
        for (int law = plain.hasBase() ? -1 : 0; law < layer.size(); law++) {
            int subset = law < 0 ? -1 : layer.get(law);
            columns.add(row -> BigFraction.of(subset >> row & 1));
            prices.add(law < 0 ? BigFraction.ZERO : tied.lambda());
            for (int j : Stream.concat(
                            plain.regressors().stream(), tied.common().stream().filter(any -> subset < 0))
                    .toList()) {
                BigFraction mean = means.computeIfAbsent(j, tied::mean);
                columns.add(row -> Fractions.of(plain.rows().get(row).x().get(j))
                        .subtract(mean)
                        .multiply(subset >> row & 1));
                prices.add(tied.lambda().multiply(variances.computeIfAbsent(j, tied::variance)));
            }
        }
        List<BigFraction[]> design = rows().mapToObj(
                        row -> columns.stream().map(column -> column.apply(row)).toArray(BigFraction[]::new))
                .toList();
        return tied.ridge() == 0 ? OutputOracle.least(plain, design) : OutputOracle.ridged(plain, design, prices);
    }
}
