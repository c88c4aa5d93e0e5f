package dev.stepnet.io.prose;

import dev.stepnet.Analysis;
import dev.stepnet.Wall;
import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.numbers.fraction.BigFraction;

/** What a model's function forces on any network, for people. */
public final class AnalysisText {
    private static final int MOST_WALLS = 40;

    /** Compiled floats and their products run to hundreds of digits. A time to the nanosecond is shorter than this. */
    private static final int LONGEST_NUMBER = 21;

    private static final int ROUNDED_DIGITS = 9;

    private final Analysis analysis;
    private final Network network;
    private final Places places;
    private final boolean classifier;
    private final List<String> lines = new ArrayList<>();
    private boolean anyRounded;

    private AnalysisText(Analysis analysis, SavedModel model) {
        this.analysis = analysis;
        network = model.network();
        places = new Places(network.inputs(), model.codings());
        classifier = !network.labels().isEmpty();
    }

    public static String of(Analysis analysis, SavedModel model) {
        AnalysisText text = new AnalysisText(analysis, model);
        text.walls();
        if (analysis.leastWidth() > 0) {
            text.width();
        }
        text.depth();
        if (text.anyRounded) {
            text.lines.addAll(List.of("", "What is marked ~ has long numbers rounded; --json gives them exactly."));
        }
        return String.join("\n", text.lines) + "\n";
    }

    private void walls() {
        List<Wall> walls = analysis.walls();
        lines.add((classifier ? "The label" : "The function") + " breaks on " + Words.count(walls.size(), "hyperplane")
                + analysis.regions()
                        .map(count -> " and has " + count + (count.equals(BigInteger.ONE) ? " region." : " regions."))
                        .orElse(". Its regions were not counted."));
        if (!walls.isEmpty()) {
            Grid<Wall> grid = new Grid<>(walls.subList(0, Math.min(walls.size(), MOST_WALLS)));
            grid.right("neurons", wall -> String.valueOf(wall.neurons()));
            grid.left("wall", wall -> hyperplane(wall.hyperplane()));
            lines.add("");
            lines.addAll(grid.lines());
        }
        if (walls.size() > MOST_WALLS) {
            lines.add("  and " + (walls.size() - MOST_WALLS) + " more, which --json lists");
        }
        lines.add("");
        analysis.breakOffWalls()
                .ifPresent(point -> lines.add((walls.isEmpty() ? "It breaks at " : "It also breaks at ")
                        + places.point(point) + ", on no wall, which takes 2 neurons of its own."));
    }

    private void width() {
        int own = network.layers().isEmpty() ? 0 : network.layers().get(0).size();
        lines.add("Width: any " + (classifier ? "plain classifier" : "network") + " for it has at least "
                + Words.count(analysis.leastWidth(), "first-layer neuron") + "; this one has " + own + ".");
        analysis.widthForRegions().stream()
                .filter(width -> width > 0)
                .forEach(width -> lines.add("  The number of regions alone forces " + width + "."));
        if (classifier && own < analysis.leastWidth()) {
            lines.add("  A shortcut classifier can have fewer, as its label also changes where a law passes 0.");
        }
    }

    private void depth() {
        List<List<BigFraction>> points = analysis.depthWitnesses();
        String verdict = switch (analysis.depthReason()) {
            case AFFINE -> "it breaks nowhere, and needs no hidden layer.";
            case SUM_OF_STEPS ->
                "one hidden layer is enough, with " + Words.count(analysis.leastWidth(), "neuron")
                        + ".\n  It changes in one way along the whole of each wall, and has no other break.";
            case SIGN_OF_STEPS -> "one hidden layer is enough.\n  The label is the sign of a sum of steps.";
            case UNEVEN_WALL ->
                "it needs two hidden layers.\n  One layer changes in one way along a whole hyperplane. This"
                        + " function does not, across "
                        + hyperplane(analysis.unevenWall().orElseThrow())
                        + ". Compare\n    near " + near(points.get(0)) + "\n    near " + near(points.get(1));
            case EXCEPTIONAL_POINT ->
                "it needs two hidden layers.\n  Its walls and regions allow just one function of one layer,"
                        + " which has another value at " + places.point(points.get(0)) + ".";
            case UNDECIDED ->
                "two hidden layers are enough; whether one is enough was not decided.\n  The label is no sum"
                        + " of steps, but may be the sign of one.";
        };
        lines.add((classifier ? "Depth, as a plain classifier: " : "Depth: ") + verdict);
    }

    private String hyperplane(Affine exact) {
        Affine scaled = exact.times(Formulas.leadingWeight(exact).reciprocal());
        for (Affine same : List.of(exact, scaled)) {
            if (isShort(same.bias()) && same.weights().values().stream().allMatch(AnalysisText::isShort)) {
                return places.hyperplane(same);
            }
        }
        Map<Integer, BigFraction> weights = new TreeMap<>(scaled.weights());
        weights.replaceAll((input, weight) -> shortened(weight));
        return marked(places.hyperplane(Affine.of(weights, shortened(scaled.bias()))));
    }

    private String near(List<BigFraction> point) {
        List<BigFraction> shown = point.stream().map(AnalysisText::shortened).toList();
        return shown.equals(point) ? places.point(point) : marked(places.point(shown));
    }

    private String marked(String text) {
        anyRounded = true;
        return "~ " + text;
    }

    private static boolean isShort(BigFraction value) {
        return Places.number(value).length() <= LONGEST_NUMBER;
    }

    private static BigFraction shortened(BigFraction value) {
        return isShort(value)
                ? value
                : Fractions.of(new BigDecimal(
                        Numbers.significant(Fractions.round(value, MathContext.DECIMAL128), ROUNDED_DIGITS)));
    }
}
