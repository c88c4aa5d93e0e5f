package dev.stepnet.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the public classes, the commands and their flags to {@code promised.txt}. */
class PromiseTest {
    private static final Path SPARK_SEARCH = Path.of("../spark/src/main/java/dev/stepnet/spark/SparkSearch.java");

    private static final List<String> MODULES = List.of("core", "io", "report");
    private static final List<String> API = MODULES.stream()
            .flatMap(module -> exportedPackages(module).stream())
            .toList();

    @Test
    void thePublicClassesCommandsAndFlagsAreThosePromised() throws IOException, ClassNotFoundException {
        SortedSet<String> current = new TreeSet<>();
        for (String module : MODULES) {
            for (String name : exportedClasses(module)) {
                describe(Class.forName(name), current);
            }
        }
        // Spark's module is built after this one, so its one class of API is read as text.
        matches("(?m)^    public ([^{]+) \\{", Files.readString(SPARK_SEARCH))
                .forEach(method ->
                        current.add("dev.stepnet.spark.SparkSearch: " + method.replaceAll(" \\w+(?=[,)])", "")));
        describeCommand("", current);
        ManualTest.commands().forEach(command -> describeCommand(command + " ", current));
        Promises.assertKept("promised.txt", current);
    }

    private static void describeCommand(String words, Set<String> lines) {
        lines.add(("stepnet " + words).strip());
        for (String names : matches(
                "(?m)^  (-\\w, --[a-z-]+|    --[a-z-]+)",
                Run.of("", words + "--help").result())) {
            matches("(-[\\w-]+)", names).forEach(flag -> lines.add("stepnet " + words + flag));
        }
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static Path sources(String module) {
        return Path.of("..", module, "src/main/java");
    }

    private static List<String> exportedPackages(String module) {
        try {
            return matches(
                    "exports ([a-z.]+);", Files.readString(sources(module).resolve("module-info.java")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> exportedClasses(String module) throws IOException {
        List<String> names = new ArrayList<>();
        for (String exported : exportedPackages(module)) {
            try (Stream<Path> files = Files.list(sources(module).resolve(exported.replace('.', '/')))) {
                files.flatMap(file ->
                                matches("^(\\w+)\\.java$", file.getFileName().toString()).stream())
                        .forEach(name -> names.add(exported + "." + name));
            }
        }
        return names;
    }

    private static void describe(Class<?> type, Set<String> lines) {
        if (!Modifier.isPublic(type.getModifiers())) {
            return;
        }
        lines.add(type.getName());
        Stream.of(
                        supertypes(type),
                        Arrays.stream(type.getConstructors()).map(Executable::toGenericString),
                        Arrays.stream(type.getDeclaredMethods())
                                .filter(method -> Modifier.isPublic(method.getModifiers()) && !method.isSynthetic())
                                .map(Executable::toGenericString),
                        Arrays.stream(type.getFields()).map(Field::toGenericString))
                .flatMap(members -> members)
                // These are public only for our own modules, and name a type that is not exported.
                .filter(member -> API.containsAll(matches("(dev\\.stepnet[a-z.]*)\\.[A-Z]", member)))
                .map(member -> member.replaceAll("public |final |\\b([a-z][a-z0-9]*\\.)+(?=[A-Z])", ""))
                .forEach(member -> lines.add(type.getName() + ": " + member));
        Arrays.stream(type.getDeclaredClasses()).forEach(nested -> describe(nested, lines));
    }

    private static Stream<String> supertypes(Class<?> type) {
        return Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Arrays.stream(type.getGenericInterfaces()))
                .filter(parent -> !parent.equals(Object.class))
                .map(parent -> "extends " + parent.getTypeName());
    }
}
