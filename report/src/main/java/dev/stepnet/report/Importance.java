package dev.stepnet.report;

import dev.stepnet.io.model.AdditiveForm;
import dev.stepnet.io.prose.Scorecard;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.network.Evaluator;
import dev.stepnet.report.shape.Quotient;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** How much each column that a model reads matters to its output. */
final class Importance {
    private static final int MOST_PAIRS = 4000;
    private static final int FEWEST_PAIRS = 30;
    /** The weights to apply in all, which a large model spends on fewer pairs. */
    private static final long WORK = 20_000_000;

    record Entry(String column, BigDecimal amount) {}

    private Importance() {}

    /** The most important first. The amounts mean what the method that finds them says. */
    static List<Entry> of(Subject subject) {
        List<String> columns = subject.columnsRead();
        Scores scores = subject.scores();
        Scorecard card = subject.scorecard();
        Map<String, BigDecimal> amounts = scores != null && !columns.isEmpty()
                ? meanChanges(subject, scores, columns)
                : card != null ? reaches(card.form()) : readers(subject);
        return columns.stream()
                .map(column -> new Entry(column, amounts.getOrDefault(column, BigDecimal.ZERO)))
                .sorted(Comparator.comparing(Entry::amount).reversed())
                .toList();
    }

    /** The mean change of a row's output when it takes one column from another row. Rows are drawn by weight. */
    private static Map<String, BigDecimal> meanChanges(Subject subject, Scores scores, List<String> columns) {
        List<String> inputs = subject.network().inputs();
        long cost = (long) columns.size() * (subject.network().size() + inputs.size());
        int pairs = (int) Math.max(FEWEST_PAIRS, Math.min(MOST_PAIRS, WORK / cost));
        double[] cumulative =
                IntStream.range(0, scores.rows()).mapToDouble(scores::share).toArray();
        for (int row = 1; row < cumulative.length; row++) {
            cumulative[row] += cumulative[row - 1];
        }
        Map<String, List<Integer>> inputsOf = new HashMap<>();
        for (int i = 0; i < inputs.size(); i++) {
            inputsOf.computeIfAbsent(subject.column(i), absent -> new ArrayList<>())
                    .add(i);
        }
        SplittableRandom random = new SplittableRandom(0);
        Evaluator evaluator = subject.evaluator();
        Map<String, BigDecimal> sums = new HashMap<>();
        for (int pair = 0; pair < pairs; pair++) {
            int row = draw(cumulative, random);
            List<BigDecimal> own = scores.values(row);
            List<BigDecimal> other = scores.values(draw(cumulative, random));
            for (String column : columns) {
                List<BigDecimal> mixed = new ArrayList<>(own);
                inputsOf.getOrDefault(column, List.of()).forEach(i -> mixed.set(i, other.get(i)));
                if (!mixed.equals(own)) {
                    BigDecimal output = Quotient.of(evaluator.law(evaluator.region(mixed)), mixed::get);
                    sums.merge(column, output.subtract(scores.output(row)).abs(), BigDecimal::add);
                }
            }
        }
        sums.replaceAll((column, sum) -> sum.divide(BigDecimal.valueOf(pairs), MathContext.DECIMAL64));
        return sums;
    }

    private static int draw(double[] cumulative, SplittableRandom random) {
        int found = Arrays.binarySearch(cumulative, random.nextDouble() * cumulative[cumulative.length - 1]);
        return Math.min(cumulative.length - 1, found < 0 ? -found - 1 : found);
    }

    /** The spread of a column's own points, plus the points of the conditions that read it. */
    private static Map<String, BigDecimal> reaches(AdditiveForm form) {
        Map<String, BigDecimal> amounts = new HashMap<>();
        form.effects().forEach(effect -> amounts.put(effect.column(), size(effect.spread())));
        form.interactions()
                .forEach(part -> part.columns()
                        .forEach(
                                column -> amounts.merge(column, size(part.term().bias()), BigDecimal::add)));
        return amounts;
    }

    private static BigDecimal size(BigFraction points) {
        return Decimals.of(points.abs(), RoundingMode.HALF_EVEN);
    }

    /** How many neurons and laws read a column. Without rows, the weights of different columns cannot be compared. */
    private static Map<String, BigDecimal> readers(Subject subject) {
        Map<String, BigDecimal> amounts = new HashMap<>();
        Stream.concat(subject.firstLayer().stream(), subject.outputLayer().stream())
                .flatMap(function -> function.weights().keySet().stream()
                        .map(subject::column)
                        .distinct())
                .forEach(column -> amounts.merge(column, BigDecimal.ONE, BigDecimal::add));
        return amounts;
    }
}
