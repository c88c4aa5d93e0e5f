package dev.stepnet.io;

import static dev.stepnet.io.Sketches.affine;
import static dev.stepnet.io.Sketches.layer;
import static dev.stepnet.io.Tables.assertMentions;
import static dev.stepnet.io.Tables.stream;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Trainer;
import dev.stepnet.io.model.BreakGaps;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingOptions;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.prose.FillText;
import dev.stepnet.io.prose.Formula;
import dev.stepnet.io.prose.ModelText;
import dev.stepnet.io.prose.RegionTable;
import dev.stepnet.io.prose.Scorecard;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.problem.ModelClass;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Whoever follows a printed scorecard or rule gets what {@code predict} gives, also where values are missing. */
class ScorecardTest {
    private static final List<String> COLUMNS = List.of("x", "z", "site", "kind");

    /** The inputs are x, x is missing, z, site=south, site=west, site=missing and kind=b. */
    private static final CodedTable GAPS = table("""
            x,z,site,kind,y
            0,0,north,a,1
            ,1,south,b,2
            1,1,,b,3
            2,2,west,b,4
            """);

    private static final List<Map<String, String>> ROWS = rows();

    private static CodedTable table(String text) {
        return TableReader.forTarget("y")
                .columns(List.of(text.substring(0, text.indexOf(",y\n")).split(",", -1)))
                .keepMissing()
                .readCoded(stream(text));
    }

    private static List<Map<String, String>> rows() {
        Random random = new Random(1);
        List<String> numbers = List.of("", "", "-2", "-1", "0", "0.25", "0.5", "1", "1.5", "2", "3");
        List<List<String>> choices =
                List.of(numbers, numbers, List.of("", "north", "south", "west"), List.of("", "a", "b"));
        List<Map<String, String>> rows = new ArrayList<>();
        for (int r = 0; r < 40; r++) {
            Map<String, String> row = new HashMap<>();
            for (int c = 0; c < COLUMNS.size(); c++) {
                row.put(
                        COLUMNS.get(c),
                        choices.get(c).get(random.nextInt(choices.get(c).size())));
            }
            row.values().removeIf(String::isEmpty);
            rows.add(row);
        }
        return rows;
    }

    /** As if a search for a sum of sparse neurons had found this network. */
    private static SavedModel model(CodedTable table, List<List<Affine>> layers, Affine base, List<Affine> terms) {
        List<String> inputs = List.copyOf(table.data().columns().keySet());
        TrainingRecord fitted = table.recordOf(
                Trainer.builder().layers(0).regressors(inputs).build().fit(table.data()));
        TrainingOptions options =
                new TrainingOptions("y", null, fitted.options().modelClass().with(ModelClass.MAX_INPUTS, 2));
        return new SavedModel(
                Network.of(inputs, layers, base, terms, List.of()),
                table.codings(),
                new TrainingRecord(options, fitted.data(), fitted.outcome(), List.of(), BreakGaps.NONE));
    }

    private static SavedModel with(SavedModel model, List<List<Affine>> layers, Affine base, List<Affine> terms) {
        return new SavedModel(
                Network.of(model.network().inputs(), layers, base, terms, List.of()),
                model.codings(),
                model.training());
    }

    private static List<Affine> functions(Random random, int count, int values, int mostWeights) {
        return Stream.generate(() -> {
                    Map<Integer, BigFraction> weights = new HashMap<>();
                    for (int k = mostWeights == 0 ? 0 : 1 + random.nextInt(mostWeights); k > 0; k--) {
                        weights.put(
                                random.nextInt(values),
                                BigFraction.of(List.of(-2, -1, 1, 2).get(random.nextInt(4))));
                    }
                    return Affine.of(weights, BigFraction.of(random.nextInt(5) - 2));
                })
                .limit(count)
                .toList();
    }

    private static List<List<BigDecimal>> coded(SavedModel model) {
        String text = ROWS.stream()
                .map(row ->
                        COLUMNS.stream().map(name -> row.getOrDefault(name, "")).collect(Collectors.joining(",")))
                .collect(Collectors.joining(",0\n", String.join(",", COLUMNS) + ",y\n", ",0\n"));
        return TableReader.forModel(Model.of(model)).readRows(stream(text)).stream()
                .map(Optional::orElseThrow)
                .toList();
    }

