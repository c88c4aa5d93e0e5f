package dev.stepnet.io.model;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.file.WholeFile;
import dev.stepnet.io.text.Dates;
import dev.stepnet.io.text.Json;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a model file holds: a network, how its inputs are coded and, if it was trained, how. */
public record SavedModel(
        Network network, Codings codings, @Nullable TrainingRecord training) {
    private static final String FORMAT = "stepnet-model";
    private static final int VERSION = 2;
    private static final int MAX_MEBIBYTES = 64;

    /** Keeps only the codings that the network reads. */
    public SavedModel {
        codings = codings.usedBy(network.inputs());
    }

    public SavedModel(Network network, @Nullable TrainingRecord training) {
        this(network, Codings.NONE, training);
    }

    /** The columns that a table needs for this model. */
    public List<String> columns() {
        return codings.columns(network.inputs());
    }

    /** The columns behind the inputs that these functions read, in the order of the inputs. */
    public List<String> columnsReadBy(Stream<Affine> functions) {
        return codings.columns(functions
                .flatMap(function -> function.weights().keySet().stream())
                .sorted()
                .map(network.inputs()::get)
                .toList());
    }

    /** The values of an input in training, if it has a slope and the model records them. */
    public Optional<TrainingRecord.Range> range(String input) {
        return Optional.ofNullable(training)
                .map(record -> record.data().ranges().get(input));
    }

    /** The value from which a slope counts an input. A date counts from its first day in training, not from 1970. */
    public BigDecimal origin(String input) {
        TrainingRecord.Range range = range(input).orElse(null);
        TimeScale scale = codings.time(input).orElse(null);
        if (range == null || scale == null || !Dates.isInCalendar(scale.seconds(range.least()))) {
            return BigDecimal.ZERO;
        }
        return scale.ofSeconds(TimeScale.DAYS.seconds(TimeScale.DAYS.ofSeconds(scale.seconds(range.least()))));
    }

    /** Whether the output is the log-odds of the second label. */
    public boolean givesProbabilities() {
        return !network.labels().isEmpty()
                && training != null
                && training.options().lossFunction().givesLogOdds();
    }

    /** Whether the output is the logarithm of the prediction, which is a mean count. */
    public boolean givesLogMeans() {
        return network.labels().isEmpty()
                && training != null
                && training.options().lossFunction().givesLogMean();
    }

    public static SavedModel read(Source source) {
        byte[] bytes = WholeFile.read(source, MAX_MEBIBYTES, "a model file");
        int version;
        try {
            JsonCursor root = new JsonCursor("", Json.parse(bytes));
            if (!root.get("format").string().equals(FORMAT)) {
                throw root.get("format").mustBe("'" + FORMAT + "'");
            }
            version = root.get("version").integer(1);
            if (version <= VERSION) {
                Network network = NetworkJson.read(root);
                return new SavedModel(
                        network,
                        CodingsJson.read(root, network.inputs()),
                        root.find("training")
                                .map(node -> TrainingJson.read(node, network))
                                .orElse(null));
            }
        } catch (BadInputException e) {
            boolean isSource =
                    source.name().endsWith(".pieces") || source.name().endsWith(".onnx");
            String cause = isSource ? "compile it first, with 'stepnet compile'" : e.getMessage();
            throw new BadInputException(source.name() + " is not a usable model file: " + cause, e);
        }
        throw new BadInputException(source.name() + " is a model file of version " + version
                + ", and this stepnet reads up to version " + VERSION + "; use a newer stepnet");
    }

    /**
     * The oldest version whose readers take this model rightly. Those of version 1 skip the keys that they do not know.
     * They would give no answer for a missing value, and call a model optimal in a wider class or for another objective.
     * They know no Poisson loss, and would call such a file damaged.
     */
    private int version() {
        boolean hasNewerOptions = training != null
                && (!training.options().others().isEmpty()
                        || training.options().preparation().balances()
                        || training.options().preparation().counts() != null);
        return codings.hasFills() || hasNewerOptions || givesLogMeans() ? 2 : 1;
    }

    /** The bytes of the file. One too large to be read back is refused. */
    public byte[] toJson() {
        Map<String, Object> root = new LinkedHashMap<>();
        root.put("format", FORMAT);
        root.put("version", version());
        root.putAll(NetworkJson.write(network));
        root.putAll(CodingsJson.write(codings, network.inputs()));
        if (training != null) {
            root.put("training", TrainingJson.write(training, network));
        }
        byte[] bytes = Json.indented(root).getBytes(StandardCharsets.UTF_8);
        if (bytes.length > MAX_MEBIBYTES << 20) {
            throw new BadInputException("the model file would be " + ((bytes.length >> 20) + 1)
                    + " MiB, above the limit of " + MAX_MEBIBYTES + " MiB for a model file");
        }
        return bytes;
    }
}
