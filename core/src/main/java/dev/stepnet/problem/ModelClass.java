package dev.stepnet.problem;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The class of networks that a fit searches, and the objective that ranks them. It is immutable. Selection, the
 * bootstrap, checkpoints, clusters and model files all take their options from this one value.
 */
public final class ModelClass {
    public static final Option<List<String>> INPUTS = Option.columns("inputs");

    /** Upper limits on the hidden layers' widths. There are none where the one layer's width is free. */
    public static final Option<List<Integer>> LAYERS = Option.wholeNumbers("layers", List.of(1));

    public static final Option<List<String>> REGRESSORS = Option.columns("regressors");
    public static final Option<Boolean> NO_BASE = Option.single("no_base", false, Boolean::valueOf);
    public static final Option<Loss> LOSS = Option.spelt("loss", Loss.squared(), Loss::parse);
    public static final Option<Integer> MIN_ROWS = Option.single("min_rows", 1, Integer::valueOf);
    public static final Option<BigDecimal> PENALTY = Option.single("penalty", BigDecimal.ZERO, BigDecimal::new);

    /** The most inputs that a first-layer neuron reads, or 0 for no limit. */
    public static final Option<Integer> MAX_INPUTS = Option.single("max_inputs", 0, Integer::valueOf);

    /** Columns with one slope in all regions. The base alone reads them. */
    public static final Option<List<String>> COMMON = Option.columns("common");

    /** The price of the squared terms and slopes. What that comes to depends on the table's means and variances. */
    public static final Option<BigDecimal> RIDGE = Option.single("ridge", BigDecimal.ZERO, BigDecimal::new);

    /** Whether the pieces along the one input must meet: each term is then 0 on its neuron's wall. */
    public static final Option<Boolean> CONTINUOUS = Option.single("continuous", false, Boolean::valueOf);

    /** The price of each neuron on the one input, whose number is then free. */
    public static final Option<BigDecimal> BREAK_COST = Option.single("break_cost", BigDecimal.ZERO, BigDecimal::new);

    /** Every option. A method refuses a class that uses one it does not know, so adding one here is safe. */
    public static final List<Option<?>> OPTIONS = List.of(
            INPUTS,
            LAYERS,
            REGRESSORS,
            NO_BASE,
            LOSS,
            MIN_ROWS,
            PENALTY,
            MAX_INPUTS,
            COMMON,
            RIDGE,
            CONTINUOUS,
            BREAK_COST);

    /** The options that say what form the networks have, and their loss. */
    public static final Set<Option<?>> FORM = Set.of(INPUTS, LAYERS, REGRESSORS, NO_BASE, LOSS, MIN_ROWS);

    /** The same, with a limit on each neuron's inputs. */
    public static final Set<Option<?>> SPARSE_FORM =
            Stream.concat(FORM.stream(), Stream.of(MAX_INPUTS)).collect(Collectors.toUnmodifiableSet());

    /** Those, and the options that tie the regions' laws together. */
    public static final Set<Option<?>> TIED_FORM =
            Stream.concat(SPARSE_FORM.stream(), Stream.of(COMMON, RIDGE)).collect(Collectors.toUnmodifiableSet());

    /** The losses that a ridge can be added to. */
    public static final List<Loss> RIDGE_LOSSES = List.of(Loss.squared(), Loss.logistic(), Loss.poisson());

    /** The class of which nothing has been said. */
    public static final ModelClass USUAL = new ModelClass(Map.of());

    private final Map<String, Object> values;

    private ModelClass(Map<String, Object> values) {
        this.values = values;
    }

    /**
     * The inverse of {@link #named}.
     *
     * @throws BadInputException if an option is unknown
     */
    public static ModelClass of(Map<String, ?> named) {
        Map<String, Object> values = new HashMap<>();
        named.forEach((name, plain) -> values.put(
                name,
                option(name)
                        .orElseThrow(() -> new BadInputException("the option '" + name + "' is unknown"))
                        .fromTexts()
                        .apply(Option.texts(plain))));
        return new ModelClass(values);
    }

