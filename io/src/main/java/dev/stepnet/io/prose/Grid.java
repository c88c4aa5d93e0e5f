package dev.stepnet.io.prose;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Lays out a table in aligned columns. */
public final class Grid<T> {
    private final List<T> items;
    private final List<StringBuilder> lines = new ArrayList<>();

    public Grid(List<T> items) {
        this.items = items;
        for (int i = 0; i <= items.size(); i++) {
            lines.add(new StringBuilder());
        }
    }

    public void left(String title, Function<T, String> cell) {
        column(title, cell, false);
    }

    public void right(String title, Function<T, String> cell) {
        column(title, cell, true);
    }

    /** Numbers to some significant digits, all in one format. {@code absent} stands for an item without one. */
    public void numbers(String title, int digits, Function<T, Optional<BigDecimal>> cell, String absent) {
        Function<T, Optional<BigDecimal>> rounded =
                item -> cell.apply(item).map(value -> Numbers.rounded(value, digits, RoundingMode.HALF_EVEN));
        Function<BigDecimal, String> format = Numbers.format(
                items.stream().flatMap(item -> rounded.apply(item).stream()).toList());
        right(title, item -> rounded.apply(item).map(format).orElse(absent));
    }

    public void numbers(String title, int digits, Function<T, BigDecimal> cell) {
        numbers(title, digits, cell.andThen(Optional::of), "");
    }

    /** Numbers that are text already, with their decimal points below each other. */
    void decimals(String title, Function<T, String> cell) {
        int most = items.stream().map(cell).mapToInt(Grid::fraction).max().orElse(0);
        right(title, cell.andThen(number -> number + " ".repeat(most - fraction(number))));
    }

    private static int fraction(String number) {
        return number.contains(".") ? number.length() - number.indexOf('.') : 0;
    }

    private void column(String title, Function<T, String> cell, boolean right) {
        List<String> cells = new ArrayList<>(List.of(title));
        items.forEach(item -> cells.add(cell.apply(item)));
        int width = cells.stream().mapToInt(Grid::width).max().orElse(0);
        for (int i = 0; i < cells.size(); i++) {
            String padding = " ".repeat(width - width(cells.get(i)));
            lines.get(i).append("  ").append(right ? padding + cells.get(i) : cells.get(i) + padding);
        }
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }

    public List<String> lines() {
        return lines.stream().map(line -> line.toString().stripTrailing()).toList();
    }
}
