package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TieOptionsTest {
    private static final String STEP = "x,y\n0,0\n0,0\n1,6\n1,6\n";

    /** The target is 2 z, 3 more at site b, and 10 more beyond x = 4. */
    private static final String SLOPED =
            "x,z,site,y\n1,1,a,2\n2,5,b,13\n3,2,a,4\n4,0,b,3\n5,3,a,16\n6,1,b,15\n7,4,a,18\n8,2,b,17\n";

    @Test
    void aRidgeIsShownApartFromTheLoss() {
        // The step shrinks from 6 to 3, which leaves each row off by 1.5.
        String model = Run.of(STEP, "fit - --target y --ridge 1 --out -").result();
        Run.of(model, "show -").prints("Total squared loss 9 over 4 rows. With the ridge, 18.", "--ridge 1");
        assertEquals("9", Run.of(STEP, "fit - --target y --ridge 1 --json").json("loss_without_penalty"));
    }

    @Test
    void labelsUnderARidgeGetLogisticLoss() {
        assertEquals(
                "\"logistic\"",
                Run.of("x,y\n1,a\n2,a\n3,b\n", "fit - --target y --ridge 0.1 --json")
                        .json("loss"));
    }

    @Test
    void commonColumnsMayBeText() {
        String model = Run.of(SLOPED, "fit - --target y --inputs x --common z,site --out -")
                .result();
        Run.of(model, "show -").prints("Total squared loss 0 over 8 rows.", "--common z,site");
    }

    @Test
    void aCommonInputIsNoDefaultRegressor() {
        String model =
                Run.of(SLOPED, "fit - --target y --shortcut --common z --out -").result();
        Run.of(model, "show -").prints("--inputs x,z", "--regressors x --", "--common z");
    }

    @Test
    void aSelectionAndABootstrapTakeBoth() {
        String options = " - --target y --inputs x --common z,site --ridge 0.01 --json";
        assertEquals("1", Run.of(SLOPED, "select" + options + " --up-to 1").json("chosen"));
        assertEquals(
                "\"optimal\"",
                Run.of(SLOPED, "fit" + options + " --layers 2 --bootstrap 39").json("status"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --ridge -1                    | --ridge must be a number of at least 0
            --ridge 1 --loss absolute     | --ridge needs --loss squared, logistic or poisson
            --ridge 1 --penalty 1         | --penalty cannot be combined with --ridge
            --common z --penalty 1        | --penalty cannot be combined with --ridge or --common
            --common z --no-base          | leave out --no-base
            --common z --regressors z     | both --regressors and --common
            --common z,z                  | --common names 'z' twice
            --common y                    | take it out of --common
            --common w                    | 'w'
            """)
    void refuses(String options, String message) {
        Run.of(SLOPED, "fit - --target y " + options).refuses(message);
    }
}
