package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.io.Model;
import dev.stepnet.io.Prediction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScoresAndMeasuresTest {
    /** One in four has the label 1 at x = 0, and three in four at x = 1. */
    private static final String ODDS = "x,y\n0,0\n0,0\n0,0\n0,1\n1,0\n1,1\n1,1\n1,1\n";

    @TempDir
    Path folder;

    private Path model(String options) {
        Path file = folder.resolve("model.json");
        Run.of(ODDS, "fit - --target y " + options + " --out", file).result();
        return file;
    }

    @Test
    void scoresAreLogOddsAndComeWithProbabilities() throws IOException {
        Path model = model("--loss logistic");
        String table = "x,score\n1,a\nNA,b\n";
        List<String> lines =
                Run.of(table, "predict --scores", model, "-").result().lines().toList();
        assertEquals("x,input_score,region,prediction,score,probability", lines.get(0));
        String[] cells = lines.get(1).split(",", -1);
        assertEquals(Math.log(3), Double.parseDouble(cells[4]), 1e-6);
        assertEquals(0.75, Double.parseDouble(cells[5]), 1e-6);
        assertEquals("NA,b,,,,", lines.get(2));
        Run.of(table, "predict --scores --json", model, "-")
                .prints("\"score\": " + cells[4] + ", \"probability\": " + cells[5], "\"probability\": null");
        Prediction first = Model.load(model)
                .predict(Files.writeString(folder.resolve("t.csv"), table))
                .get(0)
                .orElseThrow();
        assertEquals(Double.parseDouble(cells[5]), first.probability().orElseThrow());
        Run.of(table, "predict", model, "-").prints("x,score,region,prediction\n");
    }

    @Test
    void otherLossesGiveNoProbability() {
        Run.of("x\n1\n", "predict --scores", model("--loss squared"), "-").prints("prediction,score\n1,1,0.75,0.75\n");
        Run.of("x\n1\n", "predict --scores", model("--loss zero-one"), "-").prints("prediction,score\n");
    }

    @Test
    void heldOutRowsAreMeasuredBesideTheConstant() throws IOException {
        Path test = Files.writeString(folder.resolve("test.csv"), "x,y\n0,0\n0,0\n0,1\n1,0\n1,1\n");
        Run.of(ODDS, "fit - --target y --test", test)
                .prints(
                        "held out model constant\n errors 40% 40%\n AUC 0.583 0.500\n recall of '1' 50% 0%\n precision of '1' 50% -\n");
        Run.of(ODDS, "fit - --target y --loss squared --json --test", test).prints("\"constant\": {\"rmse\": 0.5,");
    }

    @Test
    void aSavedSelectionKeepsItsCrossValidatedMeasures() {
        Run run = Run.of(
                "",
                "select ../examples/nile.csv --target flow --up-to 1 --folds 4 --json --out",
                folder.resolve("m.json"));
        double loss = Double.parseDouble(run.json("path").replaceAll(".*\"held_out_loss\": ([0-9.]+).*", "$1"));
        double rmse = Double.parseDouble(run.json("measures").replaceAll("\\{\"rmse\": ([0-9.]+).*", "$1"));
        assertEquals(Math.sqrt(loss / 100), rmse, 1e-8);
        Run.of("", "show", folder.resolve("m.json")).prints("cross-validated model constant\n RMSE " + (int) rmse);
        Run.of("", "select ../examples/nile.csv --target flow --up-to 1")
                .prints("in training model constant\n RMSE 126.4 168.4\n");
    }
}
