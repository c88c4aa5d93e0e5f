package dev.stepnet.report;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.io.model.TimeScale;
import dev.stepnet.io.text.Json;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class AxisTest {
    private static Extent extent(String low, String high) {
        return new Extent(new BigDecimal(low), new BigDecimal(high));
    }

    private static String json(Axis axis) {
        return Json.line(axis.json()).replace('"', '\'');
    }

    @Test
    void anOffsetMovesToTheTitle() {
        Axis axis = Axis.numbers("x", extent("1000000000000000000.1", "1000000000000000000.5"));
        assertEquals(2500, axis.position(new BigDecimal("1000000000000000000.2")));
        assertEquals("{'title': 'x', 'unit': ' \u2212 1e18', 'numbers': [0.1, 0.5]}", json(axis));
    }

    @Test
    void valuesBeyondDoublesGetAUnit() {
        Axis axis = Axis.numbers("x", extent("-1e-324", "3e-324"));
        assertEquals(2500, axis.position(BigDecimal.ZERO));
        assertEquals("{'title': 'x', 'unit': ', in units of 1e-324', 'numbers': [-1, 3]}", json(axis));
    }

    @Test
    void oneValueStandsInTheMiddle() {
        for (String value : List.of("0", "2007", "-1e-30", "1e300")) {
            assertEquals(5000, Axis.numbers("x", extent(value, value).padded(4)).position(new BigDecimal(value)));
        }
    }

    @Test
    void datesOutsideTheCalendarStayNumbers() {
        Variable day = new Variable("day", List.of(0), List.of(), TimeScale.DAYS, null);
        assertEquals("{'title': 'day', 'dates': [0, 172800000]}", json(Axis.of(day, extent("0", "2"))));
        assertEquals("{'title': 'day', 'unit': '', 'numbers': [0, 9000000]}", json(Axis.of(day, extent("0", "9e6"))));
    }
}
