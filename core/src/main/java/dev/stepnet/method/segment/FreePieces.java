package dev.stepnet.method.segment;

import dev.stepnet.method.Method;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Option;
import dev.stepnet.problem.Termination;
import dev.stepnet.work.Stopped;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A start for a one-input fit whose pieces are tied by a ridge or by common slopes. With a base, no ridge, and slopes of
 * its own in every piece, a network can do all that it could before at no more cost. The optimum of that class, which
 * the {@link OneInput} program finds, is therefore a bound. Its breaks are a good guess too.
 */
public final class FreePieces implements Method {
    private static final long REFIT_WORK = 500_000_000;

    @Override
    public String name() {
        return "The one-input program";
    }

    @Override
    public Set<Option<?>> options() {
        return ModelClass.TIED_FORM;
    }

    @Override
    public boolean suits(RunContext run) {
        Problem problem = run.problem();
        return problem.tiesLaws()
                && problem.table().inputs().size() == 1
                && problem.modelClass().widths().size() == 1
                // Other costs take a solve for each piece, which may take longer than the search that is to follow.
                && (problem.loss().isQuadratic()
                        || ((problem.loss().givesLogOdds() || problem.loss().givesLogMean())
                                && problem.lawSize() == 1));
    }

    @Override
    public boolean onlyPrepares(RunContext run) {
        return true;
    }

    @Override
    public Outcome solve(RunContext run, Bounds start) {
        Problem tied = run.problem();
        Incumbent<Evaluation> incumbent = start.toIncumbent(run.tolerance());
        Segmentation program = untied(run, start);
        Termination termination = program.run(run.settings().threads());
        incumbent.prove(program.bounds().lower());
        try {
            Evaluation pieces = program.bounds().incumbent();
            NetworkWeights network = new ConvexOutput(tied)
                    .fit(pieces.regions(), run.meter().limitedTo(REFIT_WORK))
                    .network()
                    .above(pieces.network().layers());
            incumbent.offer(Evaluation.of(tied, network, pieces.regions(), run.meter()));
        } catch (Stopped e) {
            // The bound stands without it.
        }
        return new Outcome(
                Bounds.of(incumbent),
                incumbent.isClosed()
                        ? Termination.EXHAUSTED
                        : termination.isPause() ? termination : Termination.TOO_LARGE);
    }

    /** The bound alone, which holds for pieces that must meet too. */
    public static BigFraction bound(RunContext run, Bounds start) {
        Segmentation program = untied(run, start);
        program.run(run.settings().threads());
        return program.bounds().lower();
    }

    private static Segmentation untied(RunContext run, Bounds start) {
        Problem tied = run.problem();
        ModelClass asked = tied.modelClass();
        Problem free = new Problem(
                tied.table(),
                asked.with(ModelClass.REGRESSORS, asked.lawColumns())
                        .with(ModelClass.COMMON, List.of())
                        .with(ModelClass.RIDGE, BigDecimal.ZERO)
                        .with(ModelClass.CONTINUOUS, false)
                        .with(ModelClass.NO_BASE, false),
                tied.labels());
        RunSettings settings = run.settings();
        return new Segmentation(
                free,
                free.shape().on(run.points().count()),
                run.points(),
                new Incumbent<>(Evaluation.ofConstant(free), Evaluation::loss, run.tolerance()),
                settings.deadline(),
                now -> settings.listener().accept(start.merge(new Bounds(start.incumbent(), now.lower(), 0))));
    }
}
