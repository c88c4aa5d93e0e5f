package dev.stepnet.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "optimum=28 | proved loss=28 bound=28 claim=28 | proved",
                "optimum=28 | proved loss=31 bound=25 claim=25 | wrong: claims 25",
                "optimum=28 | proved loss=25 bound=25          | wrong: none is below 28",
                "optimum=28 | proved loss=29 bound=29          | wrong: 28 is possible",
                "optimum=28 | capped loss=30 bound=4 claim=33  | capped",
                "optimum=28 | capped                           | capped",
                "optimum=28 | converged loss=28.00001          | converged, at the optimum",
                "optimum=28 | converged loss=35                | converged, not optimal: 25% above 28",
                "optimum=28 | converged loss=27                | converged, wrong: none is below 28",
                "best=28    | converged loss=28                | converged",
                "best=28    | proved loss=27 bound=27          | proved",
                "best=28    | capped loss=30 bound=29          | capped, wrong: 28 is possible",
                "optimum=1  | proved loss=1.000000000001 bound=1.000000000001 | proved"
            })
    void holdsAnAnswerAgainstItsCase(String known, String answer, String expected) {
        assertEquals(expected, Verdict.of(Case.parse("t table=t " + known)).describe(Measurement.parse(answer)));
    }

    @Test
    void stepnetsProofServesWhereNoOptimumIsListed() {
        Verdict verdict = Verdict.of(Case.parse("t table=t")).or(Measurement.parse("proved loss=5 bound=5"));
        assertEquals("wrong: 5 is possible", verdict.describe(Measurement.parse("proved loss=6 bound=6")));
    }
}
