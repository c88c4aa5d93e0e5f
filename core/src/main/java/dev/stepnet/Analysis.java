package dev.stepnet;

import dev.stepnet.compile.Structure;
import dev.stepnet.geometry.cone.Subsets;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Facts about a network's function on all of R^n, which hold for every network that computes it. A classifier's
 * function is its label, and the widths and depths are then those of plain classifiers. A point has one value for each
 * of the network's inputs.
 */
public final class Analysis {
    private final int inputs;
    private final List<Wall> walls;
    private final DepthReason depthReason;
    private final Optional<Structure.Obstacle> obstacle;
    private final Optional<List<BigFraction>> strayBreak;
    private final @Nullable BigInteger regions;
    private final @Nullable StopReason stoppedBy;

    /** Counts the regions too, if the run has enough left for that. */
    Analysis(Network network, Structure structure, CellBudget.Run run, @Nullable Duration regionTimeLimit) {
        inputs = network.inputs().size();
        walls = structure.walls().stream()
                .map(wall -> new Wall(wall.hyperplane(), wall.neurons()))
                .toList();
        depthReason = reason(structure, !network.labels().isEmpty(), walls.isEmpty());
        obstacle = structure.obstacle().filter(found -> network.labels().isEmpty());
        Optional<List<BigFraction>> stray = Optional.empty();
        BigInteger count = null;
        StopReason reason = null;
        try {
            stray = run.finish(structure::strayBreak);
            run.limitTo(regionTimeLimit);
            count = run.finish(structure::regions);
        } catch (UnfinishedException e) {
            reason = e.reason();
        }
        strayBreak = stray;
        regions = count;
        stoppedBy = reason;
    }

    private static DepthReason reason(Structure structure, boolean classifier, boolean noWalls) {
        Structure.Obstacle found = structure.obstacle().orElse(null);
        if (found == null) {
            return noWalls ? DepthReason.AFFINE : DepthReason.SUM_OF_STEPS;
        }
        if (classifier) {
            return structure.isOneGate() ? DepthReason.SIGN_OF_STEPS : DepthReason.UNDECIDED;
        }
        return found.wall() == null ? DepthReason.EXCEPTIONAL_POINT : DepthReason.UNEVEN_WALL;
    }

    /** Every hyperplane on which the function breaks. */
    public List<Wall> walls() {
        return walls;
    }

    /** A point on no wall where the function breaks all the same, such as an isolated one, if a short search found one. */
    public Optional<List<BigFraction>> breakOffWalls() {
        return strayBreak;
    }

    /**
     * No network with a narrower first layer computes the function. This is the walls' neurons, and two more for a break
     * off the walls: near a point on just one hyperplane, a network breaks along it or not at all.
     */
    public int leastWidth() {
        return walls.stream().mapToInt(Wall::neurons).sum() + (strayBreak.isPresent() ? 2 : 0);
    }

    /** The number of largest connected open sets on which the function is affine, unless the count was stopped. */
    public Optional<BigInteger> regions() {
        return Optional.ofNullable(regions);
    }

    /** Why the regions were not counted. */
    public Optional<StopReason> stoppedBy() {
        return Optional.ofNullable(stoppedBy);
    }

    /** The fewest hyperplanes that can cut R^n into so many regions. It never exceeds {@link #leastWidth()}. */
    public OptionalInt widthForRegions() {
        BigInteger count = regions;
        // Cover's count for w + 1 points of rank n + 1 is twice the most regions of w hyperplanes in R^n.
        return count == null
                ? OptionalInt.empty()
                : IntStream.rangeClosed(0, walls.size())
                        .filter(width -> Subsets.generalPosition(width + 1, Math.min(width, inputs) + 1)
                                        .compareTo(count.shiftLeft(1))
                                >= 0)
                        .findFirst();
    }

    public DepthReason depthReason() {
        return depthReason;
    }

    /** The hyperplane of {@link DepthReason#UNEVEN_WALL}. */
    public Optional<Affine> unevenWall() {
        return obstacle.map(Structure.Obstacle::wall);
    }

    /** The two points of {@link DepthReason#UNEVEN_WALL}, the one of {@link DepthReason#EXCEPTIONAL_POINT}, or none. */
    public List<List<BigFraction>> depthWitnesses() {
        return obstacle.map(Structure.Obstacle::points).orElse(List.of());
    }
}