    public static Optional<Option<?>> option(String name) {
        return OPTIONS.stream().filter(option -> option.name().equals(name)).findAny();
    }

    public <T> ModelClass with(Option<T> option, T value) {
        Map<String, Object> changed = new HashMap<>(values);
        changed.put(option.name(), value);
        return new ModelClass(changed);
    }

    @SuppressWarnings("unchecked") // A value is only ever stored under its own option.
    public <T> T get(Option<T> option) {
        return (T) values.getOrDefault(option.name(), option.usual());
    }

    /** Whether an option has other than its usual value. */
    public boolean uses(Option<?> option) {
        return !get(option).equals(option.usual());
    }

    /** Whether an option was given a value, if only its usual one. */
    public boolean names(Option<?> option) {
        return values.containsKey(option.name());
    }

    /** A limit on inputs that rules nothing out need not be known. */
    public boolean usesOnly(Collection<Option<?>> known) {
        return OPTIONS.stream()
                .filter(option -> option.equals(MAX_INPUTS) ? isSparse() : uses(option))
                .allMatch(known::contains);
    }

    /** Whether there are neurons, and they may not read all the inputs. */
    public boolean isSparse() {
        return maxInputs() < inputs().size() && hasNeurons();
    }

    /** Whether there is one hidden layer, whose width is left to the objective. */
    public boolean hasFreeWidth() {
        return uses(PENALTY) || uses(BREAK_COST);
    }

    public boolean hasNeurons() {
        return hasFreeWidth() || !widths().isEmpty();
    }

    /** The most inputs that one first-layer neuron reads. */
    public int maxInputs() {
        return uses(MAX_INPUTS) ? Math.min(get(MAX_INPUTS), inputs().size()) : inputs().size();
    }

    /** The options that are used, as plain values. Leaving out the others lets a file outlive the adding of options. */
    public Map<String, Object> named() {
        Map<String, Object> named = new LinkedHashMap<>();
        OPTIONS.stream().filter(this::uses).forEach(option -> named.put(option.name(), plain(option)));
        return Collections.unmodifiableMap(named);
    }

    /** The same options as text, from which {@link #of} makes the class again. */
    public Map<String, List<String>> texts() {
        Map<String, List<String>> texts = new LinkedHashMap<>();
        named().forEach((name, plain) -> texts.put(name, Option.texts(plain)));
        return texts;
    }

    public <T> Object plain(Option<T> option) {
        return option.toPlain().apply(get(option));
    }

    public List<String> inputs() {
        return get(INPUTS);
    }

    public List<String> regressors() {
        return get(REGRESSORS);
    }

    public List<String> common() {
        return get(COMMON);
    }

    /** The columns in which a region's law may slope: the regressors, and then the common ones. */
    public List<String> lawColumns() {
        return Stream.concat(regressors().stream(), common().stream()).toList();
    }

    public List<Integer> widths() {
        return get(LAYERS);
    }

    public boolean hasBase() {
        return !get(NO_BASE);
    }

    public boolean isContinuous() {
        return get(CONTINUOUS);
    }

    public Loss loss() {
        return get(LOSS);
    }

    public int minRows() {
        return get(MIN_ROWS);
    }

    /** The columns whose values make a difference, once for each of their roles. */
    public List<String> columnsRead() {
        return Stream.concat(inputs().stream(), lawColumns().stream()).toList();
    }

    /** A classifier's two labels, or none. */
    public List<String> labels(Dataset data) {
        return data.labels().isEmpty() && loss().needsLabels() ? List.of("0", "1") : data.labels();
    }

    /**
     * Fills in the defaults that depend on the data, and refuses what does not suit them.
     *
     * @param shortcut whether the regressors default to the inputs
     */
    public ModelClass resolve(Dataset data, boolean shortcut) {
        boolean binary = hasBinaryTarget(data);
        ModelClass full = orElse(INPUTS, List.copyOf(data.columns().keySet()));
        full = full.orElse(
                        REGRESSORS,
                        full.inputs().stream()
                                .filter(name -> (shortcut || isContinuous()) && !common().contains(name))
                                .toList())
                .orElse(
                        LOSS,
                        !binary || isContinuous()
                                ? Loss.squared()
                                : uses(PENALTY) || uses(RIDGE) ? Loss.logistic() : Loss.zeroOne());
        full.check(data, binary);
        return hasFreeWidth() ? full.with(LAYERS, List.of()) : full;
    }

