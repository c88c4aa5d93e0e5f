package dev.stepnet.io.model;

import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.PeriodSpelling;
import dev.stepnet.io.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The keys {@code codings}, {@code fills} and {@code decimal} of a model file. */
final class CodingsJson {
    private static final String CATEGORY = "category";

    private CodingsJson() {}

    static Map<String, Object> write(Codings codings, List<String> inputs) {
        Map<String, Object> json = new LinkedHashMap<>();
        if (codings.hasDatesOrCategories()) {
            json.put("codings", writeColumns(codings, inputs));
        }
        if (codings.hasFills()) {
            json.put(FillsJson.KEY, FillsJson.write(codings, inputs));
        }
        if (codings.decimalComma()) {
            json.put("decimal", "comma");
        }
        return json;
    }

    private static Map<String, Object> writeColumns(Codings codings, List<String> inputs) {
        Map<String, Object> json = new LinkedHashMap<>();
        for (String column : codings.columns(inputs)) {
            Map<String, Object> coding = codings.ofColumn(column)
                    .match(numeric -> Map.of(), CodingsJson::writeTime, CodingsJson::writeCategory);
            if (!coding.isEmpty()) {
                json.put(column, new Json.OneLine(coding));
            }
        }
        return json;
    }

    private static Map<String, Object> writeTime(Coding.Time time) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("kind", time.scale().unit());
        if (time.periods() != null) {
            json.put("spelling", time.periods().sample());
        }
        return json;
    }

    private static Map<String, Object> writeCategory(Coding.Category category) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("kind", CATEGORY);
        json.put("levels", category.levels());
        return json;
    }

    static Codings read(JsonCursor root, List<String> inputs) {
        Optional<JsonCursor> fills = root.find(FillsJson.KEY);
        Set<String> indicated = fills.map(FillsJson::indicated).orElse(Set.of());
        Codings codings = root.find("codings")
                .map(node -> readColumns(node, inputs, indicated))
                .orElse(Codings.NONE);
        return fills.map(node -> FillsJson.read(node, codings, inputs))
                .orElse(codings)
                .withDecimalComma(
                        root.find("decimal").filter(CodingsJson::isComma).isPresent());
    }

    private static boolean isComma(JsonCursor mark) {
        if (!List.of("point", "comma").contains(mark.string())) {
            throw mark.mustBe("'point' or 'comma'");
        }
        return mark.string().equals("comma");
    }

    private static Codings readColumns(JsonCursor node, List<String> inputs, Set<String> indicated) {
        List<Coding> codings = new ArrayList<>();
        Set<String> known = Set.copyOf(inputs);
        Set<String> claimed = new HashSet<>();
        node.members().forEach((column, coding) -> {
            if (coding.get("kind").string().equals(CATEGORY)) {
                codings.add(category(column, coding, known, claimed));
            } else {
                codings.add(time(column, coding));
                if (!known.contains(column) && !indicated.contains(column)) {
                    throw coding.mustBe("named after one of the inputs");
                }
            }
            claim(column, coding, claimed);
        });
        return new Codings(codings, false);
    }

    private static Coding time(String column, JsonCursor coding) {
        TimeScale scale = scale(coding.get("kind"));
        PeriodSpelling periods = coding.find("spelling")
                .filter(sample -> scale == TimeScale.DAYS)
                .map(sample -> PeriodSpelling.of(sample.string())
                        .orElseThrow(() -> sample.mustBe("a month or a quarter, such as '2000 Q1'")))
                .orElse(null);
        return new Coding.Time(column, scale, periods);
    }

    /** An unknown kind is refused, since skipping it would read its column as plain numbers. */
    private static TimeScale scale(JsonCursor kind) {
        return Arrays.stream(TimeScale.values())
                .filter(scale -> scale.unit().equals(kind.string()))
                .findFirst()
                .orElseThrow(() -> kind.mustBe("'days', 'seconds' or '" + CATEGORY + "'"));
    }

    private static Coding category(String column, JsonCursor coding, Set<String> inputs, Set<String> claimed) {
        List<String> levels = coding.get("levels").strings();
        if (levels.size() < 2 || Set.copyOf(levels).size() < levels.size() || levels.contains("")) {
            throw coding.get("levels").mustBe("two or more different texts, none of them empty");
        }
        Coding.Category category = new Coding.Category(column, levels);
        List<String> indicators =
                levels.stream().map(category::input).filter(inputs::contains).toList();
        if (inputs.contains(column) || indicators.isEmpty()) {
            throw coding.mustBe("read only through indicators among the inputs, such as "
                    + Words.quote(category.input(levels.get(1))));
        }
        indicators.forEach(name -> claim(name, coding, claimed));
        return category;
    }

    private static void claim(String name, JsonCursor coding, Set<String> claimed) {
        if (!claimed.add(name)) {
            throw coding.mustBe("the only coding of " + Words.quote(name));
        }
    }
}
