package dev.stepnet.method.tree;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.table.RowCounts;
import dev.stepnet.table.RowPartition;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Plants an optimum at every leaf. The whole tree is walked with no pruning, and no node's bound may exceed the best loss
 * below it: that is the step at which a search could have discarded that network. Each test also makes sure that its
 * rule took part.
 */
class PruningTest {
    private int positive;
    private int beyondDecided;
    private int unfillable;
    private int paired;

    /** The least loss below a node, or null if no network there has large enough regions. */
    private BigFraction walk(BareSearch search, Node node) {
        Tree tree = search.tree();
        NodeDomain domain = node.domain();
        BigFraction least = null;
        if (domain.open().length == 0) {
            RowPartition cells = domain.cells(tree.space.points(), search.meter());
            least = tree.shape.minRows() > 1 && cells.smallest(RowCounts.ONCE) < tree.shape.minRows()
                    ? null
                    : search.solve(node);
        } else {
            List<Node> plain = tree.children(node, Double.MAX_VALUE / 4, search.workspace());
            List<BigFraction> below = new ArrayList<>();
            for (Node child : plain) {
                below.add(walk(search, child));
                least = DepthFirstWorker.least(least, below.get(below.size() - 1));
            }
            for (int i = 0; i < plain.size(); i++) {
                if (below.get(i) != null) {
                    // A cutoff just above the best loss asks every rule for all that it can give.
                    double cutoff = Math.nextUp(Fractions.roundUp(below.get(i).divide(tree.relaxation.unit())));
                    for (double aim :
                            new double[] {cutoff, (cutoff + plain.get(i).lower()) / 2}) {
                        Node child =
                                tree.children(node, aim, search.workspace()).get(i);
                        check(search, child, below.get(i));
                        paired += child.lower() > plain.get(i).lower() ? 1 : 0;
                    }
                }
            }
        }
        unfillable += Double.isInfinite(node.lower()) ? 1 : 0;
        if (least != null) {
            check(search, node, least);
            assertTrue(tree.relaxation.exactLower(domain, search.meter()).compareTo(least) <= 0);
        }
        return least;
    }

    private void check(BareSearch search, Node node, BigFraction least) {
        assertFalse(Double.isInfinite(node.lower()), "a node with a feasible leaf was found unfillable");
        BigFraction bound =
                BigFraction.from(node.lower()).multiply(search.tree().relaxation.unit());
        assertTrue(
                bound.compareTo(least) <= 0,
                () -> "the bound " + bound.doubleValue() + " discards " + least.doubleValue() + " in "
                        + search.problem());
        positive += bound.signum() > 0 ? 1 : 0;
        if (beyondDecided < 50
                && bound.compareTo(search.tree().relaxation.exactLower(node.domain(), search.meter())) > 0) {
            beyondDecided++;
        }
    }

    private void walk(Case problem) {
        walk(BareSearch.of(problem));
    }

    private void walk(BareSearch search) {
        for (int head = 0; head < search.tree().heads.size(); head++) {
            walk(search, search.tree().root(head, search.workspace()));
        }
    }

