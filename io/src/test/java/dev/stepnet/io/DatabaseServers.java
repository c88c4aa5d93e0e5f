package dev.stepnet.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Starts PostgreSQL and MariaDB on first use, and stops them when the tests end. Each lives in a temporary folder, and
 * listens only on a socket there.
 */
final class DatabaseServers {
    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    private static final int NOBODY = 65534;

    private static String[] postgresql;
    private static String[] mariadb;

    private DatabaseServers() {}

    /** The command that runs a script from standard input. */
    static synchronized String[] postgresqlClient() throws Exception {
        if (postgresql == null) {
            File[] versions = new File("/usr/lib/postgresql").listFiles();
            List<Path> debian = Arrays.stream(versions == null ? new File[0] : versions)
                    .map(version -> version.toPath().resolve("bin"))
                    .toList();
            Path server = Programs.find("postgres", debian).toRealPath();
            Path psql = Programs.find("psql", debian);
            Path folder = Files.createTempDirectory("postgresql");
            // PostgreSQL refuses to run as root.
            List<Object> user =
                    ROOT ? List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups") : List.of();
            if (ROOT) {
                Files.setAttribute(folder, "unix:uid", NOBODY);
            }
            String[] create = command(
                    user, server.resolveSibling("initdb"), "-D data -U test -A trust -E UTF8 --no-locale --no-sync");
            assertEquals(0, start(folder, create).waitFor(), log(folder));
            String[] client =
                    command(List.of(), psql, "-XqAt -v ON_ERROR_STOP=1 -U test -p 5432 -d postgres -h", folder);
            serve(folder, command(user, server, "-D data -F -p 5432 -c listen_addresses= -k", folder), client);
            postgresql = client;
        }
        return postgresql;
    }

    static synchronized String[] mariadbClient() throws Exception {
        if (mariadb == null) {
            Path server = Programs.find("mariadbd", List.of(Path.of("/usr/sbin")));
            Path program = Programs.find("mariadb", List.of());
            Path folder = Files.createTempDirectory("mariadb");
            Path socket = folder.resolve("socket");
            String options = "--no-defaults --skip-networking --skip-grant-tables --skip-innodb"
                    + " --default-storage-engine=MyISAM" + (ROOT ? " --user=root" : "");
            String[] client = command(
                    List.of(),
                    program,
                    "--no-defaults --batch --skip-column-names --default-character-set=utf8mb4 --protocol=socket --socket",
                    socket);
            serve(folder, command(List.of(), server, options, "--datadir", folder, "--socket", socket), client);
            mariadb = client;
        }
        return mariadb;
    }

    /** A string is split into words, and a path is one. */
    private static String[] command(List<Object> prefix, Object... parts) {
        List<String> words = new ArrayList<>();
        Stream.concat(prefix.stream(), Arrays.stream(parts))
                .forEach(part -> words.addAll(
                        part instanceof String text ? List.of(text.split(" ")) : List.of(part.toString())));
        return words.toArray(String[]::new);
    }

    /** Returns once the client can connect. */
    private static void serve(Path folder, String[] command, String[] client) throws Exception {
        Process server = start(folder, command);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server, folder)));
        for (int tries = 0; start(folder, client).waitFor() != 0; tries++) {
            assertTrue(server.isAlive() && tries < 1000, log(folder));
            Thread.sleep(100);
        }
    }

    private static Process start(Path folder, String[] command) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
                .start();
        process.getOutputStream().close();
        return process;
    }

    private static String log(Path folder) throws IOException {
        return Files.readString(folder.resolve("log"));
    }

    private static void stop(Process server, Path folder) {
        server.destroy();
        server.onExit().completeOnTimeout(server, 10, TimeUnit.SECONDS).join().destroyForcibly();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
