package dev.stepnet.io.table.xlsx;

import com.github.pjfanning.xlsx.impl.StreamingCell;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.jspecify.annotations.Nullable;

/**
 * A cell as its file has it. The reader keeps this in private fields. Its methods give a number only as a double, which
 * would change a whole number of more than 15 digits, and do not tell a date in ISO form from a number.
 *
 * @param type the {@code t} attribute of SpreadsheetML
 * @param value null if none was saved; a shared string is looked up already
 * @param formula null if there is none, and empty if another cell has its text
 */
record StoredCell(
        String type,
        @Nullable String value,
        @Nullable String formula,
        @Nullable CellStyle style) {
    private static final VarHandle TYPE = field("type");
    private static final VarHandle VALUE = field("rawContents");
    private static final VarHandle FORMULA = field("formula");

    private static VarHandle field(String name) {
        try {
            return MethodHandles.privateLookupIn(StreamingCell.class, MethodHandles.lookup())
                    .findVarHandle(StreamingCell.class, name, String.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this version of excel-streaming-reader is not supported", e);
        }
    }

    static StoredCell of(Cell any) {
        StreamingCell cell = (StreamingCell) any;
        return new StoredCell(
                (String) TYPE.get(cell), (String) VALUE.get(cell), (String) FORMULA.get(cell), cell.getCellStyle());
    }

    /** Whether a point in its text can only mark decimals. */
    boolean isNumeric() {
        return type.equals("n") || type.equals("d");
    }
}
