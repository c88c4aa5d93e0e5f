package dev.stepnet.bench;

import dev.stepnet.bench.Measurement.Figure;
import dev.stepnet.bench.Measurement.Status;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Takes the measurements that each suite calls for, and reports them as they come. */
record Runner(Stepnet stepnet, Peers peers, Markdown report) {
    void run(Suite suite, List<Case> cases) throws IOException, InterruptedException {
        report.paragraph("### " + suite.title() + " (`" + suite.word() + "`)");
        switch (suite) {
            case NEURON, SPARSE -> {
                SpeedUps speedUps = besidePeers(suite, cases);
                speedUps.printTable(report);
                speedUps.printMeans(report);
            }
            case SERIES, BREAKS -> besidePeers(suite, cases).printTable(report);
            case KNOTS -> besidePeers(suite, cases);
            case SIZES, LOSSES -> onOneThread(cases);
            case THREADS -> onOneThreadAndTwo(cases);
            case COLUMNS, SCALE, ANYTIME, PRIZE -> alone(cases);
        }
    }

    private SpeedUps besidePeers(Suite suite, List<Case> cases) throws IOException, InterruptedException {
        Results results = new Results(report);
        SpeedUps speedUps = new SpeedUps(peers.cap());
        for (Case problem : cases) {
            Measurement cold = stepnet.cold(problem);
            results.add(problem, "stepnet", cold);
            double warm =
                    cold.status() == Status.PROVED && suite != Suite.KNOTS ? warmSeconds(problem, results) : Double.NaN;
            Verdict verdict = Verdict.of(problem).or(cold);
            Map<Peer, Measurement> rivals = new EnumMap<>(Peer.class);
            peers.measure(suite.peers(), problem, (peer, run) -> {
                results.add(problem, peer.title(), run, verdict, List.of());
                rivals.put(peer, run);
            });
            speedUps.add(problem, cold.ifProved(Figure.SECONDS), warm, rivals);
        }
        return speedUps;
    }

    /** The warm run gets a row of its own only if it goes wrong. */
    private double warmSeconds(Case problem, Results results) throws IOException, InterruptedException {
        Measurement warm = stepnet.warm(problem);
        if (warm.status() != Status.PROVED || Verdict.of(problem).fault(warm).isPresent()) {
            results.add(problem, "stepnet, warm JVM", warm);
            return Double.NaN;
        }
        return warm.get(Figure.SECONDS);
    }

    private void onOneThread(List<Case> cases) throws IOException, InterruptedException {
        Results results = new Results(report);
        for (Case problem : cases) {
            results.add(problem, "stepnet, 1 thread", stepnet.cold(problem, 1));
        }
    }

    private void onOneThreadAndTwo(List<Case> cases) throws IOException, InterruptedException {
        Results results = new Results(report, "Speed-up");
        for (Case problem : cases) {
            Measurement one = stepnet.cold(problem, 1);
            results.add(problem, "stepnet, 1 thread", one, "");
            Measurement two = stepnet.cold(problem, 2);
            double ratio = one.ifProved(Figure.SECONDS) / two.ifProved(Figure.SECONDS);
            results.add(problem, "stepnet, 2 threads", two, Markdown.brief(ratio));
        }
    }

    private void alone(List<Case> cases) throws IOException, InterruptedException {
        Results results = new Results(report, "Layers", "Heap", "Best known");
        for (Case problem : cases) {
            results.add(
                    problem,
                    "stepnet",
                    stepnet.cold(problem),
                    problem.text("layers").orElse("1"),
                    problem.text("heap").orElse("default"),
                    Markdown.loss(Verdict.of(problem).ceiling()));
        }
    }
}
