package dev.stepnet.compile;

import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Decides whether two networks compute one function, by looking for a point at which their difference is not 0. */
public final class Equality {
    /** A point, by the inputs' names, and the two outputs there. */
    public record Counterexample(List<String> inputs, List<BigFraction> point, BigFraction first, BigFraction second) {}

    private static final int PROBES = 12;

    private final List<String> inputs;
    private final CircuitBuilder builder;
    private final CellLimit cellLimit;
    private final Meter meter;

    private Equality(List<String> inputs, CellLimit cellLimit) {
        this.inputs = inputs;
        this.cellLimit = cellLimit;
        meter = cellLimit.meter();
        builder = new CircuitBuilder(meter);
    }

    /** Both networks are classifiers, whose labels are then compared, or neither is. */
    public static Optional<Counterexample> counterexample(Network first, Network second, CellLimit cellLimit) {
        if (first.equals(second)) {
            return Optional.empty();
        }
        List<String> inputs = Stream.concat(first.inputs().stream(), second.inputs().stream())
                .distinct()
                .toList();
        return new Equality(inputs, cellLimit).compare(first, second);
    }

    private Optional<Counterexample> compare(Network first, Network second) {
        Sum one = builder.output(first, renaming(first));
        Sum other = builder.output(second, renaming(second));
        Circuit difference = builder.finish(one.minus(other));
        if (!first.labels().isEmpty()) {
            // Terms cancel between outputs but not between labels, so equal outputs are quicker to prove.
            if (first.labels().equals(second.labels()) && isZero(difference)) {
                return Optional.empty();
            }
            List<String> labels = Stream.concat(first.labels().stream(), second.labels().stream())
                    .toList();
            difference = builder.finish(numbered(one, first, labels).minus(numbered(other, second, labels)));
        }
        return nonZero(difference, cellLimit)
                .map(point -> new Counterexample(
                        inputs,
                        point,
                        builder.finish(one).at(point::get, meter),
                        builder.finish(other).at(point::get, meter)));
    }

    private UnaryOperator<Affine> renaming(Network network) {
        if (inputs.subList(0, network.inputs().size()).equals(network.inputs())) {
            return UnaryOperator.identity();
        }
        Map<String, Integer> places = new HashMap<>();
        inputs.forEach(name -> places.put(name, places.size()));
        List<Integer> place = network.inputs().stream().map(places::get).toList();
        return function -> {
            Map<Integer, BigFraction> weights = new TreeMap<>();
            function.weights().forEach((input, weight) -> weights.put(place.get(input), weight));
            return Affine.of(weights, function.bias());
        };
    }

    /** The predicted label's place in a list. */
    private Sum numbered(Sum output, Network network, List<String> labels) {
        int above = builder.sign(output, builder::step);
        return new Sum.Builder()
                .add(
                        CircuitNode.not(above),
                        Affine.constant(
                                BigFraction.of(labels.indexOf(network.labels().get(0)))))
                .add(
                        above,
                        Affine.constant(
                                BigFraction.of(labels.indexOf(network.labels().get(1)))))
                .build();
    }

    private boolean isZero(Circuit function) {
        return cellLimit
                .attempt(4 * CellLimit.BRIEF, brief -> nonZero(function, brief).isEmpty())
                .orElse(false);
    }

    private Optional<List<BigFraction>> nonZero(Circuit function, CellLimit own) {
        Circuit reduced = OneLayer.ifPossible(function, inputs.size(), own.meter());
        return probe(reduced, own.meter())
                .map(point -> own.attempt(CellLimit.BRIEF, brief -> plainer(point, reduced, brief.meter()))
                        .orElse(point))
                .or(() -> Witness.ofNonZero(reduced, inputs.size(), own));
    }

    /** Sets each coordinate to 0 or 1 if the function stays off 0. That shows what matters, and suits indicators. */
    private static List<BigFraction> plainer(List<BigFraction> start, Circuit function, Meter own) {
        List<BigFraction> point = new ArrayList<>(start);
        for (int i = 0; i < point.size(); i++) {
            for (BigFraction value : List.of(BigFraction.ZERO, BigFraction.ONE, start.get(i))) {
                point.set(i, value);
                if (value.equals(start.get(i)) || function.at(point::get, own).signum() != 0) {
                    break;
                }
            }
        }
        return List.copyOf(point);
    }

    /** Tries the origin and some whole points of growing size. Unrelated networks differ there, however large. */
    private Optional<List<BigFraction>> probe(Circuit function, Meter own) {
        Random random = new Random(0);
        for (int i = 0, size = 0; i < PROBES; i++, size = 3 * size + 1) {
            int reach = size;
            List<BigFraction> point = inputs.stream()
                    .map(name -> BigFraction.of(random.nextInt(2 * reach + 1) - reach))
                    .toList();
            if (function.at(point::get, own).signum() != 0) {
                return Optional.of(point);
            }
        }
        return Optional.empty();
    }
}
