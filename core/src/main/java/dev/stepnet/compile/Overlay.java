package dev.stepnet.compile;

import dev.stepnet.geometry.polyhedron.Halfspace;
import dev.stepnet.geometry.polyhedron.ProductPolyhedron;
import dev.stepnet.geometry.polyhedron.ProductSpace;
import dev.stepnet.geometry.polyhedron.Side;
import dev.stepnet.network.Affine;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes pieces in two layers without cutting them up, by laying each over the later ones: a piece Q with the value v
 * turns f into f + (v - f) 1[Q]. Pieces take one neuron each if they do not meet, or if one wall parts them. Other
 * overlaps can double the count at every line, and then a {@link Partition} may be better.
 */
final class Overlay {
    /** A polyhedron that takes more work than this is kept as it was written, which is right even if it is empty. */
    private static final long WORK_FOR_ONE = 50_000_000;

    private static final int TERMS_FOR_A_PIECE = 64;

    /** Enough for a dozen pieces that overlap in every way, which in many inputs a partition would shatter. */
    private static final int SPARE_TERMS = 4_096;

    /** The cell is null if it was too large to find. */
    private record Shape(Set<Halfspace> walls, @Nullable ProductPolyhedron cell) {}

    private record Term(Shape shape, Affine law) {}

    private final Map<Set<Halfspace>, Term> terms = new LinkedHashMap<>();
    private final CellLimit cellLimit;

    /** Proofs that shapes without a cell do not meet only save neurons, so they must not use up the overlay's work. */
    private long workForProofs = 2 * CellLimit.BRIEF;

    private Overlay(CellLimit cellLimit) {
        this.cellLimit = cellLimit;
    }

    static Circuit of(OrderedPieces lines, int inputs, CellLimit cellLimit) {
        List<Set<Integer>> groups = lines.earlier().stream()
                .flatMap(line -> line.polyhedron().stream())
                .map(wall -> wall.form().affine().weights().keySet())
                .toList();
        Shape whole = new Shape(Set.of(), new ProductSpace(inputs, groups).whole());
        Overlay overlay = new Overlay(cellLimit);
        overlay.add(whole, lines.otherwise());
        for (int i = lines.earlier().size() - 1; i >= 0; i--) {
            overlay.lay(lines.earlier().get(i), whole);
            if (overlay.terms.size()
                    > SPARE_TERMS + (long) TERMS_FOR_A_PIECE * lines.earlier().size()) {
                throw new OverBudget("the pieces overlap too much");
            }
        }
        Terms terms = new Terms(cellLimit.meter());
        overlay.terms.forEach((walls, term) -> terms.add(walls, term.law));
        return terms.circuit();
    }

    private void lay(OrderedPieces.Line line, Shape whole) {
        meet(whole, line.polyhedron()).ifPresent(piece -> {
            for (Term term : new ArrayList<>(terms.values())) {
                if (term.shape.walls.isEmpty()) {
                    add(piece, Sum.negated(term.law));
                } else {
                    meet(term.shape, piece.walls).ifPresent(shared -> erase(term, piece, shared));
                }
            }
            add(piece, line.value());
        });
    }

    /** Takes a term off the part that it shares with a piece: by one more wall if that will do, or by one more term. */
    private void erase(Term term, Shape piece, Shape shared) {
        Halfspace wall = partingWall(term.shape, piece).orElse(null);
        add(wall == null ? shared : term.shape, Sum.negated(term.law));
        if (wall != null) {
            meet(term.shape, List.of(wall.complement())).ifPresent(rest -> add(rest, term.law));
        }
    }

    /** A wall of the piece within which all of the shape is in the piece. */
    private Optional<Halfspace> partingWall(Shape shape, Shape piece) {
        if (piece.walls.size() == 1) {
            return piece.walls.stream().findFirst();
        }
        ProductPolyhedron cell = shape.cell;
        if (cell == null) {
            return Optional.empty();
        }
        return cellLimit
                .attempt(
                        WORK_FOR_ONE,
                        brief -> piece.walls.stream()
                                .filter(wall -> cell.side(wall.form(), brief.meter()) == Side.BOTH)
                                .filter(wall -> isInside(
                                        Objects.requireNonNull(cell.within(wall, brief.meter())), piece, brief.meter()))
                                .findFirst())
                .flatMap(found -> found);
    }

    private static boolean isInside(ProductPolyhedron cell, Shape piece, Meter meter) {
        return piece.walls.stream()
                .allMatch(wall -> cell.side(wall.form(), meter) == (wall.fires() ? Side.FIRES : Side.SILENT));
    }

    private void add(Shape shape, Affine law) {
        Term before = terms.get(shape.walls);
        Affine sum = before == null ? law : before.law.plus(law);
        Affine simplest = shape.cell == null ? sum : shape.cell.simplest(sum, cellLimit.meter());
        if (simplest.equals(Affine.ZERO)) {
            terms.remove(shape.walls);
        } else {
            terms.put(shape.walls, new Term(shape, simplest));
        }
    }

    /** Nothing if the intersection is known to be empty. */
    private Optional<Shape> meet(Shape shape, Collection<Halfspace> walls) {
        ProductPolyhedron cell = shape.cell;
        if (cell == null) {
            return asWritten(shape, walls);
        }
        // Most pieces that do not meet are parted by one of their walls, which takes no cut to see.
        for (Halfspace wall : walls) {
            if (cell.side(wall.form(), cellLimit.meter()) == (wall.fires() ? Side.SILENT : Side.FIRES)) {
                return Optional.empty();
            }
        }
        return cellLimit
                .attempt(
                        WORK_FOR_ONE,
                        brief -> Optional.ofNullable(cell.within(walls, brief.meter()))
                                .map(part -> new Shape(new LinkedHashSet<>(part.walls(brief.meter())), part)))
                .orElseGet(() -> asWritten(shape, walls));
    }

    private Optional<Shape> asWritten(Shape shape, Collection<Halfspace> walls) {
        cellLimit.meter().spend(100L * (shape.walls.size() + walls.size()));
        Set<Halfspace> both = new LinkedHashSet<>(shape.walls);
        both.addAll(walls);
        return isProvedEmpty(both) ? Optional.empty() : Optional.of(new Shape(both, null));
    }

    private boolean isProvedEmpty(Set<Halfspace> walls) {
        long before = cellLimit.meter().used();
        boolean empty = workForProofs > 0
                && cellLimit
                        .attempt(WORK_FOR_ONE, brief -> Emptiness.isProved(walls, brief.meter()))
                        .orElse(false);
        workForProofs -= cellLimit.meter().used() - before;
        return empty;
    }
}