    private static Case weighted(Case problem, Random random, String... weights) {
        return problem.withRows(problem.rows().stream()
                .map(row -> new Case.Row(row.x(), row.y(), new BigDecimal(Case.pick(random, List.of(weights)))))
                .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max", "quantile:0.1", "huber:0.3", "logistic", "zero-one"})
    void theDecidedRowsBoundEveryLoss(String loss) {
        Seeds.repeat(
                8,
                loss,
                random -> walk(
                        Case.random(random, 7, 2, Loss.parse(loss), loss.equals("logistic"), 1 + random.nextInt(2))));
        assertTrue(positive > 0);
    }

    @Test
    void conflictPairsOfOneNeuron() {
        Seeds.repeat(4, "pairs", random -> {
            walk(Case.noisy(random, 45, 2, Loss.zeroOne(), 1));
            walk(weighted(
                    Case.noisy(random, 14, 4, Loss.zeroOne(), 1), random, "1", "2", "7", "0.3333333333333333333"));
            walk(Case.random(random, 30, 3, Loss.zeroOne(), false, 1)
                    .withClass(List.of(), true, 1 + random.nextInt(4)));
        });
        assertTrue(beyondDecided > 0);
    }

    /** The first weights fit in a long, but their sums do not fit in a double. The last round to nothing. */
    @Test
    void longWeightsAreRoundedDown() {
        Seeds.repeat(3, "weights", random -> {
            Case problem = Case.noisy(random, 12, 2, Loss.zeroOne(), 1);
            walk(weighted(problem, random, "0.33333333333333333", "0.66666666666666667"));
            BareSearch search = BareSearch.of(weighted(problem, random, "1", "1e-30", "3e-30"));
            walk(search);
            SubtreeResult answer = search.search();
            assertEquals(
                    Evaluation.of(search.tree().caches.problem, answer.best().network(), search.meter())
                            .loss(),
                    answer.lower());
        });
        assertTrue(positive > 0);
    }

    @Test
    void conflictPairsOfOneLabel() {
        Seeds.repeat(2, "like", random -> {
            Case problem = Case.noisy(random, 30, 2, Loss.zeroOne(), 1);
            walk(problem.withRows(problem.rows().stream()
                    .map(row -> new Case.Row(row.x(), BigDecimal.ONE, row.weight()))
                    .toList()));
        });
        assertTrue(beyondDecided > 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "huber:0.3", "zero-one"})
    void upperLayersLeftOpenMayGiveAnyCellALaw(String loss) {
        Seeds.repeat(
                2,
                loss,
                random -> walk(BareSearch.of(Case.noisy(random, 5, 2, Loss.parse(loss), 2, 2)
                                .withClass(loss.equals("zero-one") ? List.of(0) : List.of(), false, 1))
                        .leftOpen()));
    }

    @Test
    void conflictPairsUnderAGate() {
        Seeds.repeat(2, "gate", random -> {
            walk(weighted(Case.noisy(random, 11, 2, Loss.zeroOne(), 2), random, "1", "3"));
            walk(Case.noisy(random, 12, 1, Loss.zeroOne(), 3));
            walk(Case.noisy(random, 9, 2, Loss.zeroOne(), 2, 2).withClass(List.of(), true, 1));
        });
        assertTrue(beyondDecided > 0);
    }

    @Test
    void pricesAndPairsOfOpenRowsUnderSquaredLoss() {
        Seeds.repeat(2, "open", random -> {
            Case one = weighted(Case.noisy(random, 40, 2, Loss.squared(), 1), random, "1", "0.1", "4");
            walk(one);
            walk(one.withClass(one.inputs(), random.nextBoolean(), 1));
            walk(Case.noisy(random, 11, 2, Loss.squared(), 2));
            walk(Case.noisy(random, 30, 1, Loss.squared(), 2, 1));
        });
        assertTrue(beyondDecided > 0);
        assertTrue(paired > 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"absolute", "quantile:0.15", "huber:0.4", "huber:100", "logistic", "poisson"})
    void pricesAndPairsOfOpenRowsUnderConstantLaws(String name) {
        Loss loss = Loss.parse(name);
        Seeds.repeat(1, name, random -> {
            walk(weighted(Case.noisy(random, 22, 2, loss, 1), random, "1", "0.1", "4", "0"));
            walk(Case.noisy(random, 90, 1, loss, 1).withClass(List.of(), false, 1));
            walk(Case.noisy(random, 8, 2, loss, 2).withClass(List.of(), random.nextBoolean(), 1));
            walk(Case.noisy(random, 14, 1, loss, 2, 1));
            walk(Case.random(random, 80, 2, loss, true, 1).withClass(List.of(), true, 1));
        });
        assertTrue(beyondDecided > 0);
        assertTrue(paired > 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"absolute", "quantile:0.15", "huber:0.4", "logistic", "poisson"})
    void newtonsStepsBoundAffineLaws(String name) {
        Loss loss = Loss.parse(name);
        Seeds.repeat(1, name, random -> {
            walk(weighted(Case.noisy(random, 50, 1, loss, 1), random, "1", "0.1", "4", "0")
                    .withClass(List.of(0), random.nextBoolean(), 1));
            walk(Case.noisy(random, 14, 1, loss, 2).withClass(List.of(0), true, 1));
            walk(Case.random(random, 60, 2, loss, true, 1).withClass(List.of(0, 1), true, 1));
        });
        assertTrue(positive > 0);
    }

    /** The targets are two tight clusters, so the best loss is far below the numbers that it is computed from. */
    @ParameterizedTest
    @ValueSource(strings = {"absolute", "quantile:1e-9", "huber:1e-7", "huber:5"})
    void levelsAllowForRounding(String loss) {
        Seeds.repeat(6, loss, random -> {
            Case problem = Case.noisy(random, 12, 1, Loss.parse(loss), 1);
            int place = 8 + random.nextInt(12);
            walk(weighted(
                    problem.withRows(problem.rows().stream()
                            .map(row -> new Case.Row(
                                    row.x(),
                                    BigDecimal.valueOf(row.x().get(0).signum() > 0 ? 7 : -3, 1)
                                            .add(BigDecimal.valueOf(random.nextInt(2), place)),
                                    row.weight()))
                            .toList()),
                    random,
                    "1",
                    "0.33333333333333333333"));
        });
    }

    /** A law fitted to huddled rows is a little off, and far more so at a distant row, which must not pay for that. */
    @ParameterizedTest
    @ValueSource(ints = {3, 4, 5, 6, 7})
    void rowsThatFitExactlyCostNothing(int digits) {
        Seeds.repeat(4, digits, random -> {
            Case scattered = Case.noisy(random, 10, 2, Loss.squared(), 1);
            walk(scattered.onHuddledLaw(random, digits, x -> BigDecimal.ZERO));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max", "quantile:1e-9", "huber:1e-7"})
    void boundsHoldWhereTheLossIsAsSmallAsItsRounding(String loss) {
        Seeds.repeat(2, loss, random -> {
            walk(Case.faint(random, 9, 2, Loss.parse(loss), 1));
            walk(Case.faint(random, 7, 1, Loss.parse(loss), 2));
        });
    }

    @Test
    void eachCellsOwnLawBoundsAShortcutClassifier() {
        Seeds.repeat(3, "cells", random -> {
            walk(Case.noisy(random, 16, 1, Loss.zeroOne(), 1).withClass(List.of(0), random.nextBoolean(), 1));
            walk(Case.noisy(random, 7, 2, Loss.zeroOne(), 2).withClass(List.of(0), random.nextBoolean(), 1));
        });
        assertTrue(positive > 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "zero-one"})
    void aRegionThatCannotFillIsNeverFeasible(String loss) {
        Seeds.repeat(
                3,
                loss,
                random -> walk(Case.noisy(random, 8, 2, Loss.parse(loss), 2)
                        .withClass(List.of(), true, 2 + random.nextInt(3))));
        assertTrue(unfillable > 0);
    }

    @Test
    void aHeadTooWideForATableKnowsWhichCellsAPointMayReach() {
        Head wide = Head.plain(Head.MAX_TABULATED + 1, false, true);
        Head narrow = Head.plain(3, false, true);
        for (int number = 0; number < narrow.stateCount(); number++) {
            for (int cell = 0; cell < narrow.cellCount(); cell++) {
                assertEquals(narrow.mayReach(narrow.state(number), cell), wide.mayReach(narrow.state(number), cell));
            }
        }
    }

    /** Warm starts make a child's bound depend on its parent's laws, which the memo must bring back. */
    @ParameterizedTest
    @ValueSource(strings = {"absolute", "huber:0.4", "logistic"})
    void aReplayedNodeHasTheSameChildren(String loss) {
        Seeds.repeat(6, loss, random -> {
            BareSearch search = BareSearch.of(Case.noisy(random, 80, 2, Loss.parse(loss), 2)
                    .withClass(random.nextBoolean() ? List.of(0) : List.of(), true, 1));
            Tree tree = search.tree();
            for (Node node = tree.root(0, search.workspace()); node.domain().open().length > 0; ) {
                List<Node> children = tree.children(node, 20, search.workspace());
                List<Node> again = tree.children(tree.replay(node.task(), search.workspace()), 20, search.workspace());
                for (int i = 0; i < children.size(); i++) {
                    assertEquals(children.get(i).lower(), again.get(i).lower());
                    assertEquals(children.get(i).bytes(), again.get(i).bytes());
                    assertArrayEquals(
                            children.get(i).task().memo(), again.get(i).task().memo());
                }
                node = Case.pick(random, children);
            }
        });
    }

    @Test
    void aTaskReplaysToTheSamePosition() {
        Seeds.repeat(10, "replay", random -> {
            BareSearch search =
                    BareSearch.of(Case.noisy(random, 60, 2, random.nextBoolean() ? Loss.squared() : Loss.zeroOne(), 3));
            Tree tree = search.tree();
            Node node = tree.root(random.nextInt(tree.heads.size()), search.workspace());
            while (node.domain().open().length > 0) {
                node = Case.pick(random, tree.children(node, 1e9, search.workspace()));
                Node again = tree.replay(node.task(), search.workspace());
                assertEquals(
                        Arrays.toString(node.domain().open()),
                        Arrays.toString(again.domain().open()));
                assertEquals(
                        tree.relaxation.exactLower(node.domain(), search.meter()),
                        tree.relaxation.exactLower(again.domain(), search.meter()));
                assertEquals(node.lower(), again.lower());
            }
        });
    }
}
