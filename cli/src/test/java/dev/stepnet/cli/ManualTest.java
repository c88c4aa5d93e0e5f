package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual, the help and the shell's completion stay true. */
class ManualTest {
    private static final String PROMPT = "    $ ./stepnet ";
    private static final Pattern OUTPUT_FILE = Pattern.compile("[a-z0-9-]+\\.[a-z]+");

    @TempDir
    Path folder;

    static List<String> commands() {
        String help = Run.of("", "--help").result();
        return Pattern.compile("(?m)^  ([a-z]+)  +[A-Z]")
                .matcher(help)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    /** Runs each command behind a prompt, and looks for the indented lines below it in what it prints. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "docs/tutorial.md",
                "docs/commands.md",
                "docs/select.md",
                "docs/scorecards.md",
                "docs/ridge.md",
                "docs/poisson.md",
                "docs/continuous.md",
                "docs/inference.md",
                "docs/many-breaks.md",
                "README.md"
            })
    void commandsPrintWhatThePageShows(String page) throws IOException {
        List<String> printed = null;
        int commands = 0;
        for (String line : Files.readString(Path.of("..", page))
                .replaceAll(" \\\\\n +", " ")
                .lines()
                .toList()) {
            if (line.startsWith(PROMPT)) {
                Run run = run(line.substring(PROMPT.length()).split(" +", -1));
                printed = (run.err() + run.result())
                        .replace(folder + "/", "")
                        .lines()
                        .toList();
                commands++;
            } else if (!line.isEmpty() && !line.startsWith("    ")) {
                printed = null;
            } else if (printed != null && !line.isEmpty() && !line.strip().equals("...")) {
                assertTrue(printed.contains(line.substring(4)), line + "\nis not in\n" + String.join("\n", printed));
            }
        }
        assertTrue(commands > 0);
    }

    @Test
    void theReadmesJavaCompiles() throws IOException {
        String example = Files.readString(Path.of("../README.md"))
                .split("```java", -1)[1]
                .split("```", -1)[0];
        Path source = Files.writeString(folder.resolve("Example.java"), """
                import dev.stepnet.*; import dev.stepnet.data.*; import dev.stepnet.io.*;
                import java.nio.file.*; import java.time.*;
                class Example { void run() { %s } }
                """.formatted(example));
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()));
    }

    /** Runs the page's Java, and holds its files to those that the commands write. */
    @Test
    void theLibraryPageDoesWhatTheCommandsDo() throws IOException, ReflectiveOperationException {
        String example = Pattern.compile("(?s)```java(.*?)```")
                .matcher(Files.readString(Path.of("../docs/library.md")))
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining())
                .replace("Path.of(\"examples/", "Path.of(\"../examples/")
                .replaceAll("Path.of\\((\"[a-z]+\\.[a-z]+\")\\)", "folder.resolve($1)")
                .replace("System.out.", "printed.");
        Path source = Files.writeString(folder.resolve("Library.java"), """
                import dev.stepnet.*; import dev.stepnet.io.*; import dev.stepnet.report.*;
                import java.io.*; import java.nio.file.*; import java.util.*;
                public class Library { public static void run(Path folder, PrintWriter printed) { %s } }
                """.formatted(example));
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()));
        StringWriter printed = new StringWriter();
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            loader.loadClass("Library")
                    .getMethod("run", Path.class, PrintWriter.class)
                    .invoke(null, folder, new PrintWriter(printed));
        }

        Map.of(
                        "penguins.json",
                                "fit examples/penguins.csv --target body_mass_g --inputs species,flipper_length_mm",
                        "nile.json", "fit examples/nile.csv --target flow --bootstrap 99",
                        "penguins.py", "export penguins.json --to python",
                        "penguins.html", "report penguins.json examples/penguins.csv")
                .forEach((file, command) -> assertEquals(
                        run((command + " --out -").split(" ", -1)).result(), read(folder.resolve(file)), file));
        assertTrue(printed.toString()
                .startsWith(run(new String[] {"show", "penguins.json"}).result()));
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Run run(String[] words) {
        Object[] arguments = Arrays.stream(words)
                .skip(1)
                .map(word -> word.startsWith("examples/")
                        ? "../" + word
                        : OUTPUT_FILE.matcher(word).matches()
                                ? folder.resolve(word).toString()
                                : word)
                .toArray();
        return Run.of("", words[0], arguments);
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandsHelpHasAnExample(String command) {
        String help = Run.of("", command + " --help").result();
        assertTrue(help.substring(help.indexOf("Examples:")).contains("stepnet " + command), help);
        assertFalse(help.contains("%%"));
    }

    @Test
    void helpIsAlsoAWord() {
        assertEquals(Run.of("", "--help"), Run.of("", "help"));
        assertEquals(Run.of("", "fit --help"), Run.of("", "help fit"));
    }

    @Test
    void slipsOfUsageAreNamed() {
        Run.of("", "fitt").refuses("there is no command 'fitt'. Did you mean fit?");
        Run.of("", "count - --inputs a, b").refuses("'b' is one argument too many; join a list with commas");
        Run.of("", "fit - --target y --layers 1 --layers 2").refuses("--layers is given twice");
    }

    @Test
    void bashCompletesCommandsOptionsAndLosses() throws IOException, InterruptedException {
        assumeTrue(Files.isExecutable(Path.of("/bin/bash")), "there is no bash");
        Files.writeString(
                folder.resolve("completion.sh"), Run.of("", "completion").result());
        String script = """
                source completion.sh
                offer() {
                    COMP_WORDS=(stepnet "$@"); COMP_CWORD=$#; COMP_LINE="stepnet $*"; COMP_POINT=${#COMP_LINE}
                    _complete_stepnet 2>/dev/null; echo "${COMPREPLY[*]}"
                }
                offer sel; offer fit --boot; offer fit --loss zer
                """;
        assertEquals(
                "select\n--bootstrap\nzero-one\n",
                Child.start(folder, Map.of(), "/bin/bash").feed(script).result());
    }
}
