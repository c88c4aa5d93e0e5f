package dev.stepnet.report.shape;

import dev.stepnet.network.Evaluator;
import dev.stepnet.report.shape.SliceLines.Wall;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** The cells into which the walls cut a slice. No wall crosses a cell, so two neighbours share a whole edge. */
public final class SliceCells {
    record Cell(Polygon polygon, BitSet firing, BitSet pattern, Plane plane) {}

    private record Uncut(Polygon polygon, BitSet firing, List<Wall> crossing) {
        Uncut part(int side) {
            Wall knife = crossing.get(0);
            Uncut part = new Uncut(polygon.part(knife.line(), side), (BitSet) firing.clone(), new ArrayList<>());
            knife.set(part.firing, side);
            for (Wall wall : crossing.subList(1, crossing.size())) {
                int lies = part.polygon.side(wall.line());
                wall.set(part.firing, lies);
                if (lies == 0) {
                    part.crossing.add(wall);
                }
            }
            return part;
        }
    }

    private final SliceLines walls;
    private final Evaluator evaluator;
    private final List<Cell> cells = new ArrayList<>();

    private SliceCells(SliceLines walls, Evaluator evaluator) {
        this.walls = walls;
        this.evaluator = evaluator;
    }

    /** Empty if there are more than {@code mostCells}. */
    public static Optional<SliceCells> of(SliceLines walls, Evaluator evaluator, int mostCells) {
        List<Wall> knives = new ArrayList<>(walls.crossing().values());
        // Parallel walls taken in their order would each be tested against all the rest.
        Collections.shuffle(knives, new Random(0));
        Deque<Uncut> waiting = new ArrayDeque<>(List.of(new Uncut(walls.slice().frame(), walls.steady(), knives)));
        List<Uncut> done = new ArrayList<>();
        while (!waiting.isEmpty()) {
            Uncut next = waiting.pop();
            if (done.size() + next.crossing().size() >= mostCells) {
                return Optional.empty();
            }
            if (next.crossing().isEmpty()) {
                done.add(next);
            } else {
                waiting.push(next.part(1));
                waiting.push(next.part(-1));
            }
        }
        SliceCells arrangement = new SliceCells(walls, evaluator);
        done.forEach(cell -> arrangement.cells.add(arrangement.cell(cell.polygon(), cell.firing())));
        return Optional.of(arrangement);
    }

    private Cell cell(Polygon polygon, BitSet firing) {
        BitSet region = evaluator.region(firing);
        return new Cell(polygon, firing, region, walls.slice().plane(evaluator.law(region)));
    }

    public int size() {
        return cells.size();
    }

    /** The regions, each cut in two where its label changes if {@code labelled}. */
    public List<Area> areas(boolean labelled) {
        return Area.of(cells, labelled);
    }

    public List<Sliver> slivers(boolean labelled) {
        return new Slivers(walls, evaluator, labelled).among(cells);
    }
}
