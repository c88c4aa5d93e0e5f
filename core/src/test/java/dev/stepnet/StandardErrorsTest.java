package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.inference.LawErrors;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.select.Rows;
import dev.stepnet.testing.PlainRegression;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StandardErrorsTest {
    private static final List<Covariance> KINDS =
            List.of(Covariance.classical(), Covariance.robust(), Covariance.hac(2));

    /** Full of ties, with rows of no weight, and a column that depends on others. */
    private static Dataset table(Random random, int rows) {
        double[] x = random.ints(rows, 0, 6).asDoubleStream().toArray();
        double[] u = random.ints(rows, 0, 3).asDoubleStream().toArray();
        return Dataset.builder()
                .column("x", x)
                .column("z", random.ints(rows, 0, 2).asDoubleStream().toArray())
                .column("u", u)
                .column("v", Arrays.stream(u).map(value -> 2 * value + 1).toArray())
                .target(Arrays.stream(x)
                        .map(value -> random.nextInt(1000) + (value > 2 ? 300 : 0))
                        .toArray())
                .weights(IntStream.range(0, rows)
                        .mapToDouble(row -> row == 0 ? 1 : random.nextInt(8) / 2.0)
                        .toArray())
                .counts(IntStream.range(0, rows)
                        .mapToDouble(row -> random.nextInt(4) == 0 ? 3 : 1)
                        .toArray())
                .build();
    }

    private static Trainer.Builder laws(Random random) {
        Trainer.Builder trainer =
                Trainer.builder().threads(1).regressors(List.of("u", "v").subList(0, random.nextInt(3)));
        return switch (random.nextInt(3)) {
            case 0 -> trainer.noBase();
            case 1 -> trainer.common(List.of("z"));
            default -> trainer;
        };
    }

    private static List<BigDecimal> values(Fit fit, Dataset data, int row) {
        return fit.network().inputs().stream()
                .map(name -> data.columns().get(name).get(row))
                .toList();
    }

    /** The base and each term have their own columns, which hold {@code law} where they are in force. */
    private static BigFraction[] design(ModelClass asked, int width, BitSet pattern, IntFunction<BigFraction> law) {
        List<BigFraction> design = new ArrayList<>();
        for (int part = -1; part < width; part++) {
            boolean inForce = part < 0 ? asked.hasBase() : pattern.get(part);
            for (int entry = 0; entry <= (part < 0 ? asked.lawColumns() : asked.regressors()).size(); entry++) {
                design.add(inForce ? law.apply(entry) : BigFraction.ZERO);
            }
        }
        return design.toArray(BigFraction[]::new);
    }

    /** On the table with its rows repeated. */
    private static PlainRegression regression(ModelClass asked, Dataset data, int width, IntFunction<BitSet> patterns) {
        int[] rows = IntStream.range(0, data.rows())
                .filter(row -> data.weights().orElseThrow().get(row).signum() > 0)
                .flatMap(row -> IntStream.range(0, data.count(row)).map(copy -> row))
                .toArray();
        Function<Column, List<BigFraction>> repeated = column ->
                Arrays.stream(rows).mapToObj(column::get).map(Fractions::of).toList();
        return new PlainRegression(
                Arrays.stream(rows)
                        .mapToObj(row -> design(
                                asked,
                                width,
                                patterns.apply(row),
                                entry -> entry == 0
                                        ? BigFraction.ONE
                                        : Fractions.of(data.columns()
                                                .get(asked.lawColumns().get(entry - 1))
                                                .get(row))))
                        .toList(),
                repeated.apply(data.weightsOfOne().orElseThrow()),
                repeated.apply(data.target()));
    }

    @Test
    void agreeWithTheTextbookOnAwkwardDesigns() {
        Random random = new Random(5);
        int[] seen = new int[2];
        for (int trial = 0; trial < 150; trial++) {
            Dataset data = table(random, 5 + random.nextInt(12));
            Trainer.Builder trainer = laws(random);
            switch (trial % 4) {
                case 0 -> trainer.inputs(List.of("x")).layers(random.nextInt(4));
                case 1 -> trainer.inputs(List.of("x", "z")).maxInputs(1).layers(2);
                case 2 -> trainer.inputs(List.of("x", "z"));
                default -> trainer.inputs(List.of("x")).layers(2, 1);
            }
            Fit fit = trainer.build().fit(data);
            ModelClass asked = ModelClass.of(fit.options());
            int width = fit.network().terms().size();
            PlainRegression plain =
                    regression(asked, data, width, row -> fit.network().region(values(fit, data, row)));
            for (boolean robust : List.of(false, true)) {
                StandardErrors errors = StandardErrors.of(fit, data, KINDS.get(robust ? 1 : 0), 0.95);
                assertEquals(plain.degreesOfFreedom(), errors.degreesOfFreedom().orElseThrow());
                for (int region = 0; region < errors.regions(); region++) {
                    for (int entry = 0; entry <= asked.lawColumns().size(); entry++) {
                        int wanted = entry;
                        double expected = Math.sqrt(plain.variance(
                                design(
                                        asked,
                                        width,
                                        fit.regions().get(region).pattern(),
                                        j -> BigFraction.of(j == wanted ? 1 : 0)),
                                robust));
                        Optional<BigDecimal> found = entry == 0
                                ? errors.intercept(region)
                                : errors.slope(region, asked.lawColumns().get(entry - 1));
                        assertEquals(
                                expected,
                                found.map(BigDecimal::doubleValue).orElse(0.0),
                                1e-8 * expected,
                                "trial " + trial + " " + errors.covariance());
                        seen[found.isPresent() ? 1 : 0]++;
                    }
                }
            }
        }
        assertTrue(seen[0] > 200 && seen[1] > 200, Arrays.toString(seen));
    }

    @Test
    void theProfileIntervalIsThatOfEverySplit() {
        Random random = new Random(6);
        int compared = 0;
        for (int trial = 0; trial < 150; trial++) {
            Dataset data = table(random, 12 + random.nextInt(20));
            int least = 1 + random.nextInt(8);
            Fit fit = laws(random).inputs(List.of("x")).minRows(least).build().fit(data);
            double level = random.nextDouble(0.05, 0.99);
            StandardErrors.Range found = StandardErrors.of(fit, data, Covariance.robust(), level)
                    .profileInterval()
                    .orElse(null);
            if (found == null) {
                assertEquals(List.of(), Breaks.of(fit, data).list());
                continue;
            }
            IntUnaryOperator x = row -> data.columns().get("x").get(row).intValue();
            int[] weighty = Rows.weighty(data).toArray();
            boolean rising =
                    fit.network().layers().get(0).get(0).weights().get(0).signum() > 0;
            TreeSet<Integer> accepted = new TreeSet<>();
            for (int split = 0; split < 5; split++) {
                int last = split;
                int left = IntStream.range(0, data.rows())
                        .filter(row -> x.applyAsInt(row) <= last)
                        .map(data::count)
                        .sum();
                double loss = regression(
                                ModelClass.of(fit.options()),
                                data,
                                1,
                                row -> BitSet.valueOf(new long[] {x.applyAsInt(row) > last == rising ? 1 : 0}))
                        .sumOfSquares()
                        .doubleValue();
                if (Math.min(left, data.totalCount() - left) >= least
                        && Arrays.stream(weighty).map(x).anyMatch(value -> value > last)
                        && Arrays.stream(weighty).map(data::count).sum() * (loss / fit.objective() - 1)
                                <= -2 * Math.log(1 - Math.sqrt(level))) {
                    Arrays.stream(weighty)
                            .map(x)
                            .filter(value -> value <= last)
                            .max()
                            .ifPresent(accepted::add);
                }
            }
            assertEquals(
                    List.of(accepted.first(), accepted.last()),
                    List.of(found.lowest().intValue(), found.highest().intValue()),
                    "trial " + trial);
            compared++;
        }
        assertTrue(compared > 100);
    }

    private static Dataset series(int rows, IntFunction<BigDecimal> x, IntFunction<BigDecimal> y) {
        return Dataset.builder()
                .column("x", Column.of(IntStream.range(0, rows).mapToObj(x).toList()))
                .target(Column.of(IntStream.range(0, rows).mapToObj(y).toList()))
                .build();
    }

    @ParameterizedTest
    @CsvSource({"300, -300, 0", "-300, 300, 0", "0, 0, 1e30"})
    void followTheUnitsAndIgnoreTheOrigin(int powerOfX, int powerOfY, BigDecimal origin) {
        IntFunction<BigDecimal> y = row -> BigDecimal.valueOf(row * row % 7 + (row > 9 ? 50 : 0));
        Dataset plain = series(20, BigDecimal::valueOf, y);
        Dataset moved = series(
                20,
                row -> BigDecimal.valueOf(row).add(origin).scaleByPowerOfTen(powerOfX),
                row -> y.apply(row).add(origin).scaleByPowerOfTen(powerOfY));
        Trainer trainer = Trainer.builder().shortcut().build();
        for (Covariance kind : KINDS) {
            assertEquals(
                    StandardErrors.of(trainer.fit(plain), plain, kind, 0.9)
                            .slope(1, "x")
                            .orElseThrow()
                            .doubleValue(),
                    StandardErrors.of(trainer.fit(moved), moved, kind, 0.9)
                            .slope(1, "x")
                            .orElseThrow()
                            .scaleByPowerOfTen(powerOfX - powerOfY)
                            .doubleValue(),
                    1e-6);
        }
    }

    @Test
    void aPerfectFitHasNone() {
        Dataset data =
                series(9, row -> BigDecimal.valueOf(3L * row), row -> BigDecimal.valueOf(row < 4 ? row : 20 - row));
        Fit fit = Trainer.builder().shortcut().build().fit(data);
        for (Covariance kind : KINDS) {
            StandardErrors errors = StandardErrors.of(fit, data, kind, 0.95);
            assertEquals(Optional.empty(), errors.slope(0, "x"));
            assertEquals(
                    List.of(9, 9),
                    errors.profileInterval()
                            .map(ends -> List.of(
                                    ends.lowest().intValue(), ends.highest().intValue()))
                            .orElseThrow());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"logistic", "poisson"})
    void anInfiniteCoefficientHasNoneAndTheOthersKeepTheirs(String loss) {
        // The left region has only zeros. In the right one, so have the rows with z = 1.
        Dataset data = Dataset.builder()
                .column("x", 0, 0, 0, 0, 1, 1, 1, 1, 1, 1)
                .column("z", 0, 1, 0, 1, 0, 0, 0, 0, 1, 1)
                .target(0, 0, 0, 0, 1, 1, 1, 0, 0, 0)
                .build();
        Fit fit = Trainer.builder()
                .inputs(List.of("x"))
                .regressors(List.of("z"))
                .loss(Loss.parse(loss))
                .build()
                .fit(data);
        for (Covariance kind : KINDS) {
            StandardErrors errors = StandardErrors.of(fit, data, kind, 0.95);
            assertEquals(
                    List.of(false, false, true, false),
                    Stream.of(errors.intercept(0), errors.slope(0, "z"), errors.intercept(1), errors.slope(1, "z"))
                            .map(Optional::isPresent)
                            .toList());
        }
        assertEquals(
                Math.sqrt(loss.equals("logistic") ? 1 / 3.0 + 1 : 1 / 3.0),
                StandardErrors.of(fit, data, Covariance.classical(), 0.95)
                        .intercept(1)
                        .orElseThrow()
                        .doubleValue(),
                1e-4);
    }

    @Test
    void separationIsNoticedLongBeforeTheProbabilitiesReachTheirEnds() {
        Dataset data = Dataset.builder()
                .column("x", 0, 0, 0, 1, 1, 1)
                .target(0, 0, 0, 1, 1, 0)
                .build();
        ModelClass asked =
                ModelClass.USUAL.with(ModelClass.INPUTS, List.of("x")).with(ModelClass.LOSS, Loss.logistic());
        Problem problem = Problem.of(data, asked, Meter.unlimited());
        NetworkWeights early = new NetworkWeights(
                List.of(List.of(Affine.of(Map.of(0, BigFraction.ONE), BigFraction.ZERO))),
                Affine.constant(BigFraction.of(-8)),
                List.of(Affine.constant(BigFraction.from(8 + Math.log(2)))));
        LawErrors errors = new LawErrors(problem, Evaluation.of(problem, early, Meter.unlimited()));
        assertEquals(
                Optional.empty(),
                errors.coefficient(0, 0, Covariance.classical().estimator()));
        assertEquals(
                Math.sqrt(1.5),
                errors.coefficient(1, 0, Covariance.classical().estimator())
                        .orElseThrow()
                        .doubleValue(),
                1e-9);
    }

    @Test
    void twoKnotsInOneGapHaveNone() {
        Dataset data = series(12, BigDecimal::valueOf, row -> BigDecimal.valueOf(-row % 2 + (row > 5 ? 100 : 0)));
        Fit fit = Trainer.builder().continuous().layers(2).build().fit(data);
        assertEquals(
                List.of(Optional.empty(), Optional.empty()),
                StandardErrors.of(fit, data, Covariance.classical(), 0.95).knots());
    }

    @Test
    void hacKeepsTheOrderOfRowsThatTie() {
        Dataset data =
                Dataset.builder().column("x", 0, 0, 0, 0).target(5, -5, 5, -5).build();
        Fit fit = Trainer.builder().build().fit(data);
        // Four squares of 25, and three products of -25 that count twice at half weight.
        assertEquals(
                5.0 / 4,
                StandardErrors.of(fit, data, Covariance.hac(1), 0.95)
                        .intercept(0)
                        .orElseThrow()
                        .doubleValue(),
                1e-9);
    }

    @Test
    void otherRowsThanTheFitsAreRefused() {
        Fit fit = Trainer.builder().inputs(List.of("x")).build().fit(table(new Random(1), 20));
        assertThrows(
                BadInputException.class,
                () -> StandardErrors.of(fit, table(new Random(2), 20), Covariance.robust(), 0.95));
    }
}
