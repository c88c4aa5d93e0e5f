package dev.stepnet.piecewise;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.network.Affine;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class PiecesTest {
    private static final Affine X = Affine.of(Map.of(0, BigFraction.ONE), BigFraction.ZERO);
    private static final Affine ONE = Affine.constant(BigFraction.ONE);

    @Test
    void eachRelationCoversItsOwnSideOfTheWall() {
        assertEquals(List.of(0), covered(Condition.less(X, ONE)));
        assertEquals(List.of(0, 1), covered(Condition.atMost(X, ONE)));
        assertEquals(List.of(1), covered(Condition.equal(X, ONE)));
        assertEquals(List.of(1, 2), covered(Condition.atLeast(X, ONE)));
        assertEquals(List.of(2), covered(Condition.greater(X, ONE)));
    }

    private static List<Integer> covered(Condition condition) {
        Pieces pieces = Pieces.builder(List.of("x")).piece(X, condition).build();
        return Stream.of(0, 1, 2)
                .flatMap(x -> pieces.output(List.of(BigDecimal.valueOf(x))).stream())
                .map(BigFraction::intValue)
                .toList();
    }
}
