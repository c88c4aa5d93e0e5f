package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The launcher, in a fresh copy of the sources with a space in its path, called through a link from elsewhere. */
@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
    private static final Path ROOT = Path.of("..");

    @TempDir
    Path folder;

    private Path checkout;
    private Path link;

    @BeforeEach
    void copySources() throws IOException {
        checkout = folder.resolve("my checkout");
        try (Stream<Path> files =
                Files.find(ROOT, 20, (file, kind) -> isSource(ROOT.relativize(file)) && kind.isRegularFile())) {
            for (Path file : files.toList()) {
                Path copy = checkout.resolve(ROOT.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
        link = Files.createSymbolicLink(folder.resolve("link"), Path.of("my checkout/stepnet"));
    }

    private static boolean isSource(Path file) {
        return file.toString().matches("stepnet|(\\w+/)?pom\\.xml|\\.mvn/.*|\\w+/src/main/.*");
    }

    private Run version(Map<String, String> environment) throws Exception {
        return Child.start(folder, environment, link, "--version").finish();
    }

    @Test
    void buildsOnceAndAgainAfterADeletion() throws Exception {
        Path extra = Files.writeString(checkout.resolve("cli/src/main/resources/extra.txt"), "");
        Child other = Child.start(folder, Map.of(), link, "--version");
        Run fit = Child.start(folder, Map.of(), link, "fit", "-", "--target", "the y", "--json")
                .feed("x,the y\n1,0\n2,1\n");
        Run version = other.finish();
        assertEquals("0", fit.json("objective"));
        assertTrue(version.result().matches("stepnet \\d[\\w.-]+\n"), version.out());
        assertTrue(fit.err().contains("building") ^ version.err().contains("building"), "one build serves both");
        assertTrue(Files.exists(checkout.resolve("cli/target/stepnet.jar")));

        Run again = version(Map.of("STEPNET_JAVA_OPTS", "-XX:+UseSerialGC -Xmx64m"));
        assertEquals(version.out(), again.result());
        assertFalse(again.err().contains("building"), again.err());

        Files.delete(extra);
        Run rebuilt = version(Map.of());
        assertEquals(version.out(), rebuilt.result());
        rebuilt.notes("building");
    }

    @Test
    void saysWhenJavaIsMissingOrOld() throws Exception {
        Map<String, String> home = Map.of("JAVA_HOME", folder.toString());
        version(home).notes("has no bin/java");
        Path java = Files.createDirectories(folder.resolve("bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"11.0.2\" 2019-01-15' >&2\n");
        assertTrue(java.toFile().setExecutable(true));
        Run run = version(home);
        run.notes("is not Java 17 or newer");
        assertEquals(70, run.status());
    }
}
