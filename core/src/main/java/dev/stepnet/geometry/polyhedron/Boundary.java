package dev.stepnet.geometry.polyhedron;

import dev.stepnet.geometry.Incidence;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The cuts of a polyhedron's cone, open and closed. Cut 0 is t > 0, and cut i + 1 is the halfspace {@code cuts[i]}. */
final class Boundary {
    /** One ray, (1, 0), which is zero on no cut. */
    static final Boundary WHOLE = new Boundary(new Halfspace[0], Incidence.UNCUT.withLineHalved());

    final Incidence incidence;
    private final Halfspace[] cuts;

    private Boundary(Halfspace[] cuts, Incidence incidence) {
        this.cuts = cuts;
        this.incidence = incidence;
    }

    /** Whether the face that these rays span lies in a strict cut, and so has no point of the polyhedron. */
    boolean excludes(int[] rays) {
        BitSet shared = BitSet.valueOf(incidence.shared(rays));
        int cut = shared.nextSetBit(0);
        while (cut >= 0 && !isStrict(cut)) {
            cut = shared.nextSetBit(cut + 1);
        }
        return cut >= 0;
    }

    Boundary with(Halfspace cut, Incidence after) {
        Halfspace[] more = Arrays.copyOf(cuts, cuts.length + 1);
        more[cuts.length] = cut;
        return new Boundary(more, after);
    }

    /** The halfspaces whose walls hold all these rays, of which one has t > 0. */
    List<Halfspace> holding(int[] rays) {
        return BitSet.valueOf(incidence.shared(rays)).stream()
                .mapToObj(cut -> cuts[cut - 1])
                .toList();
    }

    Boundary face(int[] rays) {
        return new Boundary(cuts, incidence.face(rays));
    }

    /**
     * The cuts that shape the polyhedron within its affine hull. A closed cut is needed only for a facet, and a strict
     * one also for a smaller face that no other strict cut removes.
     */
    List<Halfspace> needed(Meter meter) {
        int rays = incidence.rays();
        BitSet[] faces = new BitSet[cuts.length + 1];
        Arrays.setAll(faces, cut -> new BitSet());
        meter.spend(20L * faces.length * rays);
        for (int ray = 0; ray < rays; ray++) {
            for (int cut = 0; cut < faces.length; cut++) {
                faces[cut].set(ray, incidence.isTight(ray, cut));
            }
        }
        int[] touching = IntStream.range(0, faces.length)
                .filter(cut -> !faces[cut].isEmpty())
                .toArray();
        List<Halfspace> needed = new ArrayList<>();
        for (int cut : touching) {
            meter.spend(30L * touching.length);
            if (cut > 0 && Arrays.stream(touching).noneMatch(other -> replaces(other, cut, faces))) {
                needed.add(cuts[cut - 1]);
            }
        }
        return needed;
    }

    private boolean replaces(int other, int cut, BitSet[] faces) {
        if (!faces[other].intersects(faces[cut]) || (isStrict(cut) && !isStrict(other))) {
            return false;
        }
        if (faces[other].equals(faces[cut])) {
            return isStrict(other) != isStrict(cut) || other < cut;
        }
        return faces[cut].stream().allMatch(faces[other]::get);
    }

    private boolean isStrict(int cut) {
        return cut == 0 || cuts[cut - 1].fires();
    }
}
