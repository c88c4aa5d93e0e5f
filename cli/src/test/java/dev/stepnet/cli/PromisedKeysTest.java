package dev.stepnet.cli;

import static dev.stepnet.cli.Models.all;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.io.text.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the keys of every JSON result and of the model file, with their types, to {@code promised-keys.txt}. */
class PromisedKeysTest {
    /** The objects whose keys are the user's names. */
    private static final Pattern BY_NAME =
            Pattern.compile(".*\\.(weights|slopes|ranges|codings|point|break_off_walls|depth_witnesses\\[])");

    private static final Map<String, String> FILES = Map.of(
            "t.csv",
            """
            x;z;day;site;w;y
            1;4;2020-03-01;a;1;2,5
            2;1;2020-03-02;b;2;2
            3;5;2020-03-03;a;1;3
            4;2;2020-03-04;b;1;8
            5;7;2020-03-05;b;1;7
            6;3;2020-03-06;a;1;9
            """,
            "slant.csv",
            "x,z,y\n0,0,0\n0,2,0\n2,0,0\n1,3,9\n3,1,9\n2,2,9\n5,-2,4\n-2,5,4\n",
            "gap.csv",
            "x,z\n1,2\nNA,1\n",
            "hard.csv",
            Run.hardTable(),
            "lines.json",
            Models.of(all("x:1,z:1;0", "x:1,z:2;1", "x:1,z:3;5"), all(";1", ";1", ";1"), ""),
            "xor.json",
            Models.of(all("x:1;0", "x:-1;0"), all("z:1;0", "z:-1;0"), ", 'labels': ['no', 'yes']"),
            "square.pieces",
            "inputs x, z\n1 if 0 < x < 1 and 0 < z < 1\n0 otherwise\n",
            "dot.pieces",
            "inputs x, z\n1 if x = 0 and z = 0\n0 otherwise\n",
            "long.pieces",
            "inputs x, z\n1 if x + 0.123456789012345678901234567 * z > 1\n0 otherwise\n");

    /** Between them, these give every key with each of its types. */
    private static final String COMMANDS = """
            fit t.csv --target y --inputs x --bootstrap 3 --level 0.5 --weights w --test t.csv --out breaks.json
            fit t.csv --target y --inputs day --bootstrap 3 --level 0.5 --out dates.json
            fit t.csv --target y --inputs x,z,site --regressors z --layers 2 --out laws.json
            fit t.csv --target site --inputs x,z --layers 2,1 --out labels.json
            fit t.csv --target y --inputs x --penalty 1 --out penalty.json
            fit t.csv --target y --inputs x --continuous --errors classical --out knots.json
            fit t.csv --target y --inputs day --continuous --errors classical --out days.json
            select t.csv --target y --inputs x --continuous --up-to 1
            fit t.csv --target y --inputs x --regressors z --errors robust --break-test 3 --out errors.json
            fit t.csv --target y --inputs day --errors classical --out profile.json
            fit t.csv --target y --inputs x --break-cost 1 --counts w --out costs.json
            fit t.csv --target y --inputs x --loss poisson --errors classical --out events.json
            fit t.csv --target y --inputs x --regressors z --min-rows 3 --break-cost 0.001 --errors robust --out few.json
            select t.csv --target y --inputs x --break-cost auto
            select t.csv --target y --inputs x --break-cost 1 --time-limit 0
            select t.csv --target y --inputs x --regressors z --up-to 1 --errors classical
            show costs.json
            show errors.json
            show profile.json
            show knots.json
            show days.json
            select t.csv --target y --inputs x --max-size 3 --folds 2
            select t.csv --target site --inputs x --max-size 3 --folds 2 --time-order
            select t.csv --target y --inputs x --max-size 3 --time-limit 0
            fit hard.csv --target y --time-limit 0 --out stopped.json
            select t.csv --target y --inputs x --up-to 2 --test t.csv
            select t.csv --target y --inputs x,z --up-to 1 --inputs-up-to 2
            select slant.csv --target y --up-to 2
            select t.csv --target site --inputs x,z --up-to 2 --folds 2 --out chosen.json
            select t.csv --target site --inputs x --up-to 1 --loss logistic --test t.csv --out odds.json
            select t.csv --target site --inputs x --up-to 1
            select t.csv --target y --inputs x --up-to 1 --folds 2 --out width.json
            select t.csv --target y --inputs x --up-to 1
            predict odds.json gap.csv --scores
            select t.csv --target y --inputs day --penalty 1 --time-order --folds 2
            select t.csv --target y --inputs x --penalty 1 --time-limit 0
            predict breaks.json gap.csv
            predict labels.json gap.csv
            show breaks.json
            show dates.json
            show labels.json
            show penalty.json
            show stopped.json
            report breaks.json t.csv --out page.html
            compile square.pieces --out square.json
            compile dot.pieces --out dot.json
            compile long.pieces --out long.json
            compile labels.json --out flat.json
            construct braid 3 --out braid.json
            export labels.json --out model.py
            export square.json --out model.sql
            export long.json --out model.c
            analyze square.json
            analyze dot.json
            analyze xor.json
            analyze lines.json --max-cells 3
            equal square.json dot.json
            equal labels.json flat.json
            hadamard sylvester 2 --out two.csv
            hadamard pseudo-noise 4 --out four.csv
            variation two.csv --target f --out variation.json
            variation four.csv --target f --time-limit 0
            variation hard.csv --target y --inputs a,b --time-limit 0
            count t.csv --inputs x,z
            count hard.csv --time-limit 0
            """;

