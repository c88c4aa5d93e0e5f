package dev.stepnet.cli;

import static dev.stepnet.cli.Models.all;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.api.Test;

class AnalyzeCommandTest {
    private static final String SQUARE = """
            {"format": "stepnet-model", "version": 1, "inputs": ["x", "y"],
             "layers": [
              [{"weights": {"x": "1"}, "bias": "-1"}, {"weights": {"x": "-1"}, "bias": "0"},
               {"weights": {"y": "1"}, "bias": "-1"}, {"weights": {"y": "-1"}, "bias": "0"},
               {"weights": {"x": "1", "y": "1"}, "bias": "-5"}],
              [{"weights": {"0": "-1", "1": "-1", "2": "-1", "3": "-1", "4": "-1"}, "bias": "0.5"}]],
             "output": {"base": {"weights": {}, "bias": "0"}, "terms": [{"weights": {}, "bias": "1"}]}}
            """;

    @Test
    void theUnitSquareNeedsTwoLayers() {
        Run.of(SQUARE, "analyze -")
                .prints(
                        "breaks on 4 hyperplanes and has 2 regions",
                        "1 x = 0\n 1 x = 1\n 1 y = 0\n 1 y = 1\n",
                        "at least 4 first-layer neurons; this one has 5",
                        "needs two hidden layers");
        Run json = Run.of(SQUARE, "analyze - --json");
        assertEquals("false", json.json("one_layer"));
        assertEquals("\"uneven_wall\"", json.json("depth_reason"));
        assertEquals("2", json.json("regions"));
    }

    @Test
    void asALabelItNeedsOne() {
        String classifier = SQUARE.replace("\"output\"", "\"labels\": [\"out\", \"in\"], \"output\"");
        Run.of(classifier, "analyze -").prints("The label breaks on 4", "one hidden layer is enough");
    }

    @Test
    void aWallWithItsOwnValueNeedsTwoNeurons() {
        String model = Models.of(all("x:1,z:2;-3", "x:-2,z:-4;6", "z:1;0"), all(";1", ";1", ";0"), "");
        Run.of(model, "analyze -").prints("1 hyperplane and has 2 regions", "2 x + 2 * z = 3", "with 2 neurons");
    }

    @Test
    void longNumbersAreRoundedInTheTextAlone() {
        String third = "0." + "3".repeat(40);
        String model =
                Models.of(all("x:2,z:" + third + ";-1", "x:" + third + ",z:" + third + ";0"), all(";1", ";1"), "");
        Run.of(model, "analyze -").prints("1 ~ x + 0.166666667 * z = 0.5\n 1 x + z = 0\n", "--json gives them exactly");
        Run.of(model, "analyze - --json").prints(third);
        assertFalse(Run.of(SQUARE, "analyze -").out().contains("~"));
    }

    @Test
    void uncountedRegionsLeaveTheRest() {
        String model = Models.of(all("x:1,z:1;0", "x:1,z:2;1", "x:1,z:3;5"), all(";1", ";1", ";1"), "");
        Run run = Run.of(model, "analyze - --max-cells 3 --json");
        assertEquals("null", run.json("regions"));
        assertEquals("\"size\"", run.json("stopped_by"));
        assertEquals("3", run.json("least_width"));
        run.notes("--max-cells");
        Run.of(SQUARE, "analyze - --max-cells 1").refuses("the analysis is unfinished");
    }
}
