package dev.stepnet.io.table;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.FileErrors;
import dev.stepnet.io.file.Frame;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.table.cell.DecimalHints;
import dev.stepnet.io.table.cell.HeaderFinder;
import dev.stepnet.io.table.cell.Mark;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.table.cell.Place;
import dev.stepnet.io.table.cell.Records;
import dev.stepnet.io.table.cell.Row;
import dev.stepnet.io.table.cell.Spellings;
import dev.stepnet.io.table.csv.CsvRecords;
import dev.stepnet.io.table.csv.TextTable;
import dev.stepnet.io.table.xlsx.SheetRecords;
import dev.stepnet.io.table.xlsx.Workbook;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.io.text.Words;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table read once from top to bottom: a header, then rows of the header's width. All readers of tables start here. */
public final class RowReader implements DecimalHints {
    /** The line of a frame's names, which no row follows. */
    private static final long NO_LINE = Long.MIN_VALUE;

    private final String name;
    private final TableFormat format;
    private final boolean semicolons;
    private final Consumer<String> notices;
    private final boolean dateIndex;
    private Header header;

    /** The columns of the file. The header has one more if the rows are numbered. */
    private final int width;

    private final List<String> wanted;
    private boolean started;
    private long rowsNumbered;
    private final Records body;
    private final List<Frame.Values> frameColumns;
    private Place.@Nullable Sighting decimalComma;
    private boolean trainedOnCommas;

    private RowReader(String name, Records records, TableFormat format, List<String> wanted, Consumer<String> notices) {
        this.name = name;
        this.format = format;
        this.notices = notices;
        this.wanted = wanted;
        this.semicolons = records instanceof CsvRecords text && text.separator() == ';';
        Queue<Row> sample = new ArrayDeque<>(fromFirstFilled(records));
        Row names = format.headerLine() == null ? findHeader(sample, wanted, notices) : givenHeader(sample);
        sample.removeIf(row -> row.line() <= names.line());
        // A sheet's rows end at their last value, so its header may stop short of a column without a name.
        this.width = sample.stream()
                .filter(row -> row.stored() != null)
                .mapToInt(row -> row.cells().size())
                .reduce(names.cells().size(), Math::max);
        this.header = new Header(name, resized(names, width)).redirected(wanted);
        this.body = new Body(() -> sample.isEmpty() ? records.next() : sample.poll(), width, notices);
        this.frameColumns = List.of();
        this.dateIndex = header.names().get(0).isEmpty() && ImplicitInputs.hasDateIndex(sample);
        nameImplicitInputs();
    }

    /** A frame has no header to find, and no titles, totals or notes. */
    private RowReader(String name, Frame frame, TableFormat format, List<String> wanted, Consumer<String> notices) {
        this.name = name;
        this.format = format;
        this.notices = notices;
        this.wanted = wanted;
        this.semicolons = false;
        this.width = frame.names().size();
        this.header = new Header(name, new Row(NO_LINE, frame.names(), null));
        this.body = new FrameRecords(frame);
        this.frameColumns = frame.columns();
        this.dateIndex = false;
        nameImplicitInputs();
    }

    private void nameImplicitInputs() {
        List<String> folded = wanted.stream().map(Spellings::fold).toList();
        if (folded.contains(ImplicitInputs.DATE)) {
            nameDateIndex();
        }
        if (folded.contains(ImplicitInputs.ROW_NUMBER) && !header.has(ImplicitInputs.ROW_NUMBER)) {
            header = header.with(width, ImplicitInputs.ROW_NUMBER);
            notices.accept(Words.quote(ImplicitInputs.ROW_NUMBER) + " counts the rows of " + name + " from 1.");
        }
    }

    /** Gives a nameless first column of dates a name, by which it can be an input. */
    public void nameDateIndex() {
        if (dateIndex && !header.has(ImplicitInputs.DATE)) {
            header = header.with(0, ImplicitInputs.DATE);
            notices.accept("The first column holds dates and has no name; it is called "
                    + Words.quote(ImplicitInputs.DATE) + ".");
        }
    }

    /** In training a name means the column that has it, even in a table that holds predictions. */
    public void takeNamesLiterally() {
        header = header.literal();
    }

    /**
     * Tells a workbook from text by its first bytes, whatever its name.
     *
     * @param wanted names that help to find the separator, the header and the sheet
     */
    public static <T> T read(
            Source source,
            TableFormat format,
            List<String> wanted,
            Consumer<String> notices,
            Function<RowReader, T> reader) {
        String name = source.name();
        Frame frame = source.frame();
        if (frame != null) {
            return reader.apply(new RowReader(name, frame, format, wanted, notices));
        }
        try (TableBytes bytes = TableBytes.open(source)) {
            if (bytes.isWorkbook()) {
                try (Workbook workbook = new Workbook(name, bytes.stream())) {
                    SheetRecords sheet = workbook.choose(format.sheet(), format.headerLine(), wanted, notices);
                    return reader.apply(new RowReader(sheet.name(), sheet, format, wanted, notices));
                }
            }
            if (format.sheet() != null) {
                notices.accept(
                        "There are no sheets in " + name + ", which is text, so " + OptionName.SHEET + " is ignored.");
            }
            Records text = TextTable.open(
                    name,
                    TextTable.decode(bytes.stream(), format.encoding(), notices),
                    format.separator(),
                    format.headerLine(),
                    wanted);
            return reader.apply(new RowReader(name, text, format, wanted, notices));
        } catch (IOException e) {
            throw FileErrors.cannotRead(name, e);
        }
    }

