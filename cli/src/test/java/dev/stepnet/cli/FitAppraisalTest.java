package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.stepnet.StopReason;
import dev.stepnet.problem.ModelClass;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What {@code fit} says beyond the training loss: held-out scores, and where breaks may lie. */
class FitAppraisalTest {
    private static final String STEP = "x,z,y\n1,0,2\n2,1,2\n6,0,7\n9,1,7\n";

    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("test.csv"), text);
    }

    @Test
    void scoresHeldOutRowsMatchedByName() throws IOException {
        Path test = file("y,x\n3,0\n4,10\n,5\n");
        Run run = Run.of(STEP, "fit - --target y --inputs x --test", test);
        run.prints("Held out: total squared loss 10 over 2 rows. That is 5 a row, against 0 in training.");
        run.notes("line 4");
        assertEquals(
                "{\"rows\": 2, \"loss\": 10, \"rmse\": 2.2360679775, \"r_squared\": -19,"
                        + " \"constant\": {\"rmse\": 1.11803398875, \"r_squared\": -4}}",
                Run.of(STEP, "fit - --target y --inputs x --json --test", test).json("test"));
    }

    @Test
    void weightedMeansArePerUnitOfWeight() throws IOException {
        String heavy = "x,y,w\n1,2,100\n1,4,100\n";
        Run.of(heavy, "fit - --target y --weights w --test", file("x,y,w\n1,5,3\n1,9,0\n"))
                .prints("That is 4 per unit of weight, against 1 in training.");
        Run.of(heavy, "fit - --target y --weights w --test", file("x,y,w\n1,5,0\n"))
                .refuses("test.csv, column 'w': the weight is 0 in every usable row");
    }

    @Test
    void someUsableRowNeedsAWeight() {
        Run.of("x,y,w\n1,2,0\n2,4,0\n3,,1\n", "fit - --target y --weights w")
                .refuses("column 'w': the weight is 0 in every usable row");
    }

    @Test
    void theOptionsShownNameCategoriesThatLookLikeNumbers() {
        String model = Run.of(STEP, "fit - --target y --inputs x --categories x --out -")
                .result();
        Run.of(model, "show -").prints("--inputs x --layers 1 --categories x");
    }

    @ParameterizedTest
    @EnumSource(StopReason.class)
    void adviceUnderAPenaltyNamesNoOptionThatItRefuses(StopReason reason) {
        LayerOption shape = LayerOption.ofPenalty(1);
        String advice = Stops.adviceForFit(reason, shape)
                + Stops.adviceToResume(
                        reason,
                        ModelClass.USUAL
                                .with(ModelClass.INPUTS, List.of("a", "b"))
                                .withPenalty(1),
                        false)
                + Stops.adviceForRefits(reason, shape);
        assertFalse(advice.matches(".*(--checkpoint|--regressors|--layers|absolute).*"), advice);
    }

    @Test
    void noCheckpointIsSuggestedForAProofThatWouldStartAgain() {
        ModelClass series = ModelClass.USUAL.with(ModelClass.INPUTS, List.of("year"));
        assertEquals("", Stops.adviceToResume(StopReason.TIME_LIMIT, series, false));
    }

    @Test
    void aCheckpointIsSuggestedOnlyToThoseWithoutOne() {
        String stopped = "fit - --target y --time-limit 0";
        Run.of(Run.hardTable(), stopped).notes("With --checkpoint FILE");
        Run saved = Run.of(Run.hardTable(), stopped, "--checkpoint", folder.resolve("state"));
        saved.notes("raise --time-limit");
        assertFalse(saved.err().contains("With --checkpoint FILE"));
    }

    @Test
    void aHeldOutFileMayHaveOneLabel() throws IOException {
        Run.of(
                        "x,y\n1,ash\n2,ash\n8,elm\n9,elm\n",
                        "fit - --target y --test",
                        file("x,y\n0,ash\n1,ash\n3,ash\n20,ash\n"))
                .prints("Held out: 1 error in 4 rows (25%).");
    }

    @Test
    void aBadHeldOutFileIsRefusedBeforeTheSearchAndNeverOverwritten() throws IOException {
        Path test = file("a,y\n1,0\n");
        Run.of(Run.hardTable(), "fit - --target y --time-limit none --test", test)
                .refuses("'b'");
        Run.of(STEP, "fit - --target y --test", test, "--out", test).refuses("would overwrite");
    }

    @Test
    void aBreakHasItsGapAndIntervalInTheSavedModel() {
        Path model = folder.resolve("m.json");
        String sentence = "The break may lie anywhere between 2 and 6; 90% interval: 2 to 6.";
        Run.of(STEP, "fit - --target y --inputs x --bootstrap 19 --level 0.9 --seed 4 --out", model)
                .prints(sentence);
        Run.of("", "show", model).prints(sentence, "19 bootstrap refits with seed 4");
        assertEquals(
                "[{\"between\": [2, 6], \"interval\": [2, 6]}]",
                Run.of("", "show --json", model).json("breaks"));
        assertFalse(Run.of(STEP, "fit - --target y").result().contains("may lie"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                --bootstrap 99                       | name one with --inputs
                --inputs x --bootstrap 10            | --bootstrap must be a whole number from 39
                --inputs x --bootstrap 99 --level 95 | as in 0.95
                --inputs x --bootstrap 99 --no-base  | leave out --no-base
                --seed 1                             | add --bootstrap
                --test -                             | cannot both be standard input
                --penalty 1 --layers 2               | either --penalty or --layers
                --penalty 1 --bootstrap 99           | --layers instead of --penalty
                --penalty 0                          | a number above 0
                --penalty 1 --min-rows 2             | leave out --shortcut
                --penalty 1 --loss absolute          | --loss squared or --loss logistic
                """)
    void refuses(String options, String message) {
        Run.of(STEP, "fit - --target y " + options).refuses(message);
    }
}
