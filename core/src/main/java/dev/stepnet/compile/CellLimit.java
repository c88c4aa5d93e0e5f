package dev.stepnet.compile;

import dev.stepnet.geometry.TooLarge;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongPredicate;

/** What one computation may spend: work until it is told to stop, and a number of cells. */
public final class CellLimit {
    /** The work that an improvement which nobody asked for may take: about a quarter of a second. */
    static final long BRIEF = 250_000_000;

    private final long maxCells;
    private final long maxWork;
    private final LongPredicate stop;
    private final Meter meter = new Meter(this::isOver);
    private long cells = 1;

    /** {@code stop} is asked often, and is told the number of cells so far. */
    public CellLimit(long maxCells, LongPredicate stop) {
        this(maxCells, Long.MAX_VALUE, stop);
    }

    private CellLimit(long maxCells, long maxWork, LongPredicate stop) {
        this.maxCells = maxCells;
        this.maxWork = maxWork;
        this.stop = stop;
    }

    private boolean isOver() {
        return meter.used() > maxWork || stop.test(cells);
    }

    public Meter meter() {
        return meter;
    }

    /** Counts one more cell. */
    void cut() {
        reach(cells + 1);
    }

    /** Sets the number of cells so far. */
    void reach(long count) {
        require(count);
        cells = count;
    }

    /** Gives up if so many cells are too many. */
    void require(long count) {
        if (count > maxCells) {
            throw new OverBudget(
                    "this needs more than the limit of " + maxCells + (maxCells == 1 ? " cell" : " cells"));
        }
    }

    /**
     * Runs a step that can be done without, and gives nothing if it is too large or takes more than so much work. Work
     * is counted and not timed, so the outcome is the same on every machine.
     */
    <T> Optional<T> attempt(long work, Function<CellLimit, T> step) {
        CellLimit part = new CellLimit(maxCells, work, more -> stop.test(cells + more - 1));
        try {
            return Optional.of(step.apply(part));
        } catch (Stopped e) {
            // If the whole computation was told to stop, that must not pass for this step's own limit.
            meter.poll();
            return Optional.empty();
        } catch (OverBudget | TooLarge e) {
            return Optional.empty();
        } finally {
            meter.spend(part.meter.used());
        }
    }
}
