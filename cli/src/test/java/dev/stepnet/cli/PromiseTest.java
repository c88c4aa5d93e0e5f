package dev.stepnet.cli;

import java.io.IOException;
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

    @Test
    void thePublicClassesCommandsAndFlagsAreThosePromised() throws IOException, ClassNotFoundException {
        SortedSet<String> current = new TreeSet<>();
        for (String module : List.of("core", "io")) {
            for (String name : exportedClasses(Path.of("..", module, "src/main/java"))) {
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

    private static List<String> exportedClasses(Path sources) throws IOException {
        List<String> names = new ArrayList<>();
        for (String exported : matches("exports ([a-z.]+);", Files.readString(sources.resolve("module-info.java")))) {
            try (Stream<Path> files = Files.list(sources.resolve(exported.replace('.', '/')))) {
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
                // This one is public only for the Spark module, and takes a type that is not exported.
                .filter(member -> !member.contains("dev.stepnet.method.Cluster"))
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
