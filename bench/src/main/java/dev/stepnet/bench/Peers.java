package dev.stepnet.bench;

import dev.stepnet.bench.Measurement.Figure;
import dev.stepnet.bench.Measurement.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** The peers that a run asks for, and whether they are installed. */
final class Peers {
    /** Seconds that even the losing peer gets, so that small tables still show both answers. */
    private static final double LEAST_IN_A_RACE = 5;

    private final Path scripts;
    private final Tables tables;
    private final double cap;
    private final boolean parallel;
    private final boolean race;
    private final Map<Peer, Optional<String>> versions = new EnumMap<>(Peer.class);

    Peers(Collection<Peer> wanted, Path scripts, Tables tables, double cap, boolean parallel, boolean race)
            throws InterruptedException {
        this.scripts = scripts;
        this.tables = tables;
        this.cap = cap;
        this.parallel = parallel;
        this.race = race;
        for (Peer peer : wanted) {
            versions.put(peer, Child.version(peer.command(scripts, List.of())));
        }
    }

    double cap() {
        return cap;
    }

    String describe() {
        if (versions.isEmpty()) {
            return "none run";
        }
        String names = versions.entrySet().stream()
                .map(peer -> peer.getKey().title() + " " + peer.getValue().orElse("absent"))
                .collect(Collectors.joining(", "));
        return names + "; one thread each, capped at " + Markdown.loss(cap) + " s; "
                + (parallel ? "a table's two peers ran side by side, never beside stepnet" : "one process at a time")
                + (race ? "; the slower peer was stopped once it had lost" : "");
    }

    /** Hands over the results in the order of the peers, and returns once none of them is running. */
    void measure(List<Peer> peers, Case problem, BiConsumer<Peer, Measurement> results)
            throws IOException, InterruptedException {
        List<Peer> wanted = peers.stream().filter(versions::containsKey).toList();
        if (wanted.isEmpty()) {
            return;
        }
        Path table = tables.forPeers(problem);
        DoubleAccumulator fastest = new DoubleAccumulator(Math::min, Double.POSITIVE_INFINITY);
        ExecutorService pool = Executors.newFixedThreadPool(parallel ? 2 : 1);
        try {
            List<Future<Measurement>> runs = wanted.stream()
                    .map(peer -> pool.submit(() -> measure(peer, problem, table, fastest)))
                    .toList();
            for (int i = 0; i < runs.size(); i++) {
                results.accept(wanted.get(i), runs.get(i).get());
            }
        } catch (ExecutionException e) {
            throw new IOException("cannot run the peers on " + problem.name() + ": " + e.getCause(), e);
        } finally {
            pool.shutdownNow();
        }
    }

    private Measurement measure(Peer peer, Case problem, Path table, DoubleAccumulator fastest)
            throws IOException, InterruptedException {
        if (!peer.suits(problem)) {
            return Measurement.of(Status.NOT_APPLICABLE);
        }
        if (versions.getOrDefault(peer, Optional.empty()).isEmpty()) {
            return Measurement.of(Status.ABSENT);
        }
        Measurement run = Child.measure(
                peer.command(scripts, peer.arguments(problem, table, cap)),
                () -> Math.min(cap + peer.grace(), Math.max(LEAST_IN_A_RACE, fastest.get())));
        if (race && run.status() == Status.PROVED) {
            fastest.accumulate(run.get(Figure.SECONDS));
        }
        boolean lost = run.status() == Status.CAPPED && run.get(Figure.SECONDS) < cap && fastest.get() < cap;
        return lost ? new Measurement(Status.STOPPED, run.figures(), "slower") : run;
    }
}