    /** Whether every target is 0 or 1, as those of labels are. */
    public static boolean hasBinaryTarget(Dataset data) {
        return IntStream.range(0, data.rows())
                .mapToObj(data.target()::get)
                .allMatch(value -> value.signum() == 0 || value.compareTo(BigDecimal.ONE) == 0);
    }

    private <T> ModelClass orElse(Option<T> option, T value) {
        return names(option) ? this : with(option, value);
    }

    private void check(Dataset data, boolean binary) {
        for (List<String> names : List.of(inputs(), regressors(), common())) {
            require(Set.copyOf(names).size() == names.size(), "a column is named twice in " + names);
            names.forEach(name -> require(data.columns().containsKey(name), "the data have no column '" + name + "'"));
        }
        require(
                minRows() <= data.totalCount(),
                "a region cannot have " + minRows() + " rows: the data have " + data.totalCount());
        if (isContinuous()) {
            checkContinuous(data);
        }
        if (uses(BREAK_COST)) {
            checkBreakCost();
        }
        Loss loss = loss();
        if (uses(PENALTY)) {
            require(
                    !uses(REGRESSORS) && !uses(MIN_ROWS) && hasBase(),
                    "a penalty cannot be combined with shortcuts, a least number of rows, or a base fixed at zero");
            require(
                    loss.equals(Loss.squared()) || loss.equals(Loss.logistic()),
                    "a penalty needs squared or logistic loss, not " + loss);
        }
        checkTies();
        require(binary || !loss.needsLabels(), loss + " loss needs a target of two labels, or of 0 and 1");
        require(
                data.labels().isEmpty() || loss.needsLabels() || loss.function().isPresent(),
                loss + " loss needs a target of numbers, not labels");
        if (loss.equals(Loss.poisson())) {
            CountRange.check(data.target());
        }
    }

    private void checkContinuous(Dataset data) {
        require(inputs().size() == 1, "a continuous fit needs exactly one input, not " + inputs());
        require(widths().size() <= 1, "a continuous fit has one hidden layer, whose width is the number of knots");
        require(data.labels().isEmpty(), "a continuous fit needs a target of numbers, not labels");
        require(loss().equals(Loss.squared()), "a continuous fit needs squared loss, not " + loss());
        require(
                !uses(PENALTY) && !uses(RIDGE) && hasBase(),
                "a continuous fit cannot be combined with a penalty, a ridge, or a base fixed at zero");
        require(
                !common().containsAll(inputs()),
                "the input of a continuous fit cannot be common: its slope changes at each knot");
        require(
                regressors().equals(inputs()),
                "the only regressor of a continuous fit is its input; other columns can be common");
    }

    private void checkBreakCost() {
        require(inputs().size() == 1, "a break cost needs exactly one input, not " + inputs());
        require(
                !uses(PENALTY) && !uses(RIDGE) && !uses(COMMON) && !isContinuous() && hasBase(),
                "a break cost cannot be combined with a penalty, a ridge, common columns, a continuous fit, or a base"
                        + " fixed at zero");
        require(loss().kind() != Loss.Kind.MAX, "a break cost needs a loss that is a sum over the rows, not max");
        require(
                !loss().equals(Loss.zeroOne()) || regressors().isEmpty(),
                "under zero-one loss a break cost fits constant pieces; leave out the regressors, or use logistic loss");
    }

    private void checkTies() {
        common().forEach(name ->
                require(!regressors().contains(name), "'" + name + "' cannot be both a regressor and common"));
        require(!uses(COMMON) || hasBase(), "common columns appear in the base, which cannot then be fixed at zero");
        require(
                !uses(PENALTY) || !(uses(COMMON) || uses(RIDGE)),
                "a penalty cannot be combined with a ridge or common columns");
        require(
                !uses(RIDGE) || RIDGE_LOSSES.contains(loss()),
                "a ridge needs squared, logistic or poisson loss, not " + loss());
    }

