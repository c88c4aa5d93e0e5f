package dev.stepnet.io.coding;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.table.ColumnReader;
import dev.stepnet.io.table.ColumnValues;
import dev.stepnet.io.table.Roles;
import dev.stepnet.io.table.Units;
import dev.stepnet.io.table.cell.Mark;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.table.cell.Row;
import dev.stepnet.io.table.cell.Spellings;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.io.text.Words;
import dev.stepnet.loss.Loss;
import dev.stepnet.problem.CountRange;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The target column, read both as numbers and as labels until the last row shows which it is. */
final class TargetValues {
    private static final Set<String> BITS = Set.of("0", "1");

    private final ColumnValues numbers;
    private final Spellings labels;
    private final @Nullable Loss loss;
    private final @Nullable ParsedCell positive;
    private final boolean matchCase;

    TargetValues(ColumnReader reader, Roles roles, boolean matchCase) {
        this.numbers = new ColumnValues(reader);
        this.labels = new Spellings(reader.name(), matchCase);
        this.loss = roles.loss();
        this.positive = roles.positive() == null ? null : ParsedCell.of(roles.positive());
        this.matchCase = matchCase;
        if (positive != null && wantsNumbers()) {
            throw new BadInputException(OptionName.POSITIVE + " makes labels of the target, but " + loss
                    + " loss needs numbers; use " + OptionName.LOSS.with("zero-one or logistic"));
        }
    }

    /** 1 and 1.0 are one label. */
    private static String label(ParsedCell cell) {
        boolean plain =
                cell.kind() == ParsedCell.Kind.NUMBER && cell.unit().isEmpty() && cell.mark() != Mark.LONE_COMMA;
        return plain ? Decimals.plain(cell.value()) : cell.text();
    }

    private boolean wantsNumbers() {
        return loss != null && !loss.needsLabels() && loss.function().isEmpty();
    }

    private boolean wantsLabels() {
        return positive != null || (loss != null && loss.needsLabels());
    }

    /** The loss that was asked for, if any. */
    @Nullable
    Loss loss() {
        return loss;
    }

    String name() {
        return numbers.name();
    }

    /** Instead of any {@link #add}: takes all rows at once, unless each must be checked or may be a label. */
    boolean takesAll(double @Nullable [] cells) {
        if (cells == null
                || !wantsNumbers()
                || Loss.poisson().equals(loss)
                || Arrays.stream(cells).allMatch(Double::isNaN)) {
            return false;
        }
        numbers.addAll(cells);
        return true;
    }

    /** Labels beyond the first many are not told apart: they can only be among the "all others" of a positive one. */
    void add(Row row) {
        ParsedCell cell = numbers.reader().readText(row);
        numbers.add(row.line(), cell);
        if (Loss.poisson().equals(loss) && cell.kind() == ParsedCell.Kind.NUMBER) {
            CountRange.objection(cell.value()).ifPresent(need -> {
                throw numbers.reader().error(row.line(), need + ", not " + Words.quote(cell.text()));
            });
        }
        if (cell.kind() == ParsedCell.Kind.MISSING) {
            labels.addMissing();
        } else if (!labels.isFull() || (positive != null && labels.key(cell).equals(labels.key(positive)))) {
            labels.add(label(cell));
        } else {
            labels.addOther();
        }
    }

    private boolean holdsOnlyNumbers() {
        return numbers.has(ParsedCell.Kind.NUMBER)
                && !numbers.has(ParsedCell.Kind.TEXT)
                && !numbers.has(ParsedCell.Kind.DATE);
    }

    /** Its reader, if the target has a way of writing numbers to settle. */
    List<ColumnReader> numeric(Consumer<String> notices) {
        if (holdsOnlyNumbers()) {
            return List.of(numbers.reader());
        }
        if (numbers.meant() == ParsedCell.Kind.TEXT) {
            numbers.reader().noteMissingWord(notices);
        }
        return List.of();
    }

