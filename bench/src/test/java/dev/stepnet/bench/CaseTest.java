package dev.stepnet.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CaseTest {
    @ParameterizedTest
    @EnumSource
    void everySuiteHasReadableCases(Suite suite) throws IOException {
        List<Case> cases = Case.readAll(Path.of("cases", suite.word() + ".txt"));
        assertFalse(cases.isEmpty());
        assertEquals(cases.size(), cases.stream().map(Case::name).distinct().count());
        cases.forEach(problem -> assertEquals(problem, Case.parse(problem.line())));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"table=a layer=2", "table=a layers=two", "table=a table=b", "layers=2", "simulate=ring,1,1,1"})
    void refusesASlipAndNamesTheCase(String settings) {
        String message = assertThrows(IllegalArgumentException.class, () -> Case.parse("mine " + settings))
                .getMessage();
        assertTrue(message.startsWith("case mine: "), message);
    }

    /** The expected text was computed with Python's random.Random(seed).random(). */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "halfspace,3,2,1 | x1,x2,y 0.3087,-0.0541,0 0.3498,0.4370,0 1.6949,-0.1931,1",
                "two-cuts,3,2,3 | x1,x2,y -0.7090,-0.7635,0.6424 0.0850,0.0762,-1.1200 -1.8820,0.8347,-1.0205",
                "steps,6,1,4 | x1,y 0,0.5850 1,2.5646 2,-1.3023 3,-0.3029 4,1.2987 5,2.7930"
            })
    void simulatedTablesKeepTheirDigits(String recipe, String lines) throws IOException {
        StringWriter text = new StringWriter();
        Simulation.write(recipe, text);
        assertEquals(lines, String.join(" ", text.toString().lines().toList()));
    }
}
