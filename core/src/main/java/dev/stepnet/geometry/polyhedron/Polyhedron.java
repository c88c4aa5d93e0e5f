package dev.stepnet.geometry.polyhedron;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Span;
import dev.stepnet.geometry.DoubleDescription;
import dev.stepnet.geometry.TooLarge;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A non-empty intersection of open and closed halfspaces, of any dimension. Its closure is the slice t = 1 of a cone,
 * which is held as a basis of its lines and its extreme rays. The strict cuts say which faces are left out.
 */
final class Polyhedron {
    /** The lines of the whole space take the square of this. */
    private static final int MAX_DIMENSION = 2_048;

    private final int[] position;
    private final HomogeneousVector[] lines;
    private final HomogeneousVector[] rays;
    private final Boundary boundary;

    /** The cone's dimension, less that of its lines. */
    private final int rank;

    /** Closed halfspaces that meet in the affine hull. None if that is the whole space. */
    private final List<Halfspace> hull;

    private Polyhedron(
            int[] position,
            HomogeneousVector[] lines,
            HomogeneousVector[] rays,
            Boundary boundary,
            int rank,
            List<Halfspace> hull) {
        if (rays.length > Math.max(rays[0].exact.length, DoubleDescription.MAX_RAY_ENTRIES / rank)) {
            throw new TooLarge();
        }
        this.position = position;
        this.lines = lines;
        this.rays = rays;
        this.boundary = boundary;
        this.rank = rank;
        this.hull = hull;
    }

    /** The whole space, in which each input that may be asked about has the coordinate {@code position[input]}. */
    static Polyhedron whole(int dimension, int[] position, Meter meter) {
        if (dimension > MAX_DIMENSION) {
            throw new TooLarge();
        }
        meter.spend(10L * dimension * dimension);
        HomogeneousVector[] lines = new HomogeneousVector[dimension];
        Arrays.setAll(lines, j -> HomogeneousVector.unit(dimension + 1, j + 1));
        return new Polyhedron(
                position,
                lines,
                new HomogeneousVector[] {HomogeneousVector.unit(dimension + 1, 0)},
                Boundary.WHOLE,
                1,
                List.of());
    }

    boolean isFull() {
        return hull.isEmpty();
    }

    Side side(Hyperplane form, Meter meter) {
        meter.spend(20 + (5L + 2L * form.variables.length) * (lines.length + rays.length));
        if (obliqueLine(form) >= 0) {
            return Side.BOTH;
        }
        int seen = 0;
        for (int r = 0; r < rays.length && (seen & 0b101) != 0b101; r++) {
            seen |= 1 << (rays[r].signum(form, position) + 1);
        }
        return switch (seen) {
            case 0b100 -> Side.FIRES;
            case 0b110 -> boundary.excludes(raysOn(form)) ? Side.FIRES : Side.BOTH;
            case 0b101, 0b111 -> Side.BOTH;
            default -> Side.SILENT;
        };
    }

    /** The part within a halfspace, or null if that is empty. */
    @Nullable
    Polyhedron within(Halfspace cut, Meter meter) {
        Hyperplane form = cut.form();
        Side side = side(form, meter);
        if (side != Side.BOTH) {
            return (side == Side.FIRES) == cut.fires() ? this : null;
        }
        int line = obliqueLine(form);
        if (line >= 0) {
            return halveLine(cut, line, meter);
        }
        int[] signs = new int[rays.length];
        Arrays.setAll(signs, r -> rays[r].signum(form, position));
        boolean touches = !cut.fires() && Arrays.stream(signs).noneMatch(sign -> sign < 0);
        return touches ? face(cut, meter) : cross(cut, signs, meter);
    }

    private int obliqueLine(Hyperplane form) {
        for (int l = 0; l < lines.length; l++) {
            if (lines[l].signum(form, position) != 0) {
                return l;
            }
        }
        return -1;
    }

    private int[] raysOn(Hyperplane form) {
        int[] found = new int[rays.length];
        int count = 0;
        for (int r = 0; r < rays.length; r++) {
            if (rays[r].signum(form, position) == 0) {
                found[count++] = r;
            }
        }
        return Arrays.copyOf(found, count);
    }

