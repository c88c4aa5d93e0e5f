package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** The lists of what users' programs may rely on for good. Lines are added to them, never removed. */
final class Promises {
    private Promises() {}

    static void assertKept(String list, SortedSet<String> current) throws IOException {
        Path kept = Path.of("src/test/resources", list);
        Path found = Files.write(Path.of("target", list), current);
        Set<String> promised = new TreeSet<>(Files.readAllLines(kept));
        assertEquals(List.of(), without(promised, current), "these were promised, and must keep working");
        assertEquals(List.of(), without(current, promised), "to promise these too, copy " + found + " to " + kept);
    }

    private static List<String> without(Set<String> lines, Set<String> others) {
        return lines.stream().filter(line -> !others.contains(line)).toList();
    }
}
