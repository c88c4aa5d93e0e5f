package dev.stepnet.io.table.cell;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines of a text file or the rows of a sheet, as they are: titles and blanks included, and of any length. */
public interface Records {
    /** Null at the end. */
    @Nullable
    Row next();

    /** Consumes up to this many. */
    default List<Row> take(int most) {
        List<Row> rows = new ArrayList<>();
        while (rows.size() < most) {
            Row row = next();
            if (row == null) {
                break;
            }
            rows.add(row);
        }
        return rows;
    }
}
