package dev.stepnet.io.export;

import static dev.stepnet.io.export.Numerics.literal;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.TimeScale;
import dev.stepnet.io.text.Dates;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The SQL that checks a row's columns and turns them into a network's inputs. */
record SqlColumns(Lowered model) {
    /** The most symbols that a parser holds within a number's and a date's text. */
    private static final int NUMBER_DEPTH = 10;

    private static final int DATE_DEPTH = 28;

    /** Engines share no date functions, but each casts a date to its ISO text, for which @ stands. */
    private static final String IS_DATE = "@ LIKE '____-__-__%' AND SUBSTR(@, 1, 4) BETWEEN '0001' AND '9999'"
            + " AND SUBSTR(@, 6, 2) BETWEEN '01' AND '12' AND SUBSTR(@, 9, 2) BETWEEN '01' AND '31'"
            + " AND (LENGTH(@) = 10 OR REPLACE(SUBSTR(@, 11), 'T', ' ') LIKE ' __:__%')"
            + " AND RTRIM(SUBSTR(@, 17), '0123456789:.Z') = ''";

    /** The year that starts in March, so that the leap day comes last. */
    private static final String YEAR =
            "(CAST(SUBSTR(@, 1, 4) AS INTEGER) - CASE WHEN SUBSTR(@, 6, 2) < '03' THEN 1 ELSE 0 END)";

    /** The division leaves no remainder, so it does not matter whether an engine's is whole. */
    private static final String DAYS = ("CAST((146097 * # - 100 * (# % 4) + 4 * (# % 100) - # % 400) / 400"
                    + " + CASE CAST(SUBSTR(@, 6, 2) AS INTEGER) WHEN 3 THEN 0 WHEN 4 THEN 31 WHEN 5 THEN 61"
                    + " WHEN 6 THEN 92 WHEN 7 THEN 122 WHEN 8 THEN 153 WHEN 9 THEN 184 WHEN 10 THEN 214"
                    + " WHEN 11 THEN 245 WHEN 12 THEN 275 WHEN 1 THEN 306 ELSE 337 END"
                    + " + CAST(SUBSTR(@, 9, 2) AS INTEGER) - 719469 AS DOUBLE PRECISION)")
            .replace("#", YEAR);

    private static final String SECONDS = "(86400 * " + DAYS + " + 3600 * CAST('0' || SUBSTR(@, 12, 2) AS INTEGER)"
            + " + 60 * CAST('0' || SUBSTR(@, 15, 2) AS INTEGER)"
            + " + CAST('0' || RTRIM(SUBSTR(@, 18), 'Z') AS DOUBLE PRECISION))";

    /** Conditions that all hold just where the row has a prediction. */
    List<Sql> checks() {
        return IntStream.range(0, model.inputs().size())
                .mapToObj(this::check)
                .distinct()
                .map(check -> Sql.of(NUMBER_DEPTH, check))
                .toList();
    }

    /** The casts make SQLite compare text as the number that it spells, and find any other text out of range. */
    private String check(int input) {
        String name = model.inputs().get(input);
        Codings codings = model.codings();
        if (codings.time(name).isPresent()) {
            return ofDate(IS_DATE, name);
        }
        String limit = literal(model.limit(input)) + " AS DOUBLE PRECISION)";
        return codings.indicator(name)
                .map(indicator -> codings.levels(indicator.column()).stream()
                        .map(SqlColumns::string)
                        .collect(Collectors.joining(", ", identifier(indicator.column()) + " IN (", ")")))
                .orElseGet(() -> identifier(name) + " BETWEEN CAST(-" + limit + " AND CAST(" + limit);
    }

    /** The input as a number that is not of an integer type. */
    Sql value(int input) {
        String name = model.inputs().get(input);
        Optional<TimeScale> scale = model.codings().time(name);
        if (scale.isPresent()) {
            return Sql.of(DATE_DEPTH, ofDate(scale.get() == TimeScale.DAYS ? DAYS : SECONDS, name));
        }
        return Sql.of(
                NUMBER_DEPTH,
                model.codings()
                        .indicator(name)
                        .map(indicator -> "CASE WHEN " + identifier(indicator.column()) + " = "
                                + string(indicator.level()) + " THEN 1.0 ELSE 0.0 END")
                        .orElseGet(() -> "CAST(" + identifier(name) + " AS DOUBLE PRECISION)"));
    }

    /** Whether an input is above, or else below, a threshold. Days are compared as dates, which people can read. */
    Sql compare(int input, boolean above, double threshold) {
        String name = model.inputs().get(input);
        BigDecimal first = new BigDecimal(above ? Math.floor(threshold) + 1 : Math.ceil(threshold)).multiply(Dates.DAY);
        if (model.codings().time(name).equals(Optional.of(TimeScale.DAYS)) && Dates.isInCalendar(first)) {
            return Sql.of(NUMBER_DEPTH, identifier(name) + (above ? " >= " : " < ") + string(Dates.day(first)));
        }
        return Sql.of(0, value(input), (above ? " > " : " < ") + literal(threshold));
    }

    private static String ofDate(String template, String column) {
        return template.replace("@", "CAST(" + identifier(column) + " AS VARCHAR(40))");
    }

    static String string(String text) {
        return quote(text, "'");
    }

    private static String identifier(String text) {
        return quote(text, "\"");
    }

    private static String quote(String text, String mark) {
        if (!Words.withoutControls(text).equals(text)
                || text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
            throw new BadInputException(Words.quote(text) + " holds a character that SQL has no portable way to write;"
                    + " rename it in the model file, or export to another target");
        }
        return mark + text.replace(mark, mark + mark) + mark;
    }
}
