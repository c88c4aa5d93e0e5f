package dev.stepnet.report;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.Coding;
import dev.stepnet.io.model.ColumnEffect;
import dev.stepnet.io.model.ColumnEffect.Band;
import dev.stepnet.io.model.ColumnEffect.End;
import dev.stepnet.io.model.LogOdds;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * One column's points along its values, and where the rows lie and what they would ask for. A level's value is its
 * place among the {@link #names}.
 */
final class EffectShape {
    private static final int MOST_LEVELS = 16;
    private static final int MOST_DOTS = 12;
    private static final int FEWEST_ROWS_IN_A_DOT = 20;
    private static final int MARGIN_BEYOND_STEPS = 20;
    /** A window leaves out one in this many rows at an end whose tail would squeeze the rest. */
    private static final int TAIL = 100;

    private static final BigDecimal HALF_BAND = new BigDecimal("0.4");

    /** A straight stretch of the curve. */
    record Piece(BigDecimal from, BigDecimal to, BigDecimal first, BigDecimal last) {}

    /** Some neighbouring rows: their mean value, the points that would fit them best, and their share of all weight. */
    record Dot(BigDecimal value, BigDecimal points, double share) {}

    private final Subject subject;
    private final ColumnEffect effect;
    /** One for each level or, of many levels, for each group; those of the effect for a number. */
    private final List<Band> bands;
    /** Each row's value, or null where it is missing. */
    private final List<@Nullable BigDecimal> values = new ArrayList<>();

    private final Extent window;

    EffectShape(Subject subject, ColumnEffect effect) {
        this.subject = subject;
        this.effect = effect;
        this.bands = effect.isCategory() ? levelBands(effect) : effect.bands();
        Scores scores = subject.scores();
        if (scores != null) {
            IntFunction<@Nullable BigDecimal> value = effect.isCategory() ? level(scores) : number(scores);
            IntStream.range(0, scores.rows()).forEach(row -> values.add(value.apply(row)));
        }
        this.window =
                effect.isCategory() ? new Extent(BigDecimal.ZERO, BigDecimal.valueOf(bands.size())) : numbersWindow();
    }

    private static List<Band> levelBands(ColumnEffect effect) {
        boolean few =
                effect.bands().stream().mapToInt(band -> band.levels().size()).sum() <= MOST_LEVELS;
        return effect.bands().stream()
                .sorted(Comparator.comparing(band -> decimal(band.points())))
                .flatMap(band -> few
                        ? band.levels().stream().map(level -> new Band(null, null, List.of(level), band.points()))
                        : Stream.of(band))
                .toList();
    }

    private IntFunction<@Nullable BigDecimal> level(Scores scores) {
        List<String> inputs = subject.network().inputs();
        Coding.Category category = (Coding.Category) subject.model().codings().ofColumn(effect.column());
        List<Integer> indicators = new ArrayList<>();
        List<Integer> places = new ArrayList<>();
        int[] unmarked = {0};
        for (int k = 0; k < bands.size(); k++) {
            for (String level : bands.get(k).levels()) {
                int input = inputs.indexOf(category.input(level));
                if (input < 0) {
                    unmarked[0] = k;
                } else {
                    indicators.add(input);
                    places.add(k);
                }
            }
        }
        return row -> BigDecimal.valueOf(IntStream.range(0, indicators.size())
                .filter(k -> scores.value(row, indicators.get(k)).signum() != 0)
                .map(places::get)
                .findFirst()
                .orElse(unmarked[0]));
    }

    private IntFunction<@Nullable BigDecimal> number(Scores scores) {
        int indicator = subject.missingIndicator(effect.column());
        return row -> effect.input() == ColumnEffect.NO_INPUT
                        || (indicator >= 0 && scores.value(row, indicator).signum() != 0)
                ? null
                : scores.value(row, effect.input());
    }

    private Extent numbersWindow() {
        List<BigDecimal> cuts = bands.stream()
                .flatMap(band -> Stream.ofNullable(band.upper()))
                .map(end -> decimal(end.at()))
                .toList();
        List<BigDecimal> sorted =
                values.stream().flatMap(Stream::ofNullable).sorted().toList();
        if (sorted.isEmpty()) {
            TrainingRecord.Range range = effect.range();
            return range == null
                    ? Extent.of(cuts.stream()).padded(MARGIN_BEYOND_STEPS)
                    : new Extent(range.least(), range.greatest()).padded(Axis.MARGIN);
        }
        int tail = sorted.size() / TAIL;
        Extent bulk = Extent.of(
                Stream.concat(cuts.stream(), Stream.of(sorted.get(tail), sorted.get(sorted.size() - 1 - tail))));
        return bulk.towards(new Extent(sorted.get(0), sorted.get(sorted.size() - 1)))
                .padded(Axis.MARGIN);
    }

    ColumnEffect effect() {
        return effect;
    }

    Extent window() {
        return window;
    }

    /** Empty for a number. */
    List<String> names() {
        return effect.isCategory()
                ? bands.stream()
                        .map(band -> band.levels().size() == 1
                                ? band.levels().get(0)
                                : Html.count(band.levels().size(), "level"))
                        .toList()
                : List.of();
    }

    @Nullable
    BigDecimal value(int row) {
        return values.get(row);
    }

    /** What a missing number gets, if training met one. A category has a level for that. */
    Optional<BigDecimal> missing() {
        return Optional.ofNullable(effect.missing())
                .filter(points -> subject.missingIndicator(effect.column()) >= 0)
                .map(EffectShape::decimal);
    }

    /** The least and the most points that are drawn. */
    Extent heights() {
        return Extent.of(Stream.concat(
                pieces().stream().flatMap(piece -> Stream.of(piece.first(), piece.last())), missing().stream()));
    }

    List<Piece> pieces() {
        List<Piece> pieces = new ArrayList<>();
        for (int k = 0; k < bands.size(); k++) {
            Band band = bands.get(k);
            BigDecimal place = BigDecimal.valueOf(k);
            BigDecimal from = effect.isCategory() ? place.subtract(HALF_BAND) : end(band.lower(), window.low());
            BigDecimal to = effect.isCategory() ? place.add(HALF_BAND) : end(band.upper(), window.high());
            pieces.add(new Piece(from, to, points(band, from), points(band, to)));
        }
        return pieces;
    }

    private static BigDecimal end(@Nullable End end, BigDecimal edge) {
        return end == null ? edge : decimal(end.at());
    }

    private BigDecimal points(Band band, BigDecimal value) {
        return decimal(effect.points(band, Fractions.of(value)));
    }

    private static BigDecimal decimal(BigFraction value) {
        return Decimals.of(value, RoundingMode.HALF_EVEN);
    }

    /** Empty without a target, and for a classifier whose points are no log-odds. No dot spans a step. */
    List<Dot> dots() {
        Scores scores = subject.scores();
        if (scores == null || !subject.hasResiduals()) {
            return List.of();
        }
        List<List<Integer>> byBand = rowsByBand();
        double[] places = values.stream()
                .mapToDouble(value -> value == null ? 0 : window.share(value))
                .toArray();
        List<Dot> dots = new ArrayList<>();
        for (int k = 0; k < bands.size(); k++) {
            List<Integer> rows = byBand.get(k);
            int count = (int) Math.min(
                    Math.round(MOST_DOTS * Quantiles.sum(rows, scores::share)), rows.size() / FEWEST_ROWS_IN_A_DOT);
            for (List<Integer> group : Quantiles.groups(rows, row -> places[row], scores::share, Math.max(1, count))) {
                double place = Quantiles.mean(group, row -> Math.max(0, Math.min(1, places[row])), scores::share);
                BigDecimal value = window.low().add(window.span().multiply(BigDecimal.valueOf(place)));
                dots.add(new Dot(
                        value,
                        points(bands.get(k), value).add(correction(scores, group)),
                        Quantiles.sum(group, scores::share)));
            }
        }
        return dots;
    }

    private List<List<Integer>> rowsByBand() {
        List<List<Integer>> byBand =
                bands.stream().<List<Integer>>map(band -> new ArrayList<>()).toList();
        List<BigDecimal> uppers =
                bands.stream().map(band -> end(band.upper(), window.high())).toList();
        for (int row = 0; row < values.size(); row++) {
            BigDecimal value = values.get(row);
            if (value != null) {
                int k = effect.isCategory() ? value.intValue() : 0;
                while (isBeyond(value, bands.get(k).upper(), uppers.get(k))) {
                    k++;
                }
                byBand.get(k).add(row);
            }
        }
        return byBand;
    }

    private static boolean isBeyond(BigDecimal value, @Nullable End upper, BigDecimal at) {
        return upper != null && value.compareTo(at) >= (upper.open() ? 0 : 1);
    }

    /** The mean residual; for log-odds one step of Newton's method; for counts the logarithm of their ratio to their means. */
    private BigDecimal correction(Scores scores, List<Integer> rows) {
        if (subject.model().givesLogMeans()) {
            double counts = Double.MIN_NORMAL;
            double means = Double.MIN_NORMAL;
            for (int row : rows) {
                counts += scores.share(row) * scores.target(row).doubleValue();
                means += scores.share(row) * scores.prediction(row).doubleValue();
            }
            // Counts that are all 0 have no best log-mean, and go to the edge of the picture.
            return BigDecimal.valueOf(StrictMath.log(Math.max(1e-300, Math.min(1e300, counts / means))));
        }
        if (subject.isClassifier()) {
            double slope = 0;
            double curvature = Double.MIN_NORMAL;
            for (int row : rows) {
                double chance = LogOdds.probability(scores.output(row));
                slope += scores.share(row) * (scores.target(row).signum() - chance);
                curvature += scores.share(row) * chance * (1 - chance);
            }
            return BigDecimal.valueOf(slope / curvature);
        }
        BigDecimal sum = BigDecimal.ZERO;
        BigDecimal weight = BigDecimal.ZERO;
        for (int row : rows) {
            sum = sum.add(scores.weight(row).multiply(scores.target(row).subtract(scores.output(row))));
            weight = weight.add(scores.weight(row));
        }
        return sum.divide(weight, MathContext.DECIMAL64);
    }
}
