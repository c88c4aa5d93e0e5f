package dev.stepnet.io.prose;

import java.util.ArrayList;
import java.util.List;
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
