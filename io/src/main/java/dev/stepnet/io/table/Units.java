package dev.stepnet.io.table;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.table.cell.Spellings;
import dev.stepnet.io.text.Words;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Catches measurements such as 12 kg, which look like text but would make senseless categories. */
public final class Units {
    private static final Pattern MEASUREMENT = Pattern.compile("[-+]?\\d[\\d.,]*+\\h*+([^\\d]+[23]?)");

    private Units() {}

    /** Refuses a column whose texts are all numbers followed by one and the same unit. */
    public static void refuse(ColumnValues column, Collection<String> texts, String advice) {
        String unit = shared(texts);
        if (!unit.isEmpty()) {
            throw new BadInputException("the column " + Words.quote(column.name()) + " holds numbers with the unit "
                    + Words.quote(unit) + ", as " + column.example(ParsedCell.Kind.TEXT)
                    + "; take the unit out of the cells" + advice);
        }
    }

    /** The unit that all of two or more different texts have, or else the empty string. */
    public static String shared(Collection<String> texts) {
        List<String> units = texts.stream()
                .filter(text -> !text.equals(Spellings.OTHER))
                .map(Units::unit)
                .distinct()
                .toList();
        return texts.size() > 1 && units.size() == 1 ? units.get(0) : "";
    }

    private static String unit(String text) {
        Matcher measurement = MEASUREMENT.matcher(text);
        return measurement.matches() ? measurement.group(1) : "";
    }
}