    private static BigDecimal addUp(Scorecard card, List<Scorecard.Group> groups, Map<String, String> row) {
        Map<String, String> known = new HashMap<>(row);
        RuleReader reader = new RuleReader(known, String.join(" ", card.notes()));
        for (Formula definition : card.definitions()) {
            String[] parts = definition.toString().split(": ", 2);
            known.put(parts[0], reader.holds(parts[1]) ? "1" : "0");
        }
        BigDecimal sum = new BigDecimal(card.start());
        for (Scorecard.Group group : groups) {
            if (!row.containsKey(group.column())) {
                sum = sum.add(new BigDecimal(group.missing()));
                continue;
            }
            for (Scorecard.Line line : group.lines()) {
                sum = sum.add(reader.times(group.column(), line.values()).multiply(new BigDecimal(line.points())));
            }
        }
        for (Scorecard.Condition condition : card.conditions()) {
            if (condition.alternatives().stream()
                    .anyMatch(text -> reader.holds(known.containsKey(text) ? text + " = 1" : text))) {
                sum = sum.add(reader.sum(condition.points().toString()));
            }
        }
        return sum;
    }

    @Test
    void thePrintedPointsAddUpToThePrediction() {
        Random random = new Random(7);
        SavedModel blank = model(GAPS, List.of(), Affine.ZERO, List.of());
        List<List<BigDecimal>> coded = coded(blank);
        int inputs = blank.network().inputs().size();
        for (int trial = 0; trial < 120; trial++) {
            List<List<Affine>> layers = new ArrayList<>(List.of(functions(random, 6, inputs, 1 + trial % 3)));
            for (int depth = trial % 4; depth > 1; depth--) {
                layers.add(functions(random, 6, 6, 4));
            }
            Affine base = functions(random, 1, inputs, trial % 2 == 0 ? 0 : 5).get(0);
            SavedModel model = with(blank, layers, base, functions(random, 6, inputs, trial % 5 == 0 ? 1 : 0));
            Scorecard card = Scorecard.of(model).orElseThrow(() -> new AssertionError(model));
            List<Scorecard.Group> groups = card.groups();
            for (int r = 0; r < ROWS.size(); r++) {
                Map<String, String> row = ROWS.get(r);
                assertEquals(
                        model.network().output(coded.get(r)).doubleValue(),
                        addUp(card, groups, row).doubleValue(),
                        1e-9,
                        () -> row + "\n" + ModelText.result(model));
            }
        }
    }

    @Test
    void aRuleHoldsForTheRowsOfItsRegionAndNoOthers() {
        Random random = new Random(8);
        SavedModel blank = model(GAPS, List.of(), Affine.ZERO, List.of());
        List<List<BigDecimal>> coded = coded(blank);
        for (int trial = 0; trial < 60; trial++) {
            List<Affine> neurons = functions(random, 3, trial % 2 == 0 ? 3 : 7, 1);
            SavedModel model = with(blank, List.of(neurons), Affine.ZERO, layer("1", "2", "4"));
            RegionTable table = new RegionTable(model);
            String notes = FillText.of(model).orElse("");
            for (long region = 0; region < 8; region++) {
                BitSet pattern = BitSet.valueOf(new long[] {region});
                String rule = table.line(pattern).rule();
                for (int r = 0; r < ROWS.size(); r++) {
                    assertEquals(
                            model.network().region(coded.get(r)).equals(pattern),
                            new RuleReader(ROWS.get(r), notes).holds(rule),
                            ROWS.get(r) + ": " + rule + ". " + notes);
                }
            }
        }
    }

    @Test
    void columnsComeByTheirSpreadAndConditionsAfterThem() {
        SavedModel model = model(
                GAPS,
                List.of(layer("1 -0.5", "-1 1.5", "0 1 0", "0 0 0 1 0", "0 0 1 0 0 0 2 -2.5", "1 0 1 -3")),
                affine("0 0 0.25 10"),
                layer("2", "-3", "0.5", "-1.25", "4", "-1"));
        assertMentions(ModelText.result(model), """
                  column       value                 points  if missing
                  (every row)                        +7.00
                  x            up to 0.5              0           +2.50
                               above 0.5, below 1.5  +2.00
                               from 1.5              +5.00
                  site         south                 -1.25         0
                               north, west            0
                  z            times the value       +0.250       +0.25

                  points  condition
                   +4.00  z > 2.5
                            or kind is b and z > 0.5
                   -1.00  x + z > 3

                A missing value, or a level that training did not see, gets only its column's points under 'if missing'.
                """);
    }

