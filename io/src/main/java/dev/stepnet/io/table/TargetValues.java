package dev.stepnet.io.table;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Words;
import dev.stepnet.loss.Loss;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The target column, read both as numbers and as labels until the last row shows which it is. */
final class TargetValues {
    /** Further labels are not told apart: they can only be among the "all others" of a positive label. */
    private static final int MAX_LABELS = 1_000;

    /** Stands for those further labels. No real label is empty. */
    private static final String OTHER = "";

    private final ColumnValues numbers;
    private final @Nullable Loss loss;
    private final @Nullable String positive;
    private final Map<String, String> known = new HashMap<>();
    private final List<String> labels = new ArrayList<>();
    private final BitSet absent = new BitSet();

    TargetValues(ColumnReader reader, @Nullable Loss loss, @Nullable String positive) {
        this.numbers = new ColumnValues(reader);
        this.loss = loss;
        this.positive = positive == null ? null : label(Cell.of(positive));
        if (positive != null && wantsNumbers()) {
            throw new BadInputException("--positive makes labels of the target, but " + loss
                    + " loss needs numbers; use --loss zero-one or logistic");
        }
    }

    /** 1 and 1.0 are one label. */
    private static String label(Cell cell) {
        return cell.kind() == Cell.Kind.NUMBER ? Decimals.plain(cell.value()) : cell.text();
    }

    private boolean wantsNumbers() {
        return loss != null && !loss.needsLabels() && loss.kind() != Loss.Kind.CUSTOM;
    }

    private boolean wantsLabels() {
        return positive != null || (loss != null && loss.needsLabels());
    }

    String name() {
        return numbers.name();
    }

    void add(Row row) {
        Cell cell = numbers.reader().read(row);
        if (cell.kind() == Cell.Kind.OVERSIZED) {
            throw numbers.reader().notANumber(row.line(), cell, "");
        }
        numbers.add(row.line(), cell);
        if (cell.kind() == Cell.Kind.MISSING) {
            absent.set(labels.size());
            labels.add(OTHER);
        } else if (known.size() < MAX_LABELS) {
            labels.add(known.computeIfAbsent(label(cell), label -> label));
        } else {
            labels.add(positive != null && positive.equals(label(cell)) ? positive : OTHER);
        }
    }

    BitSet missing() {
        return numbers.hasNumbers() && !numbers.hasText() ? numbers.missing() : absent;
    }

    /** Gives the data set its target, as numbers or as labels. */
    void addTo(Dataset.Builder data, BitSet dropped, Consumer<String> notices) {
        List<String> kept = new ArrayList<>();
        for (int row = dropped.nextClearBit(0); row < labels.size(); row = dropped.nextClearBit(row + 1)) {
            kept.add(labels.get(row));
        }
        TreeSet<String> distinct = new TreeSet<>(kept);
        boolean binary = Set.of("0", "1").containsAll(distinct);
        boolean text = numbers.hasText() || !numbers.hasNumbers();
        if (wantsNumbers() || !(wantsLabels() || text || (binary && loss == null))) {
            data.target(asNumbers(dropped));
        } else if (positive != null) {
            requirePositive(positive, distinct, binary, notices);
            data.labels(kept, positive);
        } else if (distinct.size() <= 2 && !distinct.contains(OTHER)) {
            if (!wantsLabels() && distinct.stream().allMatch(ColumnReader::isFormattedNumber)) {
                numbers.requireNumbers("");
            }
            data.labels(kept);
        } else {
            if (numbers.isMeantAsNumbers()) {
                numbers.requireNumbers("");
            }
            throw new BadInputException("the target " + Words.quote(name()) + " has " + describe(distinct)
                    + ", and a classifier tells two apart; choose one against all others with --positive LABEL");
        }
    }

    private Column asNumbers(BitSet dropped) {
        String advice = "; " + loss + " loss needs a numeric target, and labels need --loss zero-one or logistic";
        numbers.requireNumbers(numbers.isMeantAsNumbers() ? "" : advice);
        if (!numbers.hasNumbers()) {
            throw new BadInputException("the target " + Words.quote(name()) + " holds no number" + advice);
        }
        return numbers.without(dropped);
    }

    private void requirePositive(String label, Set<String> distinct, boolean binary, Consumer<String> notices) {
        if (label.isEmpty()
                || !(distinct.contains(label) || (binary && Set.of("0", "1").contains(label)))) {
            throw new BadInputException("--positive " + Words.quote(label) + " is in no usable row of "
                    + Words.quote(name()) + ", which has " + describe(distinct));
        }
        if (distinct.size() > 2) {
            notices.accept("The target has " + describe(distinct) + "; fitting " + Words.quote(label)
                    + " against all others.");
        }
    }

    private static String describe(Set<String> distinct) {
        return distinct.contains(OTHER)
                ? "more than " + MAX_LABELS + " labels"
                : Words.count(distinct.size(), "label") + " (" + Words.quoteAll(List.copyOf(distinct)) + ")";
    }
}
