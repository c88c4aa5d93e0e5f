package dev.stepnet.testing;

import dev.stepnet.Trainer;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.problem.ModelClass;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A small table with a question about it. */
public record Case(
        List<Row> rows,
        List<Integer> inputs,
        List<Integer> regressors,
        int[] widths,
        boolean hasBase,
        Loss loss,
        int minRows) {
    /** One row. */
    public record Row(List<BigDecimal> x, BigDecimal y, BigDecimal weight) {}

    /** What makes a column hard for doubles. The last three also bend lines by less than any tolerance. */
    private static final List<List<String>> SPELLINGS = List.of(
            List.of("0", "1", "2", "3"),
            List.of("0", "1", "2", "1"),
            List.of("0.1", "0.2", "0.3", "0.4"),
            List.of("1000000000.1", "1000000000.2", "1000000000.3", "1000000000.5"),
            List.of("-3e-9", "0", "3e-9", "6e-9"),
            List.of("0", "4294967296", "8589934592", "12884901888"),
            List.of("0", "1.00000000000000000001", "2", "1"),
            List.of("0", "1e-9", "2e-9", "1e9"),
            List.of("1e-150", "0", "-1e150", "2e-150"));

    private static final List<List<String>> WEIGHTS = List.of(
            List.of("1"),
            List.of("1"),
            List.of("0", "1", "2", "0.5"),
            List.of("0.3333333333333333333", "0.6666666666666666667", "1"));

    private static final List<String> COUNTS = List.of("0", "0", "0", "0", "1", "1", "2", "3", "0.25", "17");

    /** A table full of duplicates, ties and collinear points; a tame one leaves out the extreme spellings. */
    public static Case random(Random random, int size, int columns, Loss loss, boolean tame, int... widths) {
        List<List<String>> spellings = IntStream.range(0, columns)
                .mapToObj(j -> SPELLINGS.get(random.nextInt(tame ? 3 : SPELLINGS.size())))
                .toList();
        List<String> weights = pick(random, WEIGHTS);
        BigDecimal offset = new BigDecimal(!tame && random.nextInt(4) == 0 ? "1e9" : "0");
        boolean collinear = random.nextInt(5) == 0;
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            int shared = random.nextInt(4);
            List<BigDecimal> x = IntStream.range(0, columns)
                    .mapToObj(
                            j -> new BigDecimal(spellings.get(j).get(collinear && j < 2 ? shared : random.nextInt(4))))
                    .toList();
            BigDecimal y = loss.needsLabels()
                    ? BigDecimal.valueOf(random.nextInt(2))
                    : loss.equals(Loss.poisson())
                            ? new BigDecimal(pick(random, COUNTS)).multiply(offset.max(BigDecimal.ONE))
                            : BigDecimal.valueOf(random.nextInt(40) - 10, 1).add(offset);
            rows.add(new Row(x, y, new BigDecimal(pick(random, weights))));
        }
        if (rows.stream().allMatch(row -> row.weight().signum() == 0)) {
            rows.replaceAll(row -> new Row(row.x(), row.y(), BigDecimal.ONE));
        }
        List<Integer> all = IntStream.range(0, columns).boxed().toList();
        List<Integer> inputs = columns > 1 && random.nextInt(4) == 0 ? all.subList(0, columns - 1) : all;
        List<Integer> regressors = switch (random.nextInt(5)) {
            case 0 -> inputs;
            case 1 -> List.of(columns - 1);
            default -> List.of();
        };
        int minRows = random.nextInt(3) == 0 ? Math.min(size, 2 + random.nextInt(2)) : 1;
        return new Case(rows, inputs, regressors, widths, random.nextInt(4) > 0, loss, minRows);
    }

    /** A table of scattered points with a noisy slanted step, plain and with a base. */
    public static Case noisy(Random random, int size, int columns, Loss loss, int... widths) {
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            int[] x = random.ints(columns, -500, 500).toArray();
            boolean above = IntStream.of(x).sum() + (loss.needsLabels() ? random.nextInt(900) - 450 : 0) > 50;
            rows.add(new Row(
                    IntStream.of(x)
                            .mapToObj(value -> BigDecimal.valueOf(value, 1))
                            .toList(),
                    loss.needsLabels()
                            ? BigDecimal.valueOf(above ? 1 : 0)
                            : loss.equals(Loss.poisson())
                                    ? BigDecimal.valueOf(random.nextInt(above ? 25 : 3))
                                    : BigDecimal.valueOf((above ? 200 : 0) + random.nextInt(300), 2),
                    BigDecimal.ONE));
        }
        return new Case(rows, IntStream.range(0, columns).boxed().toList(), List.of(), widths, true, loss, 1);
    }

    /**
     * A table whose least loss is about as small as its rounding. The target all but equals a huddled regressor, which
     * is the last column, and the weights may be far apart.
     */
    public static Case faint(Random random, int size, int inputs, Loss loss, int... widths) {
        Case scattered = noisy(random, size, inputs, loss, widths);
        int huddle = 2 + random.nextInt(7);
        int step = 3 + random.nextInt(25);
        int noise = pick(random, List.of(0, 0, 1, 3));
        int lightest = pick(random, List.of(0, 0, 0, 6, 14, 160, 290));
        List<Row> rows = new ArrayList<>();
        for (Row row : scattered.rows) {
            BigDecimal z = huddled(random, huddle);
            rows.add(new Row(
                    Stream.concat(row.x.stream(), Stream.of(z)).toList(),
                    z.add(BigDecimal.valueOf(Math.max(0, row.x.get(0).signum()) + random.nextInt(noise + 1), step)),
                    BigDecimal.valueOf(1, random.nextBoolean() ? 0 : lightest)));
        }
        return scattered.withRows(rows).withClass(List.of(inputs), random.nextInt(4) > 0, 1);
    }

    /** A value near 0 or 1, which differs from it only at that decimal place. */
    private static BigDecimal huddled(Random random, int place) {
        return BigDecimal.valueOf(random.nextInt(10), place).add(BigDecimal.valueOf(random.nextInt(2)));
    }

    /** The same points with weights of 1, a huddled regressor as the last column, and that plus a step as the target. */
    public Case onHuddledLaw(Random random, int place, Function<List<BigDecimal>, BigDecimal> step) {
        List<Row> others = new ArrayList<>();
        for (Row row : rows) {
            BigDecimal z = huddled(random, place);
            others.add(new Row(
                    Stream.concat(row.x.stream(), Stream.of(z)).toList(), z.add(step.apply(row.x)), BigDecimal.ONE));
        }
        return withRows(others).withClass(List.of(rows.get(0).x.size()), true, 1);
    }

    public static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    public Case withRows(List<Row> others) {
        return new Case(others, inputs, regressors, widths, hasBase, loss, minRows);
    }

    public Case withClass(List<Integer> otherRegressors, boolean base, int least) {
        return new Case(rows, inputs, otherRegressors, widths, base, loss, least);
    }

    public Case withWidths(int... others) {
        return new Case(rows, inputs, regressors, others, hasBase, loss, minRows);
    }

    public Case withLoss(Loss other) {
        return new Case(rows, inputs, regressors, widths, hasBase, other, minRows);
    }

    public Column column(Function<Row, BigDecimal> value) {
        return Column.of(rows.stream().map(value).toList());
    }

    public Dataset dataset() {
        Dataset.Builder builder = Dataset.builder().target(column(Row::y)).weights(column(Row::weight));
        IntStream.range(0, rows.get(0).x.size()).forEach(j -> builder.column("x" + j, column(row -> row.x.get(j))));
        return builder.build();
    }

    public static List<String> names(List<Integer> columns) {
        return columns.stream().map(j -> "x" + j).toList();
    }

    public Trainer.Builder trainer() {
        Trainer.Builder builder = Trainer.builder()
                .inputs(names(inputs))
                .regressors(names(regressors))
                .layers(widths)
                .loss(loss)
                .minRows(minRows)
                .noTimeLimit();
        return hasBase ? builder : builder.noBase();
    }

    @Override
    public String toString() {
        return loss + " " + IntStream.of(widths).boxed().toList() + " inputs " + inputs + " regressors " + regressors
                + " base " + hasBase + " min " + minRows + " " + rows;
    }

    /** The class that the trainer searches. */
    public ModelClass modelClass() {
        return ModelClass.USUAL
                .with(ModelClass.INPUTS, names(inputs))
                .with(ModelClass.REGRESSORS, names(regressors))
                .with(
                        ModelClass.LAYERS,
                        Arrays.stream(widths).filter(width -> width > 0).boxed().toList())
                .with(ModelClass.NO_BASE, !hasBase)
                .with(ModelClass.LOSS, loss)
                .with(ModelClass.MIN_ROWS, minRows);
    }
}