    private final SortedSet<String> keys = new TreeSet<>();

    @TempDir
    Path folder;

    @Test
    void theKeysAreThosePromisedAndTheManualNamesEach() throws IOException {
        for (Map.Entry<String, String> file : FILES.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        for (String command : COMMANDS.lines().toList()) {
            run(command.split(" ", -1));
        }
        Promises.assertKept("promised-keys.txt", keys);
        assertEquals(List.of(), undocumented());
    }

    private void run(String[] words) throws IOException {
        Object[] arguments = Arrays.stream(words)
                .skip(1)
                .map(word ->
                        word.matches("[a-z]+\\.[a-z]+") ? folder.resolve(word).toString() : word)
                .toArray();
        Run run = Run.of("", words[0] + " --json", arguments);
        assertTrue(run.status() <= 1, run.err());
        describe(words[0], Json.parse(run.out().getBytes(UTF_8)));
        String last = words[words.length - 1];
        if (words[words.length - 2].equals("--out") && last.endsWith(".json")) {
            describe("model", Json.parse(Files.readAllBytes(folder.resolve(last))));
        }
    }

    private void describe(String path, Object value) {
        if (value instanceof Map<?, ?> members) {
            boolean byName = BY_NAME.matcher(path).matches();
            members.forEach((key, member) -> describe(path + "." + (byName ? "*" : key), member));
        } else if (value instanceof List<?> items) {
            items.forEach(item -> describe(path + "[]", item));
        } else {
            keys.add(path + ": " + type(value));
        }
    }

    private static String type(Object value) {
        if (value instanceof String) {
            return "string";
        }
        return value instanceof BigDecimal ? "number" : value instanceof Boolean ? "boolean" : "null";
    }

    private List<String> undocumented() throws IOException {
        StringBuilder manual = new StringBuilder();
        try (Stream<Path> pages = Files.list(Path.of("../docs"))) {
            for (Path page : pages.filter(Files::isRegularFile).toList()) {
                manual.append(Files.readString(page));
            }
        }
        List<String> quoted = Pattern.compile("[`\".]([a-z_]+)(?=[`\".])")
                .matcher(manual)
                .results()
                .map(match -> match.group(1))
                .toList();
        return keys.stream()
                .flatMap(line -> Arrays.stream(
                                line.substring(0, line.indexOf(':')).split("[^a-z_]+", 0))
                        .skip(1))
                .distinct()
                .filter(key -> !quoted.contains(key))
                .toList();
    }
}
