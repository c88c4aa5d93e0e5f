package dev.stepnet.compile;

import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.Condition;
import dev.stepnet.piecewise.Pieces;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The tests' oracle: a point in every face of an arrangement, by cylindrical decomposition, and functions evaluated
 * plainly. It shares no geometry with the product.
 */
final class Faces {
    private Faces() {}

    /** One point for each face, by the signs of the forms there. */
    static Map<List<Integer>, List<BigFraction>> of(List<Affine> forms, int inputs) {
        Map<List<Integer>, List<BigFraction>> faces = new LinkedHashMap<>();
        for (List<BigFraction> point : points(forms, inputs)) {
            faces.putIfAbsent(
                    forms.stream().map(form -> form.apply(point::get).signum()).toList(), point);
        }
        return faces;
    }

    /** The distinct hyperplanes, each scaled to a last weight of 1. */
    static List<Affine> hyperplanes(List<Affine> forms) {
        return forms.stream()
                .filter(form -> !form.weights().isEmpty())
                .map(form ->
                        form.times(form.weights().get(form.weights().lastKey()).reciprocal()))
                .distinct()
                .toList();
    }

    /** Over each face of the projected crossings, the walls keep their order along the last input. */
    private static List<List<BigFraction>> points(List<Affine> forms, int inputs) {
        if (inputs == 0) {
            return List.of(List.of());
        }
        List<Affine> heights = new ArrayList<>();
        Set<Affine> projected = new LinkedHashSet<>();
        for (Affine form : hyperplanes(forms)) {
            Map<Integer, BigFraction> rest = new HashMap<>(form.weights());
            if (rest.remove(inputs - 1) == null) {
                projected.add(form);
            } else {
                Affine minusHeight = Affine.of(rest, form.bias());
                heights.forEach(other -> projected.add(other.plus(minusHeight)));
                heights.add(minusHeight.times(BigFraction.of(-1)));
            }
        }
        List<List<BigFraction>> points = new ArrayList<>();
        for (List<BigFraction> foot : of(List.copyOf(projected), inputs - 1).values()) {
            TreeSet<BigFraction> cuts = new TreeSet<>();
            heights.forEach(height -> cuts.add(height.apply(foot::get)));
            for (BigFraction last : around(cuts)) {
                List<BigFraction> point = new ArrayList<>(foot);
                point.add(last);
                points.add(point);
            }
        }
        return points;
    }

    private static List<BigFraction> around(NavigableSet<BigFraction> cuts) {
        List<BigFraction> values = new ArrayList<>(
                List.of(cuts.isEmpty() ? BigFraction.ZERO : cuts.first().subtract(1)));
        for (BigFraction cut : cuts) {
            BigFraction next = cuts.higher(cut);
            values.add(cut);
            values.add(next == null ? cut.add(1) : cut.add(next).divide(2));
        }
        return values;
    }

    static Affine law(Network network, List<BigFraction> point) {
        IntFunction<BigFraction> values = point::get;
        BitSet last = new BitSet();
        for (List<Affine> layer : network.layers()) {
            BitSet fired = new BitSet();
            for (int j = 0; j < layer.size(); j++) {
                fired.set(j, layer.get(j).apply(values).signum() > 0);
            }
            values = j -> BigFraction.of(fired.get(j) ? 1 : 0);
            last = fired;
        }
        return network.law(last);
    }

    static BigFraction value(Network network, List<BigFraction> point) {
        return law(network, point).apply(point::get);
    }

    static Optional<Affine> law(Pieces pieces, List<BigFraction> point) {
        return pieces.pieces().stream()
                .filter(piece -> piece.conditions().stream().allMatch(condition -> holds(condition, point)))
                .findFirst()
                .map(piece -> piece.value());
    }

    private static boolean holds(Condition condition, List<BigFraction> point) {
        int sign = condition.form().apply(point::get).signum();
        return switch (condition.relation()) {
            case LESS -> sign < 0;
            case AT_MOST -> sign <= 0;
            case EQUAL -> sign == 0;
        };
    }

    /** Whether two laws agree on the whole face of a point: their difference is a sum of the forms that are 0 there. */
    static boolean agree(Affine first, Affine second, List<Affine> forms, List<BigFraction> point) {
        List<Affine> rows = new ArrayList<>(forms.stream()
                .filter(form -> form.apply(point::get).signum() == 0)
                .toList());
        rows.add(first.plus(second.times(BigFraction.of(-1))));
        for (int i = 0; i < rows.size() - 1; i++) {
            Affine row = rows.get(i);
            for (int j = i + 1; j < rows.size() && !row.weights().isEmpty(); j++) {
                int pivot = row.weights().firstKey();
                BigFraction weight = rows.get(j).weights().getOrDefault(pivot, BigFraction.ZERO);
                rows.set(
                        j,
                        rows.get(j)
                                .plus(row.times(
                                        weight.divide(row.weights().get(pivot)).negate())));
            }
        }
        return rows.get(rows.size() - 1).equals(Affine.ZERO);
    }
}
