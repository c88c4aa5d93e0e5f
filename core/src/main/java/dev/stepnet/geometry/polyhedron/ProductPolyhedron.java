package dev.stepnet.geometry.polyhedron;

import dev.stepnet.geometry.TooLarge;
import dev.stepnet.network.Affine;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A non-empty convex set of inputs, cut from a {@link ProductSpace} by open and closed halfspaces. It may have any dimension,
 * down to a point. Cutting may throw {@link TooLarge}.
 */
public final class ProductPolyhedron {
    private final ProductSpace space;

    /** One for each block; null until that block is cut. */
    private final @Nullable Polyhedron[] factors;

    ProductPolyhedron(ProductSpace space, @Nullable Polyhedron[] factors) {
        this.space = space;
        this.factors = factors;
    }

    /** The number of inputs. */
    public int inputs() {
        return space.dimension();
    }

    /** Whether the cell has inner points. */
    public boolean isFull() {
        return Arrays.stream(factors).allMatch(factor -> factor == null || factor.isFull());
    }

    public Side side(Hyperplane form, Meter meter) {
        Polyhedron factor = factors[space.blockOf(form.leadingVariable())];
        return factor == null ? Side.BOTH : factor.side(form, meter);
    }

    /** The part within a halfspace, or null if there is none. */
    public @Nullable ProductPolyhedron within(Halfspace cut, Meter meter) {
        int block = space.blockOf(cut.form().leadingVariable());
        Polyhedron factor = factors[block];
        Polyhedron part = (factor == null ? space.wholeBlock(block, meter) : factor).within(cut, meter);
        if (part == null) {
            return null;
        }
        meter.spend(factors.length);
        @Nullable Polyhedron[] next = factors.clone();
        next[block] = part;
        return new ProductPolyhedron(space, next);
    }

    /** The part within all these halfspaces, or null if there is none. */
    public @Nullable ProductPolyhedron within(Collection<Halfspace> cuts, Meter meter) {
        ProductPolyhedron part = this;
        for (Halfspace cut : cuts) {
            part = part.within(cut, meter);
            if (part == null) {
                return null;
            }
        }
        return part;
    }

    /** The part on a hyperplane, or null if there is none. */
    public @Nullable ProductPolyhedron on(Hyperplane form, Meter meter) {
        return within(List.of(new Halfspace(form, false), new Halfspace(form.negated(), false)), meter);
    }

    /** Halfspaces that meet in exactly this cell, of which none can be left out. */
    public List<Halfspace> walls(Meter meter) {
        List<Halfspace> walls = new ArrayList<>();
        for (Polyhedron factor : factors) {
            if (factor != null) {
                walls.addAll(factor.walls(meter));
            }
        }
        return walls;
    }

    /** The values of a form that reads one block. */
    public Range range(Hyperplane form, Meter meter) {
        Polyhedron factor = factors[space.blockOf(form.leadingVariable())];
        return factor == null ? Range.ALL : factor.range(form, meter);
    }

    /** A constant if the function has just one value on the cell, and otherwise the function itself. */
    public Affine simplest(Affine function, Meter meter) {
        Map<Integer, Map<Integer, BigFraction>> parts = new TreeMap<>();
        for (Map.Entry<Integer, BigFraction> weight : function.weights().entrySet()) {
            int block = space.blockOf(weight.getKey());
            Polyhedron factor = factors[block];
            if (factor == null || factor.isFull()) {
                return function;
            }
            parts.computeIfAbsent(block, key -> new TreeMap<>()).put(weight.getKey(), weight.getValue());
        }
        BigFraction value = function.bias();
        for (Map<Integer, BigFraction> part : parts.values()) {
            BigFraction only = range(Hyperplane.of(Affine.of(part, BigFraction.ZERO)), meter)
                    .only();
            if (only == null) {
                return function;
            }
            value = value.add(only);
        }
        return Affine.constant(value);
    }

    /** Whether a function is 0 on the whole cell. */
    public boolean zeroes(Affine function, Meter meter) {
        return simplest(function, meter).equals(Affine.ZERO);
    }
}
