package dev.stepnet.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reads the command line, chooses the cases, and heads the report. */
@Command(
        name = "bench/run",
        sortOptions = false,
        description = "Runs stepnet beside its peers, and prints Markdown tables.")
public final class Main implements Callable<Integer> {
    private static final int PEER_CAP = 120;
    private static final int FAULTY = 1;
    private static final int BAD_INPUT = 2;

    @Parameters(index = "0", paramLabel = "TABLES_FOLDER", description = "The folder of CSV files.")
    Path folder = Path.of("");

    @Parameters(
            index = "1..*",
            paramLabel = "SUITE",
            description =
                    "neuron, sparse, columns, series, breaks, knots, sizes, losses, threads, scale, anytime or prize. By default, all but prize.")
    List<Suite> suites = List.of();

    @Option(names = "--only", paramLabel = "WORD", description = "Run the cases whose names contain this.")
    String only = "";

    @Option(names = "--no-peers", description = "Run stepnet alone.")
    boolean noPeers;

    @Option(names = "--parallel-peers", description = "Run a table's two peers side by side.")
    boolean parallelPeers;

    @Option(names = "--race", description = "Stop a peer once it is slower than the other's proof.")
    boolean race;

    @Option(
            names = "--cap",
            paramLabel = "SECONDS",
            description = "The most time for any solver. By default, 120 for a peer and the case's limit for stepnet.")
    @Nullable
    Double cap;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Print this help.")
    boolean help;

    private final Path home;
    private final CommandLine commandLine;

    /** The home folder holds the case lists and the peers' scripts. */
    private Main(Path home) {
        this.home = home;
        commandLine = new CommandLine(this).setCaseInsensitiveEnumValuesAllowed(true);
    }

    public static void main(String[] args) {
        System.exit(command(Path.of(System.getProperty("bench.home", "bench"))).execute(args));
    }

    static CommandLine command(Path home) {
        return new Main(home).commandLine.setExecutionExceptionHandler((error, line, parsed) -> {
            line.getErr().println("bench: " + (error instanceof IllegalArgumentException ? error.getMessage() : error));
            return BAD_INPUT;
        });
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (cap != null && !(cap >= 0.001 && cap <= 1e6)) {
            throw new IllegalArgumentException("--cap must be from 0.001 to 1000000 seconds");
        }
        Map<Suite, List<Case>> chosen = choose();
        Tables tables = new Tables(folder, Files.createTempDirectory("stepnet-bench"));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(tables.scratch())));
        chosen.values().forEach(cases -> cases.forEach(tables::require));

        Markdown report = new Markdown(commandLine.getOut());
        report.line("- Hardware: " + Machine.describe());
        Stepnet stepnet = new Stepnet(tables, cap == null ? Double.POSITIVE_INFINITY : cap);
        stepnet.recordClasses();
        report.line("- stepnet: revision " + System.getProperty("bench.revision", "unknown") + " on "
                + stepnet.describe() + "; all cores unless stated"
                + (cap == null ? "" : "; capped at " + Markdown.loss(cap) + " s"));
        List<Peer> wanted = noPeers
                ? List.of()
                : chosen.keySet().stream()
                        .flatMap(suite -> suite.peers().stream())
                        .toList();
        Peers peers =
                new Peers(wanted, home.resolve("peers"), tables, cap == null ? PEER_CAP : cap, parallelPeers, race);
        report.line("- Peers: " + peers.describe());

        Runner runner = new Runner(stepnet, peers, report);
        for (Map.Entry<Suite, List<Case>> suite : chosen.entrySet()) {
            runner.run(suite.getKey(), suite.getValue());
        }
        return stepnet.wasFaulty() ? FAULTY : 0;
    }

    private Map<Suite, List<Case>> choose() throws IOException {
        Map<Suite, List<Case>> chosen = new LinkedHashMap<>();
        for (Suite suite : suites.isEmpty() ? EnumSet.complementOf(EnumSet.of(Suite.PRIZE)) : suites) {
            List<Case> cases = Case.readAll(home.resolve("cases/" + suite.word() + ".txt")).stream()
                    .filter(problem -> problem.name().contains(only))
                    .toList();
            if (!cases.isEmpty()) {
                chosen.put(suite, cases);
            }
        }
        if (chosen.isEmpty()) {
            throw new IllegalArgumentException("no case's name contains '" + only + "'");
        }
        return chosen;
    }

    /** Also runs on Ctrl-C, which a peer deep in native code would ignore. */
    private static void cleanUp(Path scratch) {
        Child.shutDown();
        for (File file : Objects.requireNonNullElse(scratch.toFile().listFiles(), new File[0])) {
            file.delete();
        }
        scratch.toFile().delete();
    }
}
