package dev.stepnet.bench;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Writes the report, flushing each line. A number that is not known is NaN, and leaves its cell empty. */
public record Markdown(PrintWriter out) {
    public void line(String text) {
        out.println(text);
        out.flush();
    }

    public void paragraph(String text) {
        line("");
        line(text);
    }

    /** Starts a table whose first columns hold text, and the rest numbers. */
    public void table(int textColumns, List<String> titles) {
        line("");
        row(titles);
        line("|" + " --- |".repeat(textColumns) + " ---: |".repeat(titles.size() - textColumns));
    }

    public void row(List<String> cells) {
        line(cells.stream().map(cell -> cell.replace("|", "\\|")).collect(Collectors.joining(" | ", "| ", " |")));
    }

    public static String loss(double value) {
        return digits(value, 10);
    }

    /** A time or a ratio. */
    public static String brief(double value) {
        return value >= 100 ? whole(value) : digits(value, 3);
    }

    public static String whole(double value) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, "%,.0f", value) : "";
    }

    private static String digits(double value, int digits) {
        return Double.isFinite(value)
                ? new BigDecimal(value, new MathContext(digits))
                        .stripTrailingZeros()
                        .toPlainString()
                : "";
    }
}
