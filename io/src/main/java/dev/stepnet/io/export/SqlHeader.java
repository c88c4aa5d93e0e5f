package dev.stepnet.io.export;

import dev.stepnet.io.model.Codings;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The comment above a SQL expression, which states its dialect and the types that its columns may have. */
final class SqlHeader {
    /** Any other character of a name might end the comment, or mean something to a client or a driver. */
    private static final Pattern UNSAFE = Pattern.compile("[^\\p{L}\\p{N} _.]");

    private SqlHeader() {}

    static String of(Lowered model, SqlSyntax syntax) {
        SqlSyntax.Description words = syntax.description();
        Codings codings = model.codings();
        Predicate<String> isDate = column -> codings.time(column).isPresent();
        Predicate<String> isCategory = column -> !codings.levels(column).isEmpty();
        String usage = "Dialect: " + words.engines()
                + (model.hasScore() ? ".\nThe column prediction is " : ".\nThe expression gives ")
                + (model.isClassifier() ? "the predicted label" : "the prediction")
                + (codings.hasFills() ? ". A value is filled as in training" : ", or NULL")
                + " if a column is NULL, is not a number in range or a date, or has a category not seen in training."
                + Preface.scores(model, "The column %s")
                + types(model, "numbers", isDate.or(isCategory).negate(), words.numbers())
                + types(model, "categories", isCategory, words.categories())
                + types(model, "dates", isDate, words.dates());
        return "/* " + Preface.of(model, usage, " * ") + " */\n";
    }

    private static String types(Lowered model, String kind, Predicate<String> isOfKind, String types) {
        String names = model.codings().columns(model.inputs()).stream()
                .filter(isOfKind)
                .map(name -> UNSAFE.matcher(name).replaceAll("_"))
                .collect(Collectors.joining(", "));
        return names.isEmpty() ? "" : "\nColumn types for " + kind + " (" + names + "): " + types + ".";
    }
}
