package dev.stepnet.cli;

import dev.stepnet.Analysis;
import dev.stepnet.Analyzer;
import dev.stepnet.StopReason;
import dev.stepnet.UnfinishedException;
import dev.stepnet.Wall;
import dev.stepnet.io.model.FitRecorder;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.prose.AnalysisText;
import dev.stepnet.io.text.Json;
import dev.stepnet.network.Network;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "analyze",
        description = {
            "Find a model's walls and regions, and the least width and depth that could compute it.",
            "Unless --time-limit is given, the regions are counted for " + AnalyzeCommand.REGION_SECONDS + " s at most."
        },
        footer = {"  stepnet analyze model.json", "  stepnet analyze forest.json --time-limit 10m"})
final class AnalyzeCommand implements Runnable {
    static final int REGION_SECONDS = 5;

    private final Terminal terminal;
    private final Interrupts interrupts;

    @Parameters(paramLabel = "MODEL", description = "A model file, or - for standard input.")
    Path file = Path.of("-");

    @Mixin
    final CellOptions limits = new CellOptions();

    @Mixin
    final OutputOptions output;

    AnalyzeCommand(Terminal terminal, Interrupts interrupts) {
        this.terminal = terminal;
        this.interrupts = interrupts;
        this.output = new OutputOptions(terminal);
    }

    @Override
    public void run() {
        interrupts.ifAbandoned("interrupted while reading the model; nothing was analysed");
        Budget budget = limits.budget();
        SavedModel model = SavedModel.read(terminal.source(file));
        if (model.givesLogMeans()) {
            terminal.notice("This describes the output of a Poisson model, which is its log-mean.");
        }
        Analyzer.Builder analyzer = limits.analyzer(budget, terminal, interrupts);
        if (limits.timeLimit == null) {
            analyzer.regionTimeLimit(Duration.ofSeconds(REGION_SECONDS));
        }
        Analysis analysis;
        try {
            analysis = analyzer.build().analyze(model.network());
        } catch (UnfinishedException e) {
            throw CellOptions.refusal(e, "the analysis is unfinished");
        }
        terminal.print(output.json ? json(analysis, model.network(), budget) : AnalysisText.of(analysis, model));
        analysis.stoppedBy().ifPresent(reason -> terminal.notice("The regions were not counted. " + advice(reason)));
    }

    private String advice(StopReason reason) {
        return reason == StopReason.TIME_LIMIT && limits.timeLimit == null
                ? "To count for more than " + REGION_SECONDS + " s, give a --time-limit (10m, or none)."
                : CellOptions.advice(reason);
    }

    private static String json(Analysis analysis, Network network, Budget budget) {
        List<String> inputs = network.inputs();
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("status", analysis.stoppedBy().isEmpty() ? "exact" : "stopped");
        analysis.stoppedBy().ifPresent(reason -> json.put("stopped_by", FitRecorder.key(reason)));
        json.put("function", network.labels().isEmpty() ? "output" : "label");
        json.put("widths", network.layers().stream().map(List::size).toList());
        json.put(
                "walls",
                analysis.walls().stream().map(wall -> wall(wall, inputs)).toList());
        analysis.breakOffWalls().ifPresent(point -> json.put("break_off_walls", ExactJson.point(inputs, point)));
        json.put("regions", analysis.regions().<Object>map(count -> count).orElse(Json.NULL));
        json.put("least_width", analysis.leastWidth());
        json.put("width_for_regions", Json.NULL);
        analysis.widthForRegions().ifPresent(width -> json.put("width_for_regions", width));
        json.put(
                "one_layer",
                analysis.depthReason()
                        .oneLayerSuffices()
                        .<Object>map(known -> known)
                        .orElse(Json.NULL));
        json.put("depth_reason", analysis.depthReason().name().toLowerCase(Locale.ROOT));
        analysis.unevenWall().ifPresent(wall -> json.put("uneven_wall", ExactJson.hyperplane(inputs, wall)));
        json.put(
                "depth_witnesses",
                analysis.depthWitnesses().stream()
                        .map(point -> ExactJson.point(inputs, point))
                        .toList());
        json.put("seconds", budget.seconds());
        return Json.indented(json);
    }

    private static Object wall(Wall wall, List<String> inputs) {
        Map<String, Object> json = ExactJson.hyperplane(inputs, wall.hyperplane());
        json.put("neurons", wall.neurons());
        return new Json.OneLine(json);
    }
}