    BitSet missing() {
        return holdsOnlyNumbers() ? numbers.missing() : labels.missing();
    }

    /** Gives the data set its target, as numbers or as labels. */
    void addTo(Dataset.Builder data, BitSet dropped, Consumer<String> notices) {
        if (wantsNumbers()) {
            data.target(asNumbers(dropped));
        } else if (wantsLabels() || !holdsOnlyNumbers()) {
            if (!wantsLabels() && numbers.meant() == ParsedCell.Kind.NUMBER) {
                numbers.require(
                        ParsedCell.Kind.NUMBER,
                        ", or name one label with " + OptionName.POSITIVE + " if the target holds labels");
            }
            addLabels(data, labels.without(dropped, notices), notices);
        } else {
            Column values = asNumbers(dropped);
            if (loss == null && isBinary(values)) {
                addLabels(data, labels.without(dropped, notices), notices);
            } else {
                data.target(values);
            }
        }
    }

    private boolean isBinary(Column values) {
        for (int row = 0; row < values.size(); row++) {
            if (!BITS.contains(Decimals.plain(values.get(row)))) {
                return false;
            }
        }
        return !numbers.reader().numbers().hasUnit();
    }

    private void addLabels(Dataset.Builder data, List<String> kept, Consumer<String> notices) {
        TreeSet<String> distinct = new TreeSet<>(kept);
        if (positive != null) {
            data.labels(kept, findPositive(positive, distinct, notices));
        } else if (distinct.size() <= 2 && !distinct.contains(Spellings.OTHER)) {
            data.labels(kept);
        } else if (numbers.meant() == ParsedCell.Kind.DATE) {
            throw new BadInputException("the target " + Words.quote(name())
                    + " holds dates, which can only be inputs; name a column of numbers or labels with "
                    + OptionName.TARGET);
        } else {
            if (numbers.meant() == ParsedCell.Kind.NUMBER) {
                numbers.require(ParsedCell.Kind.NUMBER, "");
            }
            Units.refuse(numbers, distinct, "");
            throw new BadInputException("the target " + Words.quote(name()) + " has " + describe(distinct)
                    + ", and a classifier tells two apart; choose one against all others with "
                    + OptionName.POSITIVE.with("LABEL"));
        }
    }

    private Column asNumbers(BitSet dropped) {
        String advice = "; " + loss + " loss needs a numeric target, and labels need "
                + OptionName.LOSS.with("zero-one or logistic");
        numbers.require(ParsedCell.Kind.NUMBER, numbers.meant() == ParsedCell.Kind.NUMBER ? "" : advice);
        if (!numbers.has(ParsedCell.Kind.NUMBER)) {
            throw new BadInputException("the target " + Words.quote(name()) + " holds no number" + advice);
        }
        return numbers.without(dropped);
    }

    /** The positive label as the file spells it. */
    private String findPositive(ParsedCell typed, Set<String> distinct, Consumer<String> notices) {
        List<String> known = List.copyOf(BITS.containsAll(distinct) ? BITS : distinct);
        int index = new LevelMatcher(known, matchCase).indexOf(typed);
        if (typed.text().isEmpty() || index == LevelMatcher.UNKNOWN) {
            throw new BadInputException(OptionName.POSITIVE.with(Words.quote(label(typed))) + " is in no usable row of "
                    + Words.quote(name()) + ", which has " + describe(distinct));
        }
        if (distinct.size() > 2) {
            notices.accept("The target has " + describe(distinct) + "; fitting " + Words.quote(known.get(index))
                    + " against all others.");
        }
        return known.get(index);
    }

    private static String describe(Set<String> distinct) {
        return distinct.contains(Spellings.OTHER)
                ? "more than " + Spellings.MOST + " labels"
                : Words.count(distinct.size(), "label") + " (" + Words.quoteAll(List.copyOf(distinct)) + ")";
    }
}
