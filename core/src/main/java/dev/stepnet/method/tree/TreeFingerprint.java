package dev.stepnet.method.tree;

import dev.stepnet.codec.Fingerprint;
import dev.stepnet.geometry.cone.Cone;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import java.util.Arrays;

/** What version 1 of the checkpoint holds in place of a tree's {@link Roots}: a fingerprint of them. */
public final class TreeFingerprint {
    private TreeFingerprint() {}

    public static long of(Tree tree) {
        Fingerprint print = new Fingerprint()
                .add(tree.relaxation.unit().getNumerator().abs())
                .add(tree.relaxation.unit().getDenominator().abs());
        DistinctPoints points = tree.space.points();
        for (IntegerColumn input : tree.caches.problem.table().inputs()) {
            for (int point = 1; point < points.count(); point++) {
                int before = points.rows()[points.start()[point - 1]];
                print.add(Integer.signum(input.values().compare(before, points.rows()[points.start()[point]])));
            }
        }
        for (Cone cone = tree.space.whole(); !cone.hasRays(); ) {
            Cone.Halves halves = cone.halves(Meter.unlimited());
            print.add(halves.point());
            cone = halves.silent();
        }
        tree.heads.forEach(head -> add(print, head));
        return print.value();
    }

    private static void add(Fingerprint print, Head head) {
        print.add(head.width).add(head.isOpen ? 1 : 0).add(head.symmetry.complementable());
        Arrays.stream(head.symmetry.kinds()).forEach(print::add);
        for (int pattern = 0; head.isTabulated() && pattern < 1 << head.width; pattern++) {
            int state = ((1 << head.width) - 1) << Head.KNOWN | pattern;
            print.add(head.upper.patterns()[pattern]).add(head.cell(state)).add(head.label(state));
        }
    }
}
