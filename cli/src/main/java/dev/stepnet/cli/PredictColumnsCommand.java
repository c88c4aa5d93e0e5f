package dev.stepnet.cli;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.LogMean;
import dev.stepnet.io.model.LogOdds;
import dev.stepnet.io.model.SavedModel;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/**
 * What {@code predict --scores} adds to a table, in binary, for a {@link PythonSession}. Each row is a long for the
 * region, and then doubles for the prediction, the score and the probability, little-endian. A label is 0 or 1, and
 * NaN stands where there is no answer.
 */
@Command(name = "predict-columns", hidden = true)
final class PredictColumnsCommand implements Runnable {
    private static final int ROW_BYTES = Long.BYTES + 3 * Double.BYTES;
    private static final int MOST_REMEMBERED = 10_000;
    private static final Answer NONE = new Answer(-1, Double.NaN, Double.NaN, Double.NaN);

    private final Terminal terminal;
    private final Map<Long, Remembered> firstInRegion = new HashMap<>();

    @Parameters(index = "0")
    Path model = Path.of("-");

    @Parameters(index = "1")
    Path data = Path.of("-");

    @Mixin
    final FormatOptions tables;

    private record Answer(long region, double prediction, double score, double probability) {}

    private record Remembered(BigDecimal output, Answer answer) {}

    PredictColumnsCommand(Terminal terminal) {
        this.terminal = terminal;
        this.tables = new FormatOptions(terminal);
    }

    @Override
    public void run() {
        List<Optional<Answer>> answers = tables.predictions(data, SavedModel.read(terminal.source(model)))
                .all(this::answer);
        ByteBuffer rows = ByteBuffer.allocate(Math.multiplyExact(answers.size(), ROW_BYTES))
                .order(ByteOrder.LITTLE_ENDIAN);
        for (Optional<Answer> row : answers) {
            Answer answer = row.orElse(NONE);
            rows.putLong(answer.region())
                    .putDouble(answer.prediction())
                    .putDouble(answer.score())
                    .putDouble(answer.probability());
        }
        terminal.writeBytes(out -> out.write(rows.array()));
    }

    /** Under a constant law, all rows of a region share one answer. */
    private Answer answer(long region, BigDecimal output, SavedModel saved) {
        Remembered first = firstInRegion.get(region);
        if (first != null && first.output().compareTo(output) == 0) {
            return first.answer();
        }
        double score = Fractions.nearest(output);
        Answer answer = new Answer(
                region,
                saved.network().labels().isEmpty() ? value(output, score, saved) : output.signum() > 0 ? 1 : 0,
                score,
                saved.givesProbabilities() ? LogOdds.probability(output) : Double.NaN);
        if (first == null && firstInRegion.size() < MOST_REMEMBERED) {
            firstInRegion.put(region, new Remembered(output, answer));
        }
        return answer;
    }

    private static double value(BigDecimal output, double score, SavedModel saved) {
        return saved.givesLogMeans() ? LogMean.mean(output) : score;
    }
}