    private static List<Row> fromFirstFilled(Records records) {
        Row first = records.next();
        while (first != null && first.isBlank()) {
            first = records.next();
        }
        if (first == null) {
            return List.of();
        }
        List<Row> sample = new ArrayList<>(List.of(first));
        sample.addAll(records.take(HeaderFinder.SAMPLE));
        return sample;
    }

    private Row findHeader(Queue<Row> sample, List<String> wanted, Consumer<String> notices) {
        if (sample.isEmpty()) {
            throw new BadInputException(name + " is empty; a table needs a line of column names, then rows");
        }
        Row found = new HeaderFinder(List.copyOf(sample), wanted).header();
        if (found.line() > sample.element().line()) {
            notices.accept("The column names are taken from line " + found.line()
                    + ", and the lines above it are skipped; " + OptionName.HEADER_LINE + " names another.");
        }
        return found;
    }

    private Row givenHeader(Queue<Row> sample) {
        Row first = sample.peek();
        if (first == null || format.headerLine() == null || first.line() != format.headerLine()) {
            throw new BadInputException(name + " has nothing on line " + format.headerLine() + "; give "
                    + OptionName.HEADER_LINE + " the line of the column names");
        }
        return first;
    }

    public String name() {
        return name;
    }

    public TableFormat format() {
        return format;
    }

    public Header header() {
        return header;
    }

    /**
     * A whole column of a frame, if it holds only finite doubles and gaps, so that a reader need not take it cell by
     * cell. A row's line is its position. Null for any other column.
     */
    public double @Nullable [] doubles(int index) {
        return index < frameColumns.size()
                        && frameColumns.get(index) instanceof Frame.Doubles column
                        && column.isFinite()
                ? column.values()
                : null;
    }

    @Override
    public boolean hasSemicolons() {
        return semicolons;
    }

    @Override
    public Place.@Nullable Sighting decimalComma() {
        return decimalComma;
    }

    /** Says that the rows are for a model whose training table had decimal commas. */
    public void expectDecimalComma() {
        trainedOnCommas = true;
    }

    @Override
    public boolean expectsDecimalComma() {
        return trainedOnCommas;
    }

    /** Names a model's levels or labels, so that a row with one is not skipped for its looks. */
    public void expect(List<String> levels) {
        if (body instanceof Body lines) {
            lines.expect(levels);
        }
    }

    /** Makes a row of each line of bare separators, so that answers line up with the file. */
    public void keepEmptyRows() {
        if (body instanceof Body lines) {
            lines.keepEmptyRows();
        }
    }

    /** The next row, or null at the end. */
    public @Nullable Row next() {
        if (!started) {
            started = true;
            header.redirections(wanted).forEach(notices);
        }
        Row row = body.next();
        if (row == null || body instanceof FrameRecords) {
            return row;
        }
        Row fitted = fitted(row);
        if (decimalComma == null && format.decimalMark() == null) {
            seekDecimalComma(fitted);
        }
        return header.size() > width ? numbered(fitted) : fitted;
    }

    /** Training skips a line of bare separators, so it gets no number here either. In a single column it is a gap. */
    private Row numbered(Row row) {
        List<String> cells = new ArrayList<>(row.cells());
        cells.add(width > 1 && row.isBlank() ? "" : Long.toString(++rowsNumbered));
        return new Row(row.line(), cells, row.stored());
    }

    private void seekDecimalComma(Row row) {
        for (int i = 0; i < width && decimalComma == null; i++) {
            if (row.cells().get(i).indexOf(',') >= 0) {
                ParsedCell cell = row.cell(i);
                if (cell.mark() == Mark.COMMA || cell.mark() == Mark.COMMA_AFTER_POINTS) {
                    decimalComma = new Place(name, header.names().get(i)).at(row.line(), cell);
                }
            }
        }
    }

    private Row fitted(Row row) {
        if (row.cells().size() == width) {
            return row;
        }
        if (row.stored() == null && !row.isBlank()) {
            requireOnlyStraySeparators(row);
        }
        return resized(row, width);
    }

    /** Spreadsheets leave those at the ends of lines. Any other difference in width could shift a value. */
    private void requireOnlyStraySeparators(Row row) {
        int common = Math.min(row.cells().size(), width);
        List<String> longer =
                row.cells().size() > common ? row.cells() : header.names().subList(0, width);
        if (!longer.stream().skip(common).allMatch(String::isBlank)) {
            throw new BadInputException(name + ", line " + row.line() + " has "
                    + Words.count(row.cells().size(), "cell") + ", but the header on line " + header.line() + " has "
                    + width
                    + "; " + advice(row));
        }
    }

    private String advice(Row row) {
        if (row.cells().size() < width) {
            return "leave a cell empty for a missing value, and remove lines that are not rows";
        }
        boolean rowNames = row.line() == header.line() + 1 && row.cells().size() == width + 1;
        return "put quotes around a cell that holds the separator, or use " + OptionName.SEPARATOR + " or "
                + OptionName.HEADER_LINE
                + (rowNames ? ". If the rows start with names, as R writes them, give those a name in the header" : "");
    }

    private static Row resized(Row row, int width) {
        List<String> cells =
                new ArrayList<>(row.cells().subList(0, Math.min(row.cells().size(), width)));
        cells.addAll(Collections.nCopies(width - cells.size(), ""));
        return new Row(row.line(), cells, row.stored());
    }
}
