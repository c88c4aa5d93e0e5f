package dev.stepnet.io;

import dev.stepnet.data.Dataset;
import dev.stepnet.io.model.Codings;
import java.util.List;

/**
 * A data set that remembers how its file's dates and categories became numbers. A column of dates counts days, or
 * seconds if it has times of day, since 1970. A column of categories becomes a 0/1 column {@code name=level} for each
 * level but the first. It also remembers a decimal comma, which makes a later {@code 2.400} doubtful.
 */
public final class CodedTable {
    private final Dataset data;
    private final Codings codings;

    CodedTable(Dataset data, Codings codings) {
        this.data = data;
        this.codings = codings;
    }

    public Dataset data() {
        return data;
    }

    /** The data set's columns that stand for these columns of the file, to name as a trainer's inputs or regressors. */
    public List<String> columnsFor(List<String> fileColumns) {
        return codings.inputs(fileColumns);
    }

    Codings codings() {
        return codings;
    }
}
