package dev.stepnet.io.export;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Refuses a model whose names, levels or labels an engine would not read as they are. */
final class SqlNames {
    private SqlNames() {}

    static void check(Lowered model, SqlSyntax syntax) {
        List<String> columns = model.codings().columns(model.inputs());
        Map<String, String> byKey = new HashMap<>();
        for (String column : columns) {
            requireWritable(column);
            model.codings().levels(column).forEach(SqlNames::requireWritable);
            String other = byKey.put(syntax.nameKey(column), column);
            if (other != null) {
                throw new BadInputException("this dialect takes " + Words.quote(other) + " and " + Words.quote(column)
                        + " for the same column; rename one in the table and in the model file");
            }
        }
        model.labels().forEach(SqlNames::requireWritable);
    }

    private static void requireWritable(String text) {
        if (!Words.withoutControls(text).equals(text)
                || text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
            throw new BadInputException(Words.quote(text) + " holds a character that SQL has no portable way to write;"
                    + " rename it in the model file, or export to another target");
        }
    }
}
