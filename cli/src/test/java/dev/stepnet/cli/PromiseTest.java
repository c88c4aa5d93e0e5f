package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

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
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever {@code promised.txt} lists, users' programs may rely on for good. Lines are added to it, never removed. */
class PromiseTest {
    private static final Path PROMISED = Path.of("src/test/resources/promised.txt");
    private static final Path CURRENT = Path.of("target/promised.txt");

    @Test
    void thePublicClassesCommandsAndFlagsAreThosePromised() throws IOException, ClassNotFoundException {
        Set<String> current = new TreeSet<>();
        for (String module : List.of("core", "io")) {
            for (String name : exportedClasses(Path.of("..", module, "src/main/java"))) {
                describe(Class.forName(name), current);
            }
        }
        for (String command : ManualTest.commands()) {
            current.add("stepnet " + command);
            matches(
                            "(?m)^  (?:-\\w, |    )(--[a-z-]+)",
                            Run.of("", command + " --help").result())
                    .forEach(flag -> current.add("stepnet " + command + " " + flag));
        }
        Files.write(CURRENT, current);

        Set<String> promised = new TreeSet<>(Files.readAllLines(PROMISED));
        assertEquals(List.of(), without(promised, current), "these were promised, and must keep working");
        assertEquals(
                List.of(), without(current, promised), "to promise these too, copy " + CURRENT + " to " + PROMISED);
    }

    private static List<String> without(Set<String> lines, Set<String> others) {
        return lines.stream().filter(line -> !others.contains(line)).toList();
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
                        Arrays.stream(type.getConstructors()).map(Executable::toGenericString),
                        Arrays.stream(type.getDeclaredMethods())
                                .filter(method -> Modifier.isPublic(method.getModifiers()) && !method.isSynthetic())
                                .map(Executable::toGenericString),
                        Arrays.stream(type.getFields()).map(Field::toGenericString))
                .flatMap(members -> members)
                // This one is public only for the Spark module, and takes a type that is not exported.
                .filter(member -> !member.contains("dev.stepnet.search.Cluster"))
                .map(member -> member.replaceAll("public |final |\\b([a-z][a-z0-9]*\\.)+(?=[A-Z])", ""))
                .forEach(member -> lines.add(type.getName() + ": " + member));
        Arrays.stream(type.getDeclaredClasses()).forEach(nested -> describe(nested, lines));
    }
}
