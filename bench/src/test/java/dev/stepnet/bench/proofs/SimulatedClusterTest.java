package dev.stepnet.bench.proofs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.bench.proofs.Recording.Visit;
import dev.stepnet.bench.proofs.SimulatedCluster.Overheads;
import java.util.List;
import org.junit.jupiter.api.Test;

class SimulatedClusterTest {
    private static final Overheads FREE = new Overheads(0, 0, 0);
    private static final Recording PROOF =
            Recording.of(List.of(new Visit(0, 1_000_000, 0, List.of())), 0.001).scaledTo(100);

    @Test
    void scalingAddsNodesOfTheSameSize() {
        assertEquals(100_000, PROOF.nodes());
        assertEquals(100, PROOF.seconds(), 1e-9);
    }

    @Test
    void noClusterBeatsTheLongestChain() {
        Visit leaf = new Visit(0, 1_000_000_000, 0, List.of());
        Visit root = new Visit(0, 1_000_000_000, 0, List.of(leaf, new Visit(0, 2_000_000_000, 0, List.of(leaf))));
        Recording proof = Recording.of(List.of(root), 5);
        assertEquals(4, proof.longestChain(), 1e-9);
        assertTrue(SimulatedCluster.seconds(proof, 64, FREE) >= 4);
    }

    @Test
    void workersShareTheWorkButNeverLoseAny() {
        double one = SimulatedCluster.seconds(PROOF, 1, FREE);
        double eight = SimulatedCluster.seconds(PROOF, 8, FREE);
        assertTrue(one >= 100 && eight >= 100.0 / 8 && eight < one / 5, one + " and " + eight);
        assertTrue(SimulatedCluster.seconds(PROOF, 8, new Overheads(0.1, 0.1, 0.5)) > eight);
    }
}
