package dev.stepnet.method.tree;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.geometry.cone.Subsets;
import dev.stepnet.loss.Loss;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.problem.Shape;
import dev.stepnet.table.RowCounts;
import dev.stepnet.testing.Algebra;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Oracle;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Symmetry breaking and the list of heads lose no network. No heuristic runs here, so none can hide a loss. */
class SymmetryTest {
    private static Stream<Node> leaves(BareSearch search, Node node) {
        return node.domain().open().length == 0
                ? Stream.of(node)
                : search.tree().children(node, 0, search.workspace()).stream().flatMap(child -> leaves(search, child));
    }

    @Test
    void aLayerHasOneLeafForEachMultisetOfSubsets() {
        Seeds.repeat(10, "leaves", random -> {
            int width = 1 + random.nextInt(3);
            Case problem =
                    Case.noisy(random, 6, 2, Loss.squared(), width).withClass(List.of(), random.nextBoolean(), 1);
            int subsets = Algebra.separableSubsets(problem.rows().stream()
                            .map(row -> Oracle.vector(row, problem.inputs()))
                            .toList())
                    .size();
            int choices = problem.hasBase() ? subsets / 2 : subsets;
            long multisets = 1;
            for (int k = 0; k < width; k++) {
                multisets = multisets * (choices + k) / (k + 1);
            }
            BareSearch search = BareSearch.of(problem);
            assertEquals(
                    multisets,
                    leaves(search, search.tree().root(0, search.workspace())).count());
        });
    }

    /** The optimum could not tell: another head may make up for a labelling that one loses. */
    @Test
    void eachGatesLeavesGiveAllThatItsNeuronsCan() {
        BareSearch search = BareSearch.of(Case.noisy(new Random(1), 5, 2, Loss.zeroOne(), 3));
        Tree tree = search.tree();
        List<int[]> subsets = new ArrayList<>();
        Subsets.forEach(tree.space.whole(), search.meter(), cone -> {
            subsets.add(new int[5]);
            cone.markSettled(subsets.get(subsets.size() - 1), Head.settle(0, 0, true), Head.settle(0, 0, false));
        });
        for (int index = 0; index < tree.heads.size(); index++) {
            Head head = tree.heads.get(index);
            Set<List<Integer>> all = new HashSet<>();
            for (int[] a : subsets) {
                for (int[] b : subsets) {
                    subsets.forEach(c ->
                            all.add(labels(head, IntStream.range(0, 5).map(i -> a[i] | b[i] << 1 | c[i] << 2))));
                }
            }
            assertEquals(
                    all,
                    leaves(search, tree.root(index, search.workspace()))
                            .map(leaf -> labels(head, IntStream.of(leaf.domain().states(search.meter()))))
                            .collect(Collectors.toSet()));
        }
    }

    private static List<Integer> labels(Head head, IntStream states) {
        return states.mapToObj(head::label).toList();
    }

    /** A second neuron may split a region that is only just large enough. */
    @Test
    void aLeastSizeKeepsTheHeadsOfANarrowerLastLayer() {
        List<Head> heads = HeadEnumerator.of(new Shape(List.of(2, 2), true, false, 2), Meter.unlimited());
        assertEquals(
                HeadEnumerator.of(new Shape(List.of(2, 1), true, false, 2), Meter.unlimited())
                        .size(),
                heads.stream().filter(head -> head.cellCount() == 2).count());
    }

    @Test
    void aLeastSizeHoldsForTheRegionsBelowAGate() {
        Seeds.repeat(10, "regions", random -> {
            BareSearch search =
                    BareSearch.of(Case.noisy(random, 9, 2, Loss.zeroOne(), 2).withClass(List.of(), true, 3));
            Evaluation best = Evaluation.of(
                    search.tree().caches.problem, search.search().best().network(), search.meter());
            assertTrue(best.regions().smallest(RowCounts.ONCE) >= 3);
        });
    }

    @Test
    void headsTooManyToListAreLeftOpenAndNotCutShort() {
        List<Head> heads = HeadEnumerator.of(new Shape(List.of(3, 3, 2), true, false, 1), Meter.unlimited());
        assertTrue(heads.size() == 1 && heads.get(0).isOpen);
    }

    /** The threshold functions of up to so many bits, up to reordering and complementing them, less the two constants. */
    @ParameterizedTest
    @CsvSource({"1, 1", "2, 3", "3, 8", "4, 25"})
    void gatesAreTheKnownClassesOfThresholdFunctions(int width, int classes) {
        assertEquals(
                classes,
                HeadEnumerator.of(new Shape(List.of(width), true, true, 1), Meter.unlimited())
                        .size());
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "zero-one"})
    void theSearchAloneFindsTheOraclesOptimum(String loss) {
        List<int[]> shapes = List.of(
                new int[] {2}, new int[] {3}, new int[] {2, 1}, new int[] {3, 1}, new int[] {2, 2}, new int[] {2, 2, 1
                });
        Seeds.repeat(40, loss, random -> {
            int[] widths = Case.pick(random, shapes);
            Case problem = Case.random(random, 6, widths[0] == 3 ? 1 : 2, Loss.parse(loss), false, widths);
            SubtreeResult answer = BareSearch.of(problem).search();
            BigFraction optimum = Oracle.optimum(problem);
            assertTrue(answer.finished());
            assertEquals(optimum, answer.best().loss(), problem::toString);
            assertEquals(optimum, answer.lower(), problem::toString);
        });
    }

    /** On a line, w neurons and a gate change the label w times; these widths leave the gate or the upper layer open. */
    @ParameterizedTest
    @CsvSource({"4, 0", "5, 0", "5, 1"})
    void wideLayersChangeTheLabelOnceForEachNeuron(int width, int above) {
        List<Case.Row> rows = IntStream.range(0, 7)
                .mapToObj(i -> new Case.Row(
                        List.of(BigDecimal.valueOf(i)), BigDecimal.valueOf(i % 2), BigDecimal.valueOf(2 + i)))
                .toList();
        int[] widths = above == 0 ? new int[] {width} : new int[] {width, above};
        SubtreeResult answer = BareSearch.of(new Case(rows, List.of(0), List.of(), widths, true, Loss.zeroOne(), 1))
                .search();
        assertEquals(BigFraction.of(width == 5 ? 2 : 3), answer.lower());
        assertEquals(answer.lower(), answer.best().loss());
    }
}
