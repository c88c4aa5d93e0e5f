package dev.stepnet.report;

import static dev.stepnet.report.shape.Strip.SIDE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutputAxisTest {
    private static final Axis UP_TO_100 = Axis.numbers("n", new Extent(BigDecimal.ZERO, BigDecimal.valueOf(100)));

    @Test
    void aLinearLogMeanIsACurveThatEndsWhereItLeavesTheAxis() {
        OutputAxis means = new OutputAxis(UP_TO_100, true);
        BigDecimal far = BigDecimal.valueOf(200 * Math.log(100));
        assertEquals(1 - 1 / 200.0, means.entry(far, BigDecimal.ZERO), 1e-12);
        List<Integer> course = means.course(BigDecimal.ZERO, far);
        assertEquals(
                List.of(SIDE / 100, SIDE / 10, SIDE),
                List.of(course.get(0), course.get(course.size() / 2), course.get(course.size() - 1)));
    }

    @Test
    void anyOtherLawIsStraight() {
        assertEquals(List.of(0, SIDE / 10), new OutputAxis(UP_TO_100, false).course(BigDecimal.ZERO, BigDecimal.TEN));
    }
}
