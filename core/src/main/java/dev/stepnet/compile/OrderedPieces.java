package dev.stepnet.compile;

import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.geometry.polyhedron.Halfspace;
import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.network.Affine;
import dev.stepnet.piecewise.Condition;
import dev.stepnet.piecewise.Piece;
import dev.stepnet.piecewise.Pieces;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Pieces that cover every point, as halfspaces. The last has no condition left, since it gets all that remains. */
record OrderedPieces(List<Line> earlier, Affine otherwise) {
    record Line(List<Halfspace> polyhedron, Affine value) {}

    /**
     * Restates some pieces.
     *
     * @throws BadInputException if they leave a gap
     */
    static OrderedPieces of(Pieces pieces, CellLimit cellLimit) {
        List<Line> lines = new ArrayList<>();
        for (Piece piece : pieces.pieces()) {
            cellLimit.meter().spend(100L * Meter.BIG * piece.conditions().size());
            halfspaces(piece).ifPresent(polyhedron -> lines.add(new Line(polyhedron, piece.value())));
        }
        CircuitBuilder builder = new CircuitBuilder(cellLimit.meter());
        int uncovered = builder.all(lines.stream()
                .mapToInt(line -> CircuitNode.not(builder.inside(line.polyhedron)))
                .toArray());
        Witness.ofNonZero(
                        builder.finish(Sum.indicator(uncovered)),
                        pieces.inputs().size(),
                        cellLimit)
                .ifPresent(point -> refuse(pieces.inputs(), point));
        return new OrderedPieces(lines.subList(0, lines.size() - 1), lines.get(lines.size() - 1).value);
    }

    private static void refuse(List<String> inputs, List<BigFraction> point) {
        String place = IntStream.range(0, inputs.size())
                .mapToObj(i -> inputs.get(i) + " = " + Fractions.text(point.get(i)))
                .collect(Collectors.joining(", "));
        throw new BadInputException("the pieces leave a gap: none covers " + (place.isEmpty() ? "any point" : place)
                + "; add a piece for it, or end with one that says 'otherwise'");
    }

    /** Nothing if a condition between constants fails. */
    private static Optional<List<Halfspace>> halfspaces(Piece piece) {
        List<Halfspace> halfspaces = new ArrayList<>();
        for (Condition condition : piece.conditions()) {
            Affine form = condition.form();
            boolean possible = switch (condition.relation()) {
                case LESS -> add(Sum.negated(form), true, halfspaces);
                case AT_MOST -> add(form, false, halfspaces);
                case EQUAL -> add(form, false, halfspaces) && add(Sum.negated(form), false, halfspaces);
            };
            if (!possible) {
                return Optional.empty();
            }
        }
        return Optional.of(halfspaces);
    }

    private static boolean add(Affine neuron, boolean fires, List<Halfspace> halfspaces) {
        if (neuron.weights().isEmpty()) {
            return (neuron.bias().signum() > 0) == fires;
        }
        halfspaces.add(new Halfspace(Hyperplane.of(neuron), fires));
        return true;
    }

    /** As {@link Circuit#rising}, on all hyperplanes. */
    OrderedPieces rising() {
        return new OrderedPieces(
                earlier.stream()
                        .map(line -> new Line(
                                line.polyhedron.stream().map(Halfspace::rising).toList(), line.value))
                        .toList(),
                otherwise);
    }

    Circuit circuit(Meter meter) {
        CircuitBuilder builder = new CircuitBuilder(meter);
        Sum.Builder sum = new Sum.Builder();
        int uncovered = CircuitNode.ALWAYS;
        for (Line line : earlier) {
            int inside = builder.inside(line.polyhedron);
            sum.add(builder.all(uncovered, inside), line.value);
            uncovered = builder.all(uncovered, CircuitNode.not(inside));
        }
        return builder.finish(sum.add(uncovered, otherwise).build());
    }
}
