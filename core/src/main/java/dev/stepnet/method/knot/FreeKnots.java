package dev.stepnet.method.knot;

import dev.stepnet.method.Method;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.segment.FreePieces;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Option;
import dev.stepnet.problem.Termination;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.List;
import java.util.Set;

/** The best continuous broken line with knots anywhere: a {@link KnotDescent} for a start, and then a {@link KnotSearch}. */
public final class FreeKnots implements Method {
    /** The work after which an unfinished search gets the bound of pieces that need not meet. */
    private static final long BRIEF_WORK = 1_500_000_000;

    /** The work after which the heuristic starts no further pass. */
    private static final long DESCENT_WORK = 2_000_000_000;

    /** The most nodes that wait in the queue. */
    private static final int MOST_WAITING = 400_000;

    private final long briefWork;
    private final int mostWaiting;

    public FreeKnots() {
        this(BRIEF_WORK, MOST_WAITING);
    }

    FreeKnots(long briefWork, int mostWaiting) {
        this.briefWork = briefWork;
        this.mostWaiting = mostWaiting;
    }

    @Override
    public String name() {
        return "The search for knots";
    }

    @Override
    public Set<Option<?>> options() {
        return Set.of(
                ModelClass.INPUTS,
                ModelClass.LAYERS,
                ModelClass.REGRESSORS,
                ModelClass.MIN_ROWS,
                ModelClass.COMMON,
                ModelClass.CONTINUOUS);
    }

    @Override
    public boolean suits(RunContext run) {
        return run.problem().modelClass().isContinuous();
    }

    @Override
    public Outcome solve(RunContext run, Bounds start) {
        Incumbent<Evaluation> incumbent = start.toIncumbent(run.tolerance());
        try {
            prove(run, incumbent);
            return new Outcome(Bounds.of(incumbent), Termination.EXHAUSTED);
        } catch (Stopped e) {
            return new Outcome(Bounds.of(incumbent), Termination.DEADLINE);
        }
    }

    private void prove(RunContext run, Incumbent<Evaluation> incumbent) {
        Meter meter = run.meter();
        ValueMoments values = new ValueMoments(run.problem(), run.points(), meter);
        HatMoments hats = new HatMoments(values, meter);
        List<Integer> widths = run.problem().modelClass().widths();
        // Two knots in every gap can do all that more could.
        int knots = widths.isEmpty() ? 0 : Math.min(widths.get(0), 2 * (values.count() - 1));
        KnotBounds bounds = new KnotBounds(values, hats, knots, meter);
        KnotSearch search = new KnotSearch(run, values, bounds, incumbent, knots, mostWaiting);
        if (knots > 0) {
            incumbent.prove(bounds.first(knots), run.problem().unit());
            descend(run, values, new KnotDescent(values, hats, meter), knots, incumbent);
        }
        if (!search.advance(briefWork)) {
            incumbent.prove(FreePieces.bound(run, Bounds.of(incumbent)));
            search.advance(Long.MAX_VALUE);
        }
    }

    /** Lines are scored now and then on the way, so that a stop finds a recent one. */
    private static void descend(
            RunContext run, ValueMoments values, KnotDescent descent, int knots, Incumbent<Evaluation> incumbent) {
        Runnable offer = () -> descent.line().ifPresent(line -> {
            if (incumbent.offer(line.evaluate(values, run.meter()))) {
                run.settings().listener().accept(Bounds.of(incumbent));
            }
        });
        long start = run.meter().used();
        for (int count = 1; count < knots && descent.grow(); count++) {
            if (Integer.bitCount(count) <= 2) {
                descent.slide();
            }
            if (Integer.bitCount(count) == 1 && count > 2) {
                offer.run();
            }
        }
        descent.grow();
        descent.slide();
        do {
            offer.run();
        } while (run.meter().used() - start < DESCENT_WORK && descent.relocate());
    }
}
