package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds core, io, report and cli to {@code docs/architecture.md}, whose tables are the one list of packages. */
class PackagesTest {
    private static final String ROOT = "dev.stepnet";

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(ROOT);

    /** The first cells of the tables headed "Packages", in reading order. */
    private static List<String> documented() throws IOException {
        return Pattern.compile("(?m)^\\| Packages \\|.*\\R(?:\\|.*\\R)+")
                .matcher(Files.readString(Path.of("../docs/architecture.md")))
                .results()
                .flatMap(table -> table.group().lines())
                .flatMap(row -> Pattern.compile("`(.*?)`")
                        .matcher(row.split("\\|", -1)[1])
                        .results())
                .map(name -> name.group(1).equals(ROOT) ? ROOT : ROOT + "." + name.group(1))
                .toList();
    }

    private static List<Path> sources(String module) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main/java/dev"))) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    @Test
    void theManualListsEveryPackageOnce() throws IOException {
        assertEquals(
                CLASSES.stream()
                        .map(JavaClass::getPackageName)
                        .distinct()
                        .sorted()
                        .toList(),
                documented().stream().sorted().toList());
    }

    @Test
    void aPackageUsesOnlyThoseListedBeforeIt() throws IOException {
        List<String> order = documented();
        assertEquals(
                List.of(),
                CLASSES.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> order.indexOf(use.getTargetClass()
                                        .getBaseComponentType()
                                        .getPackageName())
                                > order.indexOf(use.getOriginClass().getPackageName()))
                        .map(use -> use.getOriginClass().getName() + " uses "
                                + use.getTargetClass().getName())
                        .distinct()
                        .toList());
    }

    @Test
    void noTwoClassesShareAName() {
        Map<String, List<String>> byName = CLASSES.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(
                        JavaClass::getSimpleName, Collectors.mapping(JavaClass::getName, Collectors.toList())));
        assertEquals(
                List.of(),
                byName.values().stream().filter(names -> names.size() > 1).toList());
    }

    /** A package-info without annotations leaves no class file, so this looks at the sources. */
    @ParameterizedTest
    @ValueSource(strings = {"core", "io", "report", "cli"})
    void everyPackageDescribesItself(String module) throws IOException {
        assertEquals(
                List.of(),
                sources(module).stream()
                        .map(file -> file.resolveSibling("package-info.java"))
                        .filter(Files::notExists)
                        .distinct()
                        .toList());
    }

    /** The library's messages name options through OptionName. Results may quote a command, and SQL has its own dashes. */
    @ParameterizedTest
    @ValueSource(strings = {"core", "io"})
    void theLibrarysMessagesNameNoFlag(String module) throws IOException {
        Pattern flag = Pattern.compile("\"[^\"\\n]*--[a-z]{2}");
        List<Path> naming = new ArrayList<>();
        for (Path file : sources(module)) {
            if (!file.getParent().endsWith("prose")
                    && !file.getParent().endsWith("export")
                    && flag.matcher(Files.readString(file)).find()) {
                naming.add(file);
            }
        }
        assertEquals(List.of(), naming);
    }
}
