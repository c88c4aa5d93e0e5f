package dev.stepnet.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Divides rows into groups of neighbouring values. */
final class Quantiles {
    private Quantiles() {}

    /** At most {@code count} groups of about equal weight, from low values to high. Rows of one value stay together. */
    static List<List<Integer>> groups(
            List<Integer> rows, IntToDoubleFunction value, IntToDoubleFunction weight, int count) {
        List<Integer> sorted = rows.stream()
                .filter(row -> weight.applyAsDouble(row) > 0)
                .sorted(Comparator.comparingDouble(value::applyAsDouble))
                .toList();
        double total = sum(sorted, weight);
        List<List<Integer>> groups = new ArrayList<>();
        double before = 0;
        int last = -1;
        for (int from = 0, to = 0; from < sorted.size(); from = to) {
            while (to < sorted.size() && value.applyAsDouble(sorted.get(to)) <= value.applyAsDouble(sorted.get(from))) {
                to++;
            }
            List<Integer> tied = sorted.subList(from, to);
            double own = sum(tied, weight);
            int group = Math.min(count - 1, (int) (count * (before + own / 2) / total));
            if (group != last) {
                groups.add(new ArrayList<>());
            }
            groups.get(groups.size() - 1).addAll(tied);
            last = group;
            before += own;
        }
        return groups;
    }

    static double sum(List<Integer> rows, IntToDoubleFunction value) {
        return rows.stream().mapToDouble(value::applyAsDouble).sum();
    }

    static double mean(List<Integer> rows, IntToDoubleFunction value, IntToDoubleFunction weight) {
        return sum(rows, row -> weight.applyAsDouble(row) * value.applyAsDouble(row)) / sum(rows, weight);
    }
}
