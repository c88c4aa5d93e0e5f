package dev.stepnet.io.prose;

import java.util.ArrayList;
import java.util.List;

/** Lays out a {@link Scorecard} for a terminal. */
final class ScorecardText {
    private record Row(String column, String values, String points, String missing) {}

    private record Alternative(String points, String text) {}

    private ScorecardText() {}

    static List<String> lines(Scorecard card) {
        List<String> lines = new ArrayList<>(List.of("Scorecard. " + card.instruction(), ""));
        lines.addAll(columns(card));
        List<Scorecard.Condition> plain = card.conditions().stream()
                .filter(condition -> condition.points().parts().size() == 1)
                .toList();
        if (!plain.isEmpty()) {
            lines.add("");
            lines.addAll(conditions(plain));
        }
        for (Scorecard.Condition condition : card.conditions()) {
            if (condition.points().parts().size() > 1) {
                lines.add("");
                String where = "Where " + String.join(", or ", condition.alternatives()) + ", add";
                lines.addAll(condition.points().after(where).indented());
            }
        }
        List<Formula> definitions = card.definitions();
        if (!definitions.isEmpty()) {
            lines.addAll(List.of("", ModelText.NEURONS));
            definitions.forEach(definition -> lines.addAll(definition.indented()));
        }
        lines.add("");
        lines.addAll(card.notes());
        return lines;
    }

    private static List<String> columns(Scorecard card) {
        List<Row> rows = new ArrayList<>(List.of(new Row("(every row)", "", card.start(), "")));
        for (Scorecard.Group group : card.groups()) {
            for (int k = 0; k < group.lines().size(); k++) {
                Scorecard.Line line = group.lines().get(k);
                rows.add(new Row(
                        k == 0 ? group.column() : "", line.values(), line.points(), k == 0 ? group.missing() : ""));
            }
        }
        Grid<Row> grid = new Grid<>(rows);
        grid.left("column", Row::column);
        if (rows.size() > 1) {
            grid.left("value", Row::values);
        }
        grid.decimals("points", Row::points);
        if (rows.stream().anyMatch(row -> !row.missing().isEmpty())) {
            grid.decimals("if missing", Row::missing);
        }
        return grid.lines();
    }

    private static List<String> conditions(List<Scorecard.Condition> conditions) {
        List<Alternative> rows = new ArrayList<>();
        for (Scorecard.Condition condition : conditions) {
            List<String> alternatives = condition.alternatives();
            rows.add(new Alternative(condition.points().toString(), alternatives.get(0)));
            alternatives.stream().skip(1).forEach(text -> rows.add(new Alternative("", "  or " + text)));
        }
        Grid<Alternative> grid = new Grid<>(rows);
        grid.decimals("points", Alternative::points);
        grid.left("condition", Alternative::text);
        return grid.lines();
    }
}