    @Test
    void aSecondLayerIsSpelledOutWhereThatIsShort() {
        List<Affine> first = layer("1 -1.5", "0 0 1 -1.5", "0 0 0 1 0", "0 0 0 0 0 0 1 0");
        String text = ModelText.result(model(
                GAPS,
                List.of(first, layer("1 -1 -0.5", "0 1 1 -0.5", "1 1 1 1 -1.5")),
                Affine.ZERO,
                layer("1", "2", "3")));
        assertMentions(text, """
                   +1.00  x > 1.5 and z <= 1.5
                   +2.00  z > 1.5
                            or site is south
                   +3.00  h2_2

                Neurons, each 1 where its condition holds and otherwise 0:
                  h1_0: x > 1.5
                  h1_1: z > 1.5
                  h1_2: site is south
                  h1_3: kind is b
                  h2_2: h1_0 + h1_1 + h1_2 + h1_3 > 1.5
                """);
    }

    @Test
    void datesAreNamedAndCountFromTheFirstDay() {
        CodedTable table = table("day,z,y\n2020-01-01,1,1\n2020-01-11,0,2\n2020-01-21,5,4\n");
        String text = ModelText.result(
                model(table, List.of(layer("1 -18270.5", "0 1 -2")), affine("0.5 0 -9131"), layer("3", "1")));
        assertMentions(text, """
                  (every row)                                    0
                  day          times the days since 2020-01-01  +0.500        +8.0
                               up to 2020-01-09                  0
                               from 2020-01-10                  +3.0
                """);
    }

    @Test
    void smallPointsBesideLargeOnesKeepTheirDigits() {
        for (String scale : List.of("", "e-40", "e40")) {
            Scorecard card = Scorecard.of(model(
                            GAPS,
                            List.of(layer("1 -1.5", "0 0 1 -1.5")),
                            Affine.ZERO,
                            layer("1234.5678" + scale, "0.0123" + scale)))
                    .orElseThrow();
            assertEquals(
                    Stream.of("1234.568", "0.012")
                            .map(points -> Double.valueOf(points + scale))
                            .toList(),
                    card.groups().stream()
                            .map(group -> Double.valueOf(group.lines().get(1).points()))
                            .toList());
        }
    }

    @Test
    void oneColumnWithoutRecordedRegionsHasACard() {
        assertTrue(Scorecard.of(model(GAPS, List.of(layer("1 -1", "0 1 0")), Affine.ZERO, layer("1", "2")))
                .isPresent());
    }

    @Test
    void aLongCardLeavesOutTheLinesWithoutPoints() {
        List<Affine> steps = IntStream.range(0, 40)
                .mapToObj(j -> affine((j < 20 ? "1 -" : "0 0 1 -") + j))
                .toList();
        Scorecard card = Scorecard.of(model(GAPS, List.of(steps), Affine.ZERO, Collections.nCopies(40, affine("1"))))
                .orElseThrow();
        assertEquals(
                List.of(20, 20),
                card.groups().stream().map(group -> group.lines().size()).toList());
        assertEquals(
                new Scorecard.Line("above 0, up to 1", "+1.0"),
                card.groups().get(0).lines().get(0));
        assertMentions(card.notes(), "not listed gets 0 points");
    }

    @Test
    void aWideSumListsNoRegionsAndANarrowOneDoes() {
        Random random = new Random(9);
        CodedTable table = table(IntStream.range(0, 40)
                .mapToObj(row -> random.nextInt(99) + "," + random.nextInt(99) + "," + random.nextInt(9) + "\n")
                .collect(Collectors.joining("", "a,b,y\n", "")));
        SavedModel stump = Model.of(Trainer.builder().maxInputs(1).build().fit(table.data()), table)
                .contents();
        assertTrue(Scorecard.of(stump).isEmpty());

        TrainingRecord fitted = stump.training();
        for (int width : List.of(2, 32)) {
            List<Affine> neurons = IntStream.range(0, width)
                    .mapToObj(j -> affine(j % 2 + " " + (1 - j % 2) + " -" + 3 * j))
                    .toList();
            Network network = Network.of(
                    List.of("a", "b"),
                    List.of(neurons),
                    Affine.ZERO,
                    neurons.stream().map(neuron -> affine("1")).toList(),
                    List.of());
            List<TrainingRecord.Region> regions = IntStream.range(0, width * width)
                    .mapToObj(k -> new TrainingRecord.Region(BitSet.valueOf(new long[] {k}), 1, BigDecimal.ONE))
                    .toList();
            String text = ModelText.result(new SavedModel(
                    network,
                    stump.codings(),
                    new TrainingRecord(fitted.options(), fitted.data(), fitted.outcome(), regions, BreakGaps.NONE)));
            assertMentions(text, "Scorecard.");
            assertEquals(width == 2, text.contains("region"), text);
            assertFalse(text.lines().count() > 50, text);
        }
    }
}