    /** Everything slides along the line onto the wall, which changes no earlier cut; half the line becomes a ray. */
    private Polyhedron halveLine(Halfspace cut, int line, Meter meter) {
        Hyperplane form = cut.form();
        HomogeneousVector along = lines[line];
        HomogeneousVector[] fewer = new HomogeneousVector[lines.length - 1];
        Arrays.setAll(fewer, l -> lines[l < line ? l : l + 1].movedOnto(form, along, position, meter));
        HomogeneousVector[] more = new HomogeneousVector[rays.length + 1];
        for (int r = 0; r < rays.length; r++) {
            more[r] = rays[r].movedOnto(form, along, position, meter);
        }
        more[rays.length] = (along.signum(form, position) > 0) == cut.fires() ? along : along.negated();
        return new Polyhedron(
                position, fewer, more, boundary.with(cut, boundary.incidence.withLineHalved()), rank + 1, hull);
    }

    private Polyhedron cross(Halfspace cut, int[] signs, Meter meter) {
        DoubleDescription step = new DoubleDescription(boundary.incidence, rank, signs, meter);
        HomogeneousVector[] crossed = new HomogeneousVector[step.crossings()];
        Arrays.setAll(
                crossed,
                edge -> rays[step.positiveEnd(edge)].movedOnto(
                        cut.form(), rays[step.negativeEnd(edge)], position, meter));
        HomogeneousVector[] next = step.gather(cut.fires(), rays, crossed);
        meter.spend(500 + 50L * next.length);
        return new Polyhedron(position, lines, next, boundary.with(cut, step.incidence(cut.fires())), rank, hull);
    }

    /** A closed halfspace only touches the polyhedron. The cuts that are zero on that face meet in its affine hull. */
    private Polyhedron face(Halfspace cut, Meter meter) {
        int[] on = raysOn(cut.form());
        HomogeneousVector[] next = Arrays.stream(on).mapToObj(r -> rays[r]).toArray(HomogeneousVector[]::new);
        List<Halfspace> smaller = new ArrayList<>(hull);
        List<Halfspace> holding = boundary.holding(on);
        smaller.addAll(holding);
        smaller.add(cut);
        // A smaller face than a facet lies on two cuts or more.
        int left = holding.size() == 1 ? rank - 1 : rankOf(next, meter);
        return new Polyhedron(position, lines, next, boundary.face(on), left, smaller);
    }

    private int rankOf(HomogeneousVector[] some, Meter meter) {
        Span span = new Span(rays[0].exact.length, meter);
        for (HomogeneousVector[] vectors : List.of(lines, some)) {
            Arrays.stream(vectors).forEach(vector -> span.add(vector.exact));
        }
        return span.rank() - lines.length;
    }

    /** Halfspaces that meet in exactly this polyhedron, of which none can be left out. */
    List<Halfspace> walls(Meter meter) {
        List<Halfspace> walls = new ArrayList<>(hull);
        for (int i = walls.size() - 1; i >= 0 && walls.size() > 2; i--) {
            Halfspace doubted = walls.remove(i);
            Polyhedron rest = whole(rays[0].exact.length - 1, position, meter).within(doubted.complement(), meter);
            for (int j = 0; j < walls.size() && rest != null; j++) {
                rest = rest.within(walls.get(j), meter);
            }
            if (rest != null) {
                walls.add(i, doubted);
            }
        }
        walls.addAll(boundary.needed(meter));
        return walls;
    }

    /** The values of a form, at the scale in which it was given. */
    Range range(Hyperplane form, Meter meter) {
        meter.spend(20L * Meter.BIG * (lines.length + rays.length));
        if (obliqueLine(form) >= 0) {
            return Range.ALL;
        }
        BigFraction scale = form.leadingWeight().divide(form.entries.exact[1]);
        boolean[] unbounded = new boolean[3];
        List<BigFraction> corners = new ArrayList<>();
        for (HomogeneousVector ray : rays) {
            BigInteger value = ray.value(form, position);
            if (ray.exact[0].signum() > 0) {
                corners.add(BigFraction.of(value, ray.exact[0]).multiply(scale));
            } else {
                unbounded[value.signum() + 1] = true;
            }
        }
        return new Range(
                unbounded[0] ? null : corners.stream().reduce(Fractions::min).orElseThrow(),
                unbounded[2] ? null : corners.stream().reduce(Fractions::max).orElseThrow());
    }
}
