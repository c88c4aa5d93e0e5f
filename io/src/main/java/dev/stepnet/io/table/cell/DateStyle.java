package dev.stepnet.io.table.cell;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.table.cell.Place.Sighting;
import dev.stepnet.io.text.DateOrder;
import dev.stepnet.io.text.DateText;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gathers how one column writes its dates, and so settles what 03/04/2020 means in it. */
public final class DateStyle {
    private final Place place;
    private final @Nullable DateOrder given;

    /** For each order, the first cell that is no date in it. */
    private final Map<DateOrder, Sighting> ruledOut = new EnumMap<>(DateOrder.class);

    private final Set<String> said = new HashSet<>();
    private @Nullable Sighting doubtful;
    private @Nullable Sighting shortYear;
    private @Nullable Sighting plain;
    private @Nullable Sighting zoned;
    private @Nullable Sighting local;
    private boolean onlyDotted = true;

    /** Null until it is settled, and for as long as it makes no difference. */
    private @Nullable DateOrder order;

    public DateStyle(Place place, @Nullable DateOrder given) {
        this.place = place;
        this.given = given;
    }

    public void see(long line, ParsedCell cell, DateText date) {
        if (date.isZoned() && zoned == null) {
            zoned = place.at(line, cell);
        } else if (!date.isZoned() && local == null) {
            local = place.at(line, cell);
        }
        if (date.hasShortYear() && shortYear == null) {
            shortYear = place.at(line, cell);
        }
        if (date.needsOrder()) {
            onlyDotted &= date.isDotted();
            List<DateOrder> orders = date.orders();
            for (DateOrder candidate : DateOrder.values()) {
                if (!orders.contains(candidate)) {
                    ruledOut.computeIfAbsent(candidate, key -> place.at(line, cell));
                }
            }
            if (doubtful == null
                    && orders.stream().map(date::seconds).distinct().count() > 1) {
                doubtful = place.at(line, cell);
            }
        } else if (plain == null) {
            plain = place.at(line, cell);
        }
    }

    private List<DateOrder> possible() {
        return Arrays.stream(DateOrder.values())
                .filter(candidate -> !ruledOut.containsKey(candidate))
                .toList();
    }

    /** The value of a date that has been seen, or null while later cells may yet change it. */
    public @Nullable BigDecimal early(DateText date) {
        if (!date.needsOrder()) {
            return date.seconds(DateOrder.YMD);
        }
        if (given != null) {
            return date.seconds(given);
        }
        List<DateOrder> possible = possible();
        return possible.size() == 1 ? date.seconds(possible.get(0)) : null;
    }

    /** Decides from the cells so far. It may be called again after more, and then refuses to change its mind. */
    public void settle(Consumer<String> notices) {
        if (zoned != null && local != null) {
            throw local.error(
                    "has no offset from UTC, but " + zoned.cited() + " has; give one to all times or to none");
        }
        DateOrder found = given == null ? infer(notices) : given;
        Sighting odd = ruledOut.get(found);
        if (odd != null) {
            throw odd.error("is not a date under " + OptionName.DATE_ORDER.with(found.key())
                    + "; correct the cell or the option");
        }
        if (doubtful != null && order != null && order != found) {
            throw ambiguous(doubtful, List.of(order, found));
        }
        order = doubtful == null ? null : found;
        if (plain != null && !ruledOut.isEmpty()) {
            // A spreadsheet that expects the other order converts the dates that it can, and leaves the rest as text.
            say(
                    notices,
                    "dates are written in two ways, as " + plain.cited() + " and "
                            + ruledOut.values().iterator().next().cited()
                            + "; check that no program has exchanged day and month in some");
        }
        if (shortYear != null) {
            say(
                    notices,
                    "years of two digits, as in " + shortYear.cited()
                            + ", are read as 1969 to 2068; write others in full");
        }
        if (zoned != null) {
            say(notices, "times are converted to UTC");
        }
    }

    private DateOrder infer(Consumer<String> notices) {
        List<DateOrder> possible = possible();
        List<Sighting> witnesses = ruledOut.values().stream()
                .sorted(Comparator.comparingLong(Sighting::line).reversed())
                .distinct()
                .toList();
        if (possible.isEmpty()) {
            throw witnesses
                    .get(0)
                    .error("has day, month and year in another order than "
                            + witnesses.get(1).cited() + "; correct one of them");
        }
        // Nobody parts a date with points and puts the month first.
        if (doubtful == null || (onlyDotted && possible.contains(DateOrder.DMY))) {
            return possible.get(0);
        }
        if (possible.size() > 1) {
            throw ambiguous(doubtful, possible);
        }
        say(
                notices,
                "dates are read as " + possible.get(0).words() + ", as "
                        + witnesses.get(0).cited() + " shows");
        return possible.get(0);
    }

    private void say(Consumer<String> notices, String fact) {
        if (said.add(fact)) {
            notices.accept("In " + Words.quote(place.column()) + ", " + fact + ".");
        }
    }

    private static BadInputException ambiguous(Sighting date, List<DateOrder> orders) {
        return date.error("does not show the order of day, month and year; name it with "
                + orders.stream()
                        .map(order -> OptionName.DATE_ORDER.with(order.key()))
                        .collect(Collectors.joining(" or ")));
    }

    /** Seconds since 1970. Only for a date that was seen before the style was settled. */
    public BigDecimal seconds(DateText date) {
        return Objects.requireNonNull(date.seconds(order == null ? date.orders().get(0) : order));
    }
}
