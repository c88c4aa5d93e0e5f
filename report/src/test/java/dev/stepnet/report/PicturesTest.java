package dev.stepnet.report;

import static dev.stepnet.report.shape.Networks.affine;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.io.Model;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.text.Json;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Models without data or a training record. */
class PicturesTest {
    /** The number of neurons that fire. */
    private static SavedModel counter(List<String> inputs, Codings codings, List<Affine> neurons) {
        List<Affine> terms = Collections.nCopies(neurons.size(), affine(1));
        return new SavedModel(Network.of(inputs, List.of(neurons), Affine.ZERO, terms, List.of()), codings, null);
    }

    private static Figure picture(String inputs, Affine... neurons) {
        return picture(counter(List.of(inputs.split(",")), Codings.NONE, List.of(neurons)));
    }

    private static Figure picture(SavedModel model) {
        List<Figure> figures = Pictures.of(Subject.of(model, null));
        assertEquals(1, figures.size());
        return figures.get(0);
    }

    private static String part(Figure figure, String key, String inner) {
        return Json.line(((Map<?, ?>) figure.drawing().get(key)).get(inner));
    }

    @Test
    void aCurveReachesBeyondItsOutermostThresholds() {
        Figure curve = picture("x", affine(1, -100), affine(1, -200));
        assertEquals("[80, 220]", part(curve, "x", "numbers"));
        assertEquals("[[-1, 1429, 370, 1429, 5000], [-1, 8571, 5000, 8571, 9630]]", part(curve, "layers", "jump"));
        assertEquals("[[-1, 1429, 370], [-1, 8571, 5000]]", part(curve, "layers", "closed"));
    }

    @Test
    void anIsolatedPointIsMarked() {
        assertEquals("[[-1, 5000, 370]]", part(picture("x", affine(1, -3), affine(-1, 3)), "layers", "isolated"));
    }

    @Test
    void aMapHoldsTheCornersOfATriangle() {
        Figure map = picture("x,y", affine(1, 0, -10), affine(0, 1, -100), affine(10, 1, -300));
        assertEquals("[8, 22]", part(map, "x", "numbers"));
        assertEquals("[80, 220]", part(map, "y", "numbers"));
    }

    @Test
    void eachOfAFewWallsCrossesTheWindow() {
        Random random = new Random(5);
        for (int trial = 0; trial < 100; trial++) {
            Affine[] neurons = Stream.generate(() ->
                            affine(random.nextInt(5) - 2, 100 * (random.nextInt(5) - 2), random.nextInt(2000) - 1000))
                    .limit(1 + trial % 4)
                    .toArray(Affine[]::new);
            assertFalse(
                    picture("x,y", neurons).caption().contains("outside"),
                    () -> List.of(neurons).toString());
        }
    }

    @Test
    void aModelOfMoreInputsIsSlicedAlongThoseMostRead() {
        Figure map = picture("a,b,c", affine(1, 0, 0, -5), affine(0, 1, 0, 0), affine(0, 1, 1, 0), affine(0, 0, 1, -1));
        assertEquals("output by b and c", map.heading());
        assertTrue(map.caption().contains("one slice of the model, at a = 5.2."), map.caption());
    }

    @Test
    void theIndicatorsOfAColumnAreOneVariable() {
        Codings codings = new Codings(Map.of(), Map.of("k", List.of("p", "q", "r")));
        Figure map = picture(counter(List.of("k=q", "k=r"), codings, List.of(affine(0, 1, 0))));
        assertEquals("[\"p\", \"q\", \"r\"]", part(map, "x", "bands"));
        SavedModel withNumber = counter(List.of("k=q", "k=r", "x"), codings, List.of(affine(0, 1, 1, 0)));
        assertEquals("output against x, by k", picture(withNumber).heading());
        assertTrue(picture(withNumber).caption().contains("p and q share one curve."));
    }

    @Test
    void aWideNetworkIsSampledAndSummarised() {
        List<Affine> neurons = IntStream.range(0, 400)
                .mapToObj(j -> affine(j % 2, 1 - j % 2, -j))
                .toList();
        String page = Report.of(Model.of(counter(List.of("x", "y"), Codings.NONE, neurons)))
                .html();
        assertTrue(page.contains("sampled on a grid of 500 by 500"));
        assertTrue(page.contains("\"392 more\""));
        assertTrue(page.length() < 500_000, () -> page.length() + " characters");
    }

    @Test
    void aConstantHasOnlyItsNetworkToDraw() {
        Network constant = Network.of(List.of(), List.of(), affine(3), List.of(), List.of());
        assertEquals(List.of("network"), Report.of(Model.of(constant)).figures());
    }
}
