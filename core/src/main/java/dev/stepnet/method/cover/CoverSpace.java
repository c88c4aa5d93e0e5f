package dev.stepnet.method.cover;

import dev.stepnet.method.neuron.InfeasibleSetLp;
import dev.stepnet.method.neuron.LabelledPoints;
import dev.stepnet.method.neuron.Literal;
import dev.stepnet.method.neuron.UnitVectors;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.method.tree.SearchSpace;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.TaskRunner;
import dev.stepnet.method.tree.Workspace;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** All neurons on some labelled points, divided by which of the points they get right. */
public final class CoverSpace implements SearchSpace {
    private static final int PROBES = 100;
    private static final long PROBE_WORK = 300_000;

    final LabelledPoints points;
    final UnitVectors vectors;

    /** The greatest common divisor of the weights. */
    final long step;

    final double meanWeight;

    public CoverSpace(LabelledPoints points, Meter meter) {
        this.points = points;
        vectors = points.vectors(meter);
        BigInteger divisor = BigInteger.ZERO;
        for (int point = 0; point < points.size() && !divisor.equals(BigInteger.ONE); point++) {
            divisor = divisor.gcd(BigInteger.valueOf(points.weight(point)));
        }
        step = Math.max(1, divisor.longValue());
        meanWeight = IntStream.range(0, points.size())
                .mapToLong(points::weight)
                .average()
                .orElse(1);
    }

    /** Whether a short search finds a neuron that loses no more than so many points of mean weight. */
    public boolean hasFewErrors(int most, Meter meter) {
        Exchanges chain = new Exchanges(this, 0, meter);
        double enough = (double) points.unavoidable() + most * meanWeight;
        BitSet givenUp = new BitSet();
        // The first neuron is seldom twice as bad as the best, so many errors show early.
        for (int round = 0; round < PROBES && givenUp.cardinality() <= 2 * most && chain.least > enough; round++) {
            givenUp = chain.run(givenUp, meter.used() + PROBE_WORK);
        }
        return chain.least <= enough;
    }

    /** About the loss of a program's neuron. */
    long errors(InfeasibleSetLp lp) {
        long errors = points.unavoidable();
        for (int point : lp.wrongPoints()) {
            errors += points.weight(point);
        }
        return errors;
    }

    @Override
    public BigFraction unit() {
        return points.unit();
    }

    @Override
    public Roots roots() {
        return points.roots(new int[0]);
    }

    @Override
    public List<Task> rootTasks() {
        return List.of(new CoverNode(new int[0], points.unavoidable(), List.of()).task());
    }

    @Override
    public boolean hasRoomFor(Task task) {
        return Arrays.stream(task.steps())
                        .map(Literal::point)
                        .filter(point -> point < points.size())
                        .distinct()
                        .count()
                == task.steps().length;
    }

    @Override
    public TaskRunner runner(Cutoff cutoff, Workspace workspace) {
        return new CoverRunner(this, cutoff, workspace);
    }

    @Override
    public boolean showsProgress() {
        return true;
    }

    @Override
    public void shed() {}
}
