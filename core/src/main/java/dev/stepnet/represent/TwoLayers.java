package dev.stepnet.represent;

import dev.stepnet.forest.ForestCompiler;
import dev.stepnet.geometry.Form;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.Forest;
import dev.stepnet.piecewise.Pieces;
import dev.stepnet.piecewise.ReluNetwork;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compiles a function into at most two hidden layers, by the construction that comes out smallest. */
public final class TwoLayers {
    /** A compiled network, whether it is right at every point, and the complex that bounds its size. */
    public record Result(Network network, boolean exact, Census census) {}

    /** Beyond this, about two seconds, laying pieces over each other is given up for a partition. */
    private static final long OVERLAY_WORK = 8 * Allowance.BRIEF;

    /** A plain network comes before any with a shortcut, and then the one with fewer neurons. */
    private static final Comparator<Circuit> SMALLER = Comparator.comparing(
                    (Circuit circuit) -> !circuit.output().isPlain())
            .thenComparing(Layout::size);

    private final List<String> inputs;
    private final List<String> labels;
    private final Allowance allowance;
    private final Meter meter;

    private TwoLayers(List<String> inputs, List<String> labels, Allowance allowance) {
        this.inputs = inputs;
        this.labels = labels;
        this.allowance = allowance;
        meter = allowance.meter();
    }

    public static Result of(Pieces pieces, boolean almostEverywhere, Allowance allowance) {
        TwoLayers job = new TwoLayers(pieces.inputs(), List.of(), allowance);
        Lines lines = Lines.of(pieces, allowance);
        Census census = job.census(lines.circuit(job.meter));
        return job.choose(
                almostEverywhere,
                census,
                own -> own.smallest(lines, census),
                own -> own.smallest(lines.rising(), census));
    }

    public static Result of(Network network, boolean almostEverywhere, Allowance allowance) {
        TwoLayers job = new TwoLayers(network.inputs(), network.labels(), allowance);
        Circuit circuit = Circuit.of(network, job.meter);
        Census census = job.census(circuit);
        return job.choose(
                almostEverywhere,
                census,
                own -> own.smallest(circuit, census),
                own -> own.smallest(circuit.rising(form -> true, own.meter), census));
    }

    /** The function is continuous, so ignoring its walls would save nothing. */
    public static Result of(ReluNetwork network, Allowance allowance) {
        TwoLayers job = new TwoLayers(network.inputs(), network.labels(), allowance);
        Relu relu = new Relu(network, allowance);
        return job.result(job.tidy(relu.circuit()), true, relu.census());
    }

    /** Boxes need no cones. */
    public static Result of(Forest forest, Allowance allowance) {
        Network network = ForestCompiler.compile(forest, allowance.meter(), allowance::reach);
        return new Result(network, true, Arrangement.grid(network));
    }

    private Census census(Circuit circuit) {
        return Arrangement.census(circuit.hyperplanes(), inputs.size(), allowance);
    }

    /** An inexact network is given only if it is smaller than the exact one, or if that takes far more work. */
    private Result choose(
            boolean almostEverywhere,
            Census census,
            Function<TwoLayers, Circuit> exactly,
            Function<TwoLayers, Circuit> offWalls) {
        if (!almostEverywhere) {
            return result(exactly.apply(this), true, census);
        }
        Circuit rough = offWalls.apply(this);
        return allowance
                .attempt(OVERLAY_WORK + 2 * meter.used(), own -> exactly.apply(new TwoLayers(inputs, labels, own)))
                .filter(exact -> Layout.size(exact) <= Layout.size(rough))
                .map(exact -> result(exact, true, census))
                .orElseGet(() -> result(rough, false, census));
    }

    private Result result(Circuit circuit, boolean exact, Census census) {
        return new Result(Layout.network(circuit, inputs, labels), exact, census);
    }

    private Circuit smallest(Lines lines, Census census) {
        Circuit source = lines.circuit(meter);
        return smallest(
                source,
                hasOneDirection(source)
                        ? Optional.empty()
                        : allowance.attempt(OVERLAY_WORK, own -> Overlay.of(lines, inputs.size(), own)),
                census);
    }

    private Circuit smallest(Circuit source, Census census) {
        return smallest(source, Optional.of(source).filter(circuit -> circuit.depth() <= 2), census);
    }

    /** One layer in normal form is as small as any network can be, so nothing else is tried once that is found. */
    private Circuit smallest(Circuit source, Optional<Circuit> shallow, Census census) {
        Circuit known = shallow.map(this::tidy).orElse(null);
        if (known != null && known.depth() < 2) {
            return known;
        }
        if (hasOneDirection(source)) {
            return tidy(Partition.of(source, Set.of(), inputs.size(), allowance));
        }
        Optional<Structure> structure =
                allowance.attempt(Allowance.BRIEF, brief -> Structure.of(source, inputs.size(), brief));
        return structure
                .flatMap(Structure::inOneLayer)
                .orElseGet(() -> inTwoLayers(
                        source, structure.map(Structure::hyperplanes).orElse(Set.of()), known, census));
    }

    /**
     * A partition always works, and is within 3|P|. If two layers are known already, it is tried briefly: the
     * longer, the more they outgrow the source.
     */
    private Circuit inTwoLayers(Circuit source, Set<Form> walls, @Nullable Circuit known, Census census) {
        if (known == null || exceeds(known, census)) {
            return tidy(Partition.of(source, walls, inputs.size(), allowance));
        }
        long work = Allowance.BRIEF * Math.max(1, Layout.size(known) / Math.max(1, source.live().length));
        return allowance
                .attempt(work, brief -> Partition.of(source, walls, inputs.size(), brief))
                .map(this::tidy)
                .filter(other -> SMALLER.compare(other, known) < 0)
                .orElse(known);
    }

    private static boolean exceeds(Circuit circuit, Census census) {
        return census.complete()
                && census.faces().multiply(BigInteger.valueOf(3)).compareTo(BigInteger.valueOf(Layout.size(circuit)))
                        < 0;
    }

    /** Then every cell is a slab, and one layer is enough. */
    private static boolean hasOneDirection(Circuit circuit) {
        List<Form> forms = circuit.forms();
        return forms.stream().allMatch(form -> form.isParallelTo(forms.get(0)));
    }

    private Circuit tidy(Circuit circuit) {
        return OneLayer.ifPossible(circuit, inputs.size(), meter);
    }
}
