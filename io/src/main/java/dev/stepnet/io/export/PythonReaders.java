package dev.stepnet.io.export;

import dev.stepnet.io.model.Codings;

/** The Python that turns a row's values into a network's inputs. Only what a model needs is written. */
final class PythonReaders {
    private static final String READ = """

            _MISSING = ("", "na", "n/a", "#n/a", "#nv", "<na>", "nan", "null", "\\\\n", "?")


            def _read(row, column, limit, convert):
                value = row[column]
                if value is None or str(value).strip().lower() in _MISSING:
                    return None
                try:
                    number = convert(value)
                except (OverflowError, TypeError, ValueError) as error:
                    raise ValueError("column %r has the value %r: %s" % (column, value, error)) from None
                return number if abs(number) <= limit else None


            def _number(value):
                # A 4-byte float, as NumPy has, stands for the decimal that it prints as.
                return float(str(value) if type(value).__name__ in ("float16", "float32") else value)
            """;

    private static final String CATEGORIES = """


            def _fold(text):
                return " ".join(text.lower().split())


            def _decimal(text):
                # What all spellings of a number share: its digits and power of ten. Other text is kept.
                number = {"false": "0", "true": "1"}.get(text.lower(), text.lower())
                mantissa, _, power = number.partition("e")
                whole, _, fraction = mantissa.partition(".")
                try:
                    float(number.replace("_", "?"))  # Python alone reads 1_0 as 10.
                    digits = str(int(whole + fraction))
                except ValueError:
                    return text
                short = digits.rstrip("0")
                return (short, int(power or 0) - len(fraction) + len(digits) - len(short)) if short else 0


            def _indicator(column, level):
                def convert(value):
                    text = str(value).strip()
                    levels = LEVELS[column]
                    found = [text] if text in levels else []
                    for key in (_fold, _decimal):
                        found = found or [one for one in levels if key(one) == key(text)]
                    if len(found) != 1:
                        %s
                    return 1.0 if found[0] == level else 0.0

                return convert
            """;

    private static final String REFUSE_LEVEL = "raise ValueError(\"the model was trained on the levels %r\" % levels)";

    private static final String FILL_LEVEL = "return float(\"nan\")";

    /** Tables write these for a missing number or date, though each is a fair level. */
    private static final String DASHES = """


            _DASHES = ("-", "--", "\\u2013", "\\u2014", ".", "..", "...", "\\u2026", ":", "none")


            def _dashed(convert):
                return lambda value: float("nan") if str(value).strip().lower() in _DASHES else convert(value)
            """;

    /** The calendar is counted in years that start in March, so that the leap day comes last. */
    private static final String TIMES = """


            def _day(year, month, day):
                year, month = divmod(12 * year + month - 3, 12)
                return 365 * year + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day - 719469


            def _moment(value):
                # Whole seconds since the start of 1970 in UTC, and the digits of the fraction.
                text = str(value).strip()
                clock, sign, zone = text[11:].rstrip("Z").partition("-" if "-" in text[11:] else "+")
                clock, _, fraction = clock.rstrip().partition(".")
                zone = zone.replace(":", "")
                form = "".join("9" if "0" <= c <= "9" else c for c in text[:11] + clock + "." + fraction + sign + zone)
                start, _, end = form.replace("T", " ").partition(".")
                if (
                    start in ("9999-99-99", "9999-99-99 99:99", "9999-99-99 99:99:99")
                    and (not fraction or len(clock) == 8)
                    and end.lstrip("9") in ("", sign + "99", sign + "9999")
                ):
                    year, month, day = int(text[:4]), int(text[5:7]), int(text[8:10])
                    hour, minute, second = (int(clock[i:i + 2] or 0) for i in (0, 3, 6))
                    days = _day(year, month, day)
                    is_date = 1 <= month <= 12 and day >= 1 and days < _day(year, month + 1, 1)
                    if is_date and hour < 24 and minute < 60 and second < 60:
                        offset = int(sign + "1") * (60 * int(zone[:2] or 0) + int(zone[2:] or 0))
                        return 86400 * days + 3600 * hour + 60 * (minute - offset) + second, fraction
                raise ValueError("give a date object, or text such as 2020-03-15 or 2020-03-15T12:00:00+01:00")


            def _is_not_a_time(value):
                return str(value).strip().lower() == "nat"


            def _days(value):
                if _is_not_a_time(value):
                    return float("nan")
                return float(_moment(value)[0] // 86400)


            def _seconds(value):
                if _is_not_a_time(value):
                    return float("nan")
                whole, fraction = _moment(value)
                return (whole * 10 ** len(fraction) + int(fraction or 0)) / 10 ** len(fraction)
            """;

    private PythonReaders() {}

    static String usage(Codings codings) {
        return (codings.categories().isEmpty()
                        ? ""
                        : " A category is one of its column's LEVELS, where 4.0 counts as 4."
                                + (codings.hasFills() ? " Any other counts as missing." : ""))
                + (codings.times().isEmpty()
                        ? ""
                        : " A date is ISO 8601 text, or a date or datetime object; without an offset it is in UTC.")
                + " Any other value raises ValueError.";
    }

    static String code(Codings codings) {
        return READ
                + (codings.categories().isEmpty()
                        ? ""
                        : CATEGORIES.formatted(codings.hasFills() ? FILL_LEVEL : REFUSE_LEVEL))
                + (codings.hasFills() ? DASHES : "")
                + (codings.times().isEmpty() ? "" : TIMES);
    }
}
