package dev.stepnet.compile;

import dev.stepnet.compile.forest.ForestCompiler;
import dev.stepnet.geometry.polyhedron.Hyperplane;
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
    public record Result(Network network, boolean exact, FaceCounts faceCounts) {}

    /** Beyond this, about two seconds, laying pieces over each other is given up for a partition. */
    private static final long OVERLAY_WORK = 8 * CellLimit.BRIEF;

    /** A plain network comes before any with a shortcut, and then the one with fewer neurons. */
    private static final Comparator<Circuit> SMALLER = Comparator.comparing(
                    (Circuit circuit) -> !circuit.output().isPlain())
            .thenComparing(CircuitToNetwork::size);

    private final List<String> inputs;
    private final List<String> labels;
    private final CellLimit cellLimit;
    private final Meter meter;

    private TwoLayers(List<String> inputs, List<String> labels, CellLimit cellLimit) {
        this.inputs = inputs;
        this.labels = labels;
        this.cellLimit = cellLimit;
        meter = cellLimit.meter();
    }

    public static Result of(Pieces pieces, boolean almostEverywhere, CellLimit cellLimit) {
        TwoLayers job = new TwoLayers(pieces.inputs(), List.of(), cellLimit);
        OrderedPieces lines = OrderedPieces.of(pieces, cellLimit);
        FaceCounts faceCounts = job.faceCounts(lines.circuit(job.meter));
        return job.choose(
                almostEverywhere,
                faceCounts,
                own -> own.smallest(lines, faceCounts),
                own -> own.smallest(lines.rising(), faceCounts));
    }

    public static Result of(Network network, boolean almostEverywhere, CellLimit cellLimit) {
        TwoLayers job = new TwoLayers(network.inputs(), network.labels(), cellLimit);
        Circuit circuit = Circuit.of(network, job.meter);
        FaceCounts faceCounts = job.faceCounts(circuit);
        return job.choose(
                almostEverywhere,
                faceCounts,
                own -> own.smallest(circuit, faceCounts),
                own -> own.smallest(circuit.rising(form -> true, own.meter), faceCounts));
    }

    /** The function is continuous, so ignoring its walls would save nothing. */
    public static Result of(ReluNetwork network, CellLimit cellLimit) {
        TwoLayers job = new TwoLayers(network.inputs(), network.labels(), cellLimit);
        Relu relu = new Relu(network, cellLimit);
        return job.result(job.tidy(relu.circuit()), true, relu.faceCounts());
    }

    /** Boxes need no cones. */
    public static Result of(Forest forest, CellLimit cellLimit) {
        Network network = ForestCompiler.compile(forest, cellLimit.meter(), cellLimit::reach);
        return new Result(network, true, Arrangement.grid(network));
    }

    private FaceCounts faceCounts(Circuit circuit) {
        return Arrangement.faceCounts(circuit.hyperplanes(), inputs.size(), cellLimit);
    }

    /** An inexact network is given only if it is smaller than the exact one, or if that takes far more work. */
    private Result choose(
            boolean almostEverywhere,
            FaceCounts faceCounts,
            Function<TwoLayers, Circuit> exactly,
            Function<TwoLayers, Circuit> offWalls) {
        if (!almostEverywhere) {
            return result(exactly.apply(this), true, faceCounts);
        }
        Circuit rough = offWalls.apply(this);
        return cellLimit
                .attempt(OVERLAY_WORK + 2 * meter.used(), own -> exactly.apply(new TwoLayers(inputs, labels, own)))
                .filter(exact -> CircuitToNetwork.size(exact) <= CircuitToNetwork.size(rough))
                .map(exact -> result(exact, true, faceCounts))
                .orElseGet(() -> result(rough, false, faceCounts));
    }

    private Result result(Circuit circuit, boolean exact, FaceCounts faceCounts) {
        return new Result(CircuitToNetwork.network(circuit, inputs, labels), exact, faceCounts);
    }

    private Circuit smallest(OrderedPieces lines, FaceCounts faceCounts) {
        Circuit source = lines.circuit(meter);
        return smallest(
                source,
                hasOneDirection(source)
                        ? Optional.empty()
                        : cellLimit.attempt(OVERLAY_WORK, own -> Overlay.of(lines, inputs.size(), own)),
                faceCounts);
    }

    private Circuit smallest(Circuit source, FaceCounts faceCounts) {
        return smallest(source, Optional.of(source).filter(circuit -> circuit.depth() <= 2), faceCounts);
    }

    /** One layer in normal form is as small as any network can be, so nothing else is tried once that is found. */
    private Circuit smallest(Circuit source, Optional<Circuit> shallow, FaceCounts faceCounts) {
        Circuit known = shallow.map(this::tidy).orElse(null);
        if (known != null && known.depth() < 2) {
            return known;
        }
        if (hasOneDirection(source)) {
            return tidy(Partition.of(source, Set.of(), inputs.size(), cellLimit));
        }
        Optional<Structure> structure =
                cellLimit.attempt(CellLimit.BRIEF, brief -> Structure.of(source, inputs.size(), brief));
        return structure
                .flatMap(Structure::inOneLayer)
                .orElseGet(() -> inTwoLayers(
                        source, structure.map(Structure::hyperplanes).orElse(Set.of()), known, faceCounts));
    }

    /**
     * A partition always works, and is within 3|P|. If two layers are known already, it is tried briefly: the
     * longer, the more they outgrow the source.
     */
    private Circuit inTwoLayers(Circuit source, Set<Hyperplane> walls, @Nullable Circuit known, FaceCounts faceCounts) {
        if (known == null || exceeds(known, faceCounts)) {
            return tidy(Partition.of(source, walls, inputs.size(), cellLimit));
        }
        long work = CellLimit.BRIEF * Math.max(1, CircuitToNetwork.size(known) / Math.max(1, source.live().length));
        return cellLimit
                .attempt(work, brief -> Partition.of(source, walls, inputs.size(), brief))
                .map(this::tidy)
                .filter(other -> SMALLER.compare(other, known) < 0)
                .orElse(known);
    }

    private static boolean exceeds(Circuit circuit, FaceCounts faceCounts) {
        return faceCounts.complete()
                && faceCounts
                                .faces()
                                .multiply(BigInteger.valueOf(3))
                                .compareTo(BigInteger.valueOf(CircuitToNetwork.size(circuit)))
                        < 0;
    }

    /** Then every cell is a slab, and one layer is enough. */
    private static boolean hasOneDirection(Circuit circuit) {
        List<Hyperplane> forms = circuit.forms();
        return forms.stream().allMatch(form -> form.isParallelTo(forms.get(0)));
    }

    private Circuit tidy(Circuit circuit) {
        return OneLayer.ifPossible(circuit, inputs.size(), meter);
    }
}
