package dev.stepnet.method.schedule;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.method.box.BoxSpace;
import dev.stepnet.method.cover.CoverSpace;
import dev.stepnet.method.neuron.LabelledPoints;
import dev.stepnet.method.sparse.SparseSpace;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.method.tree.SearchCaches;
import dev.stepnet.method.tree.SearchSpace;
import dev.stepnet.objective.Problem;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.work.Meter;
import java.util.Arrays;

/** The ways to divide a class of networks into tasks. Cones serve every class, and the others one classifying neuron. */
enum Division {
    CONES(TreeSearch.VERSION_2),
    BOXES("boxes-1"),
    COVER("cover-1");

    /** The tag of its saved state. */
    final String format;

    Division(String format) {
        this.format = format;
    }

    /** That of a saved state. Version 1 knew only cones. */
    static Division of(String format) {
        return Arrays.stream(values())
                .filter(division -> division.format.equals(format))
                .findAny()
                .orElse(CONES);
    }

    /** The networks of a problem's own class, on its rows as gathered by their inputs. */
    SearchSpace space(Problem problem, DistinctPoints points, Roots roots, Meter meter) {
        if (this == CONES) {
            return problem.modelClass().isSparse()
                    ? new SparseSpace(problem, points, roots, meter)
                    : new SearchCaches(problem).tree(points, roots, meter);
        }
        return space(points(problem, points, meter), roots, meter);
    }

    /** The points for tasks that were made elsewhere. */
    static LabelledPoints points(Problem problem, DistinctPoints points, Meter meter) {
        BadCheckpointException.unless(LabelledPoints.describe(problem), "its tasks are those of another class");
        return new LabelledPoints(problem, points, meter);
    }

    /** The neurons on some points, for boxes or a cover. */
    SearchSpace space(LabelledPoints points, Roots roots, Meter meter) {
        return this == BOXES ? new BoxSpace(points, roots, meter) : new CoverSpace(points, meter);
    }
}
