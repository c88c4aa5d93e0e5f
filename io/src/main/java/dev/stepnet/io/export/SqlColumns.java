package dev.stepnet.io.export;

import dev.stepnet.io.model.Coding;
import dev.stepnet.io.model.TimeScale;
import dev.stepnet.io.text.Dates;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The SQL that checks a row's columns and turns them into a network's inputs. */
record SqlColumns(Lowered model, SqlSyntax syntax) {
    /** The most symbols that SQLite's parser holds within a number's and a date's text. */
    private static final int NUMBER_DEPTH = 10;

    private static final int DATE_DEPTH = 28;

    /** Conditions that all hold just where the row has a prediction. */
    List<Sql> checks() {
        if (model.codings().hasFills()) {
            // The engine check needs a CASE to stand in.
            return syntax.engineCheck().isEmpty() ? List.of() : List.of(Sql.text("1 = 1"));
        }
        return IntStream.range(0, model.inputs().size())
                .mapToObj(this::check)
                .distinct()
                .map(check -> Sql.of(NUMBER_DEPTH, check))
                .toList();
    }

    private String check(int input) {
        Coding coding = model.codings().ofInput(model.inputs().get(input));
        String column = syntax.identifier(coding.column());
        return coding.match(
                numeric -> syntax.isNumber(column, model.limit(input)),
                time -> syntax.isDate(column),
                category -> levels(category).isKnown());
    }

    private SqlLevels levels(Coding.Category category) {
        String column = syntax.identifier(category.column());
        return model.codings().hasFills()
                ? SqlLevels.ofFilled(syntax, column, category.levels())
                : SqlLevels.of(syntax, column, category.levels());
    }

    /** Each input as a number that is not of an integer type. */
    List<Sql> values() {
        List<Lowered.Fill> fills = model.fills();
        return IntStream.range(0, model.inputs().size())
                .mapToObj(input -> fills.isEmpty() ? present(input) : filled(input, fills.get(input)))
                .toList();
    }

    private Sql filled(int input, Lowered.Fill fill) {
        return Sql.of(
                5,
                "CASE WHEN ",
                Sql.of(NUMBER_DEPTH, check(input)),
                " THEN ",
                fill.isIndicator() ? Sql.text(syntax.literal(0)) : present(input),
                " ELSE " + syntax.literal(fill.value()) + " END");
    }

    private Sql present(int input) {
        String name = model.inputs().get(input);
        Coding coding = model.codings().ofInput(name);
        String column = syntax.identifier(coding.column());
        return coding.match(
                numeric -> Sql.of(NUMBER_DEPTH, syntax.number(column)),
                time -> Sql.of(
                        DATE_DEPTH, time.scale() == TimeScale.DAYS ? syntax.days(column) : syntax.seconds(column)),
                category -> Sql.of(
                        NUMBER_DEPTH,
                        "CASE WHEN "
                                + levels(category).is(category.level(name)) + " THEN " + syntax.literal(1) + " ELSE "
                                + syntax.literal(0) + " END"));
    }

    /** Whether an input is above, or else below, a threshold. Days are compared as dates, which people can read. */
    Sql compare(int input, Sql value, boolean above, double threshold) {
        String name = model.inputs().get(input);
        BigDecimal first = new BigDecimal(above ? Math.floor(threshold) + 1 : Math.ceil(threshold)).multiply(Dates.DAY);
        if (!model.codings().hasFills()
                && model.codings().time(name).equals(Optional.of(TimeScale.DAYS))
                && Dates.isInCalendar(first)) {
            return Sql.of(
                    NUMBER_DEPTH,
                    syntax.moment(syntax.identifier(name))
                            + (above ? " >= " : " < ")
                            + syntax.string(Dates.day(first)));
        }
        return Sql.of(0, value, (above ? " > " : " < ") + syntax.literal(threshold));
    }
}
