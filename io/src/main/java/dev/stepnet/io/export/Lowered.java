package dev.stepnet.io.export;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A model in doubles: the one computation that every export spells out.
 *
 * <p>A row with an input that is not within its {@link #limit} has no prediction. Otherwise the {@link #layers} are
 * evaluated in turn, and the output is the sum of the {@link #parts}. A classifier predicts its second label if that is
 * above {@link #tolerance} times the same sum with every number and input taken without its sign.
 *
 * <p>In a model with fills, an input that is not within its limit takes its {@link Fill} instead.
 */
public final class Lowered {
    private final SavedModel model;
    private final Accuracy accuracy = new Accuracy();
    private final List<List<Neuron>> layers = new ArrayList<>();
    private final List<Part> parts;
    private final double tolerance;
    private final double[] limits;
    private final List<Part> scoreParts;
    private final List<String> arguments;

    /**
     * How an input is made from the {@link #arguments}.
     *
     * @param value the input where that argument is missing
     * @param isIndicator whether it is otherwise 0, rather than the argument
     */
    record Fill(int argument, double value, boolean isIndicator) {}

    /** Throws {@link dev.stepnet.data.BadInputException} for numbers that are out of the range of doubles. */
    public Lowered(SavedModel model) {
        this(model, false);
    }

    /** With {@code scores}, an export gives the score too, and the probability if the model has one. */
    public Lowered(SavedModel model, boolean scores) {
        this.model = model;
        Network network = model.network();
        network.layers().forEach(this::addLayer);
        OutputLowering laws = OutputLowering.of(network);
        if (!isClassifier()) {
            parts = laws.partsOfValue(model);
            tolerance = 0;
        } else if (layers.isEmpty() || laws.slopes().isEmpty()) {
            // The sign of such an output is one more neuron, which can often be kept exactly.
            addLayer(List.of(layers.isEmpty() ? network.base() : laws.intercept()));
            parts = List.of(new Part(new DoubleAffine(List.of(new DoubleAffine.Term(0, 1)), 0), 1, Part.ONE));
            tolerance = 0;
        } else {
            List<BigFraction> numbers = laws.numbers();
            parts = laws.partsOfSign();
            tolerance = accuracy.tolerance(network.terms().size() + parts.size(), numbers, Numerics.size(numbers));
        }
        scoreParts = !scores ? List.of() : isClassifier() ? laws.partsOfValue(model) : parts;
        arguments = inputs().stream().map(this::argument).distinct().toList();
        limits = limits();
    }

    private String argument(String input) {
        return codings().missingIndicator(input).orElse(input);
    }

    private void addLayer(List<Affine> layer) {
        NeuronLowering walls = new NeuronLowering(accuracy);
        layers.add(layer.stream()
                .map(layers.isEmpty() ? walls::overInputs : walls::overNeurons)
                .toList());
    }

    /** An overflow would end in a wrong decision or a SQL error, so the inputs that could cause one are shut out. */
    private double[] limits() {
        double[] weights = new double[inputs().size()];
        for (Neuron neuron : layers.isEmpty() ? List.<Neuron>of() : layers.get(0)) {
            if (neuron.tolerance() > 0) {
                raise(weights, neuron.sum(), 1);
            }
        }
        Stream.concat(parts.stream(), scoreParts.stream())
                .forEach(
                        part -> raise(weights, part.factor(), part.coefficient().size() / part.divisor()));
        // An indicator of missing values must agree with its column on which those are.
        return IntStream.range(0, weights.length)
                .map(i -> codings()
                        .missingIndicator(inputs().get(i))
                        .map(inputs()::indexOf)
                        .orElse(i))
                .mapToDouble(own -> limitUnder(own < 0 ? 0 : weights[own]))
                .toArray();
    }

    private static void raise(double[] weights, DoubleAffine sum, double scale) {
        sum.terms()
                .forEach(term ->
                        weights[term.index()] = Math.max(weights[term.index()], Math.abs(term.weight()) * scale));
    }

    private static double limitUnder(double weight) {
        if (weight == 0) {
            return NeuronLowering.MAX_INPUT;
        }
        int exponent = Numerics.MAX_EXPONENT - 1 - Numerics.exponent(BigFraction.from(weight));
        return Math.min(NeuronLowering.MAX_INPUT, Double.parseDouble("1e" + exponent));
    }

    public Accuracy accuracy() {
        return accuracy;
    }

    List<String> inputs() {
        return model.network().inputs();
    }

    /** What C and ONNX take: the inputs, less the indicators of missing values, which an export works out itself. */
    public List<String> arguments() {
        return arguments;
    }

    /** One for each input, or none. */
    List<Fill> fills() {
        return inputs().stream()
                .flatMap(input -> codings().whenMissing(input).stream()
                        .map(value -> new Fill(
                                arguments.indexOf(argument(input)),
                                Numerics.round(Fractions.of(value)),
                                codings().missingIndicator(input).isPresent())))
                .toList();
    }

    /** The names of what an export gives. */
    public List<String> results() {
        return List.of("prediction", "score", "probability").subList(0, hasProbability() ? 3 : hasScore() ? 2 : 1);
    }

    boolean hasScore() {
        return !scoreParts.isEmpty();
    }

    boolean hasProbability() {
        return hasScore() && model.givesProbabilities();
    }

    /** Whether the prediction is exp of the output, as {@link dev.stepnet.io.model.LogMean} takes it. */
    boolean predictsMean() {
        return model.givesLogMeans();
    }

    /** Parts whose sum is the network's output. They read the layer {@link #scoreDepth}. */
    List<Part> scoreParts() {
        return scoreParts;
    }

    /** How many of the {@link #layers} are the network's own. A classifier's decision may be one more. */
    int scoreDepth() {
        return model.network().layers().size();
    }

    List<String> labels() {
        return model.network().labels();
    }

    boolean isClassifier() {
        return !labels().isEmpty();
    }

    Codings codings() {
        return model.codings();
    }

    double limit(int input) {
        return limits[input];
    }

    List<List<Neuron>> layers() {
        return layers;
    }

    List<Part> parts() {
        return parts;
    }

    double tolerance() {
        return tolerance;
    }

    /** Where a layer starts in one list of the inputs and then all neurons. The inputs are layer 0. */
    int[] starts() {
        int[] starts = new int[layers.size() + 2];
        starts[1] = inputs().size();
        for (int k = 0; k < layers.size(); k++) {
            starts[k + 2] = starts[k + 1] + layers.get(k).size();
        }
        return starts;
    }
}