    private static void require(boolean holds, String message) {
        if (!holds) {
            throw new BadInputException(message);
        }
    }

    /**
     * The class that asks as much of a part of the table, such as a fold, as this one does of the whole. Sizes shrink
     * with the rows, rounded up. The loss is a sum, so what is added to it shrinks with the weight.
     */
    public ModelClass forPart(BigFraction shareOfRows, double shareOfWeight) {
        BigFraction least = shareOfRows.multiply(minRows());
        ModelClass part = with(
                MIN_ROWS,
                least.getNumerator()
                        .add(least.getDenominator())
                        .subtract(BigInteger.ONE)
                        .divide(least.getDenominator())
                        .intValueExact());
        for (Option<BigDecimal> price : List.of(PENALTY, RIDGE, BREAK_COST)) {
            if (uses(price)) {
                double share = Math.max(Double.MIN_VALUE, get(price).doubleValue() * shareOfWeight);
                part = part.with(price, Fractions.shortestDecimal(share));
            }
        }
        return part;
    }

    public ModelClass withPenalty(double penalty) {
        return with(PENALTY, penalty == 0 ? BigDecimal.ZERO : Fractions.shortestDecimal(penalty));
    }

    /** What the objective adds to a network's loss, but for the ridge, which depends on the table. */
    public BigFraction charge(NetworkWeights network) {
        return uses(PENALTY)
                ? network.terms().stream()
                        .map(term -> term.bias().abs())
                        .reduce(BigFraction.ZERO, BigFraction::add)
                        .multiply(Fractions.of(get(PENALTY)))
                : Fractions.of(get(BREAK_COST)).multiply(network.terms().size());
    }

    /**
     * Whether a network has a form that the class allows. The sizes of its regions are a matter of the table.
     *
     * @param columns the names that the network's weights refer to by index
     */
    public boolean contains(NetworkWeights network, List<String> columns) {
        List<List<Affine>> layers = network.layers();
        List<Integer> widths = hasFreeWidth() ? List.of(Integer.MAX_VALUE) : widths();
        if (!layers.isEmpty() && layers.size() != widths.size()) {
            return false;
        }
        if (!layers.isEmpty()
                && layers.get(0).stream().anyMatch(neuron -> neuron.weights().size() > maxInputs())) {
            return false;
        }
        Set<Integer> below = indices(inputs(), columns);
        for (int depth = 0; depth < layers.size(); depth++) {
            if (layers.get(depth).size() > widths.get(depth) || !readOnly(layers.get(depth), below)) {
                return false;
            }
            below = IntStream.range(0, layers.get(depth).size()).boxed().collect(Collectors.toSet());
        }
        Set<Integer> regressors = indices(regressors(), columns);
        return network.terms().size() == (layers.isEmpty() ? 0 : below.size())
                && readOnly(network.terms(), regressors)
                && readOnly(List.of(network.base()), indices(lawColumns(), columns))
                && (hasBase() || network.base().equals(Affine.ZERO))
                && (!isContinuous()
                        || IntStream.range(0, network.terms().size())
                                .allMatch(j -> isZeroOnWall(
                                        network.terms().get(j), layers.get(0).get(j))));
    }

    private static boolean isZeroOnWall(Affine term, Affine neuron) {
        return neuron.weights().size() == 1
                && term.apply(input -> NetworkWeights.threshold(neuron)).signum() == 0;
    }

    private static Set<Integer> indices(List<String> names, List<String> columns) {
        Set<String> wanted = Set.copyOf(names);
        return IntStream.range(0, columns.size())
                .filter(i -> wanted.contains(columns.get(i)))
                .boxed()
                .collect(Collectors.toSet());
    }

    private static boolean readOnly(List<Affine> functions, Set<Integer> keys) {
        return functions.stream()
                .allMatch(function -> keys.containsAll(function.weights().keySet()));
    }

    @Override
    public String toString() {
        return named().toString();
    }
}
