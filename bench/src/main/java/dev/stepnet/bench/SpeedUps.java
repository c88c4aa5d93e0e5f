package dev.stepnet.bench;

import dev.stepnet.bench.Measurement.Figure;
import dev.stepnet.bench.Measurement.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** stepnet's search times against those of the faster peer on each table. */
final class SpeedUps {
    private record Rival(Peer peer, boolean capped, double seconds) {}

    private record Race(Case problem, double cold, double warm, Optional<Rival> rival) {
        double peer() {
            return rival.map(Rival::seconds).orElse(Double.NaN);
        }

        boolean capped() {
            return rival.map(Rival::capped).orElse(false);
        }
    }

    private final double cap;
    private final List<Race> races = new ArrayList<>();

    SpeedUps(double cap) {
        this.cap = cap;
    }

    /** stepnet's times are NaN where it has no proof. A peer's time counts even if its answer is wrong. */
    void add(Case problem, double cold, double warm, Map<Peer, Measurement> peers) {
        Optional<Rival> faster = peers.entrySet().stream()
                .map(entry -> rival(entry.getKey(), entry.getValue()))
                .filter(rival -> !Double.isNaN(rival.seconds()))
                .min(Comparator.comparingDouble(Rival::seconds));
        races.add(new Race(problem, cold, warm, faster));
    }

    private Rival rival(Peer peer, Measurement run) {
        boolean capped = run.status() == Status.CAPPED;
        return new Rival(peer, capped, capped ? cap : run.ifProved(Figure.SECONDS));
    }

    void printTable(Markdown report) {
        report.table(
                2, List.of("Case", "Faster peer", "Peer s", "stepnet s", "Speed-up", "Warm JVM s", "Warm speed-up"));
        for (Race race : races) {
            report.row(List.of(
                    race.problem().name(),
                    race.capped()
                            ? "none finished"
                            : race.rival().map(rival -> rival.peer().title()).orElse("none"),
                    Markdown.brief(race.peer()),
                    Markdown.brief(race.cold()),
                    ratio(race.peer() / race.cold(), race.capped()),
                    Markdown.brief(race.warm()),
                    ratio(race.peer() / race.warm(), race.capped())));
        }
    }

    void printMeans(Markdown report) {
        report.paragraph("Geometric mean of the speed-ups, a capped peer counting as its cap: " + mean(Race::cold)
                + ". In a warm JVM: " + mean(Race::warm) + ".");
    }

    private String mean(ToDoubleFunction<Race> seconds) {
        double logarithm = races.stream()
                .mapToDouble(race -> Math.log(race.peer() / seconds.applyAsDouble(race)))
                .average()
                .orElse(Double.NaN);
        // Leaving out the tables that stepnet did not finish would flatter it.
        return Double.isNaN(logarithm)
                ? "not known"
                : Markdown.brief(Math.exp(logarithm)) + " over " + races.size()
                        + (races.size() == 1 ? " table" : " tables");
    }

    private static String ratio(double value, boolean atLeast) {
        return (atLeast && !Double.isNaN(value) ? "> " : "") + Markdown.brief(value);
    }
}
