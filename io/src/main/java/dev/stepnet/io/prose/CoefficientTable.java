package dev.stepnet.io.prose;

import dev.stepnet.Covariance;
import dev.stepnet.inference.Significance;
import dev.stepnet.io.model.ErrorsRecord;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.select.ValueGaps;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The coefficients of a model that records their standard errors, region by region, as a regression's summary has them. */
public final class CoefficientTable {
    private static final int DIGITS = 4;
    private static final double LEAST_P = 2e-16;
    private static final String NONE = "-";

    /** One coefficient, with a cell for each of the {@link #titles}. */
    public record Row(String term, String estimate, String error, String ratio, String pValue) {
        public List<String> cells() {
            return List.of(term, estimate, error, ratio, pValue);
        }
    }

    /** The coefficients of one region, or those that all share. */
    public record Section(String title, List<Row> rows) {}

    private final SavedModel model;
    private final TrainingRecord training;
    private final ErrorsRecord errors;
    private final ModelClass asked;
    private final Inputs inputs;
    private final List<Section> sections = new ArrayList<>();
    private final int omitted;

    private CoefficientTable(
            SavedModel model, TrainingRecord training, ErrorsRecord errors, RegionTable table, int most) {
        this.model = model;
        this.training = training;
        this.errors = errors;
        this.asked = training.options().modelClass();
        this.inputs = new Inputs(model);
        Function<BitSet, Affine> laws = NetworkWeights.of(model.network()).laws();
        IdentityHashMap<RegionTable.Line, Integer> places = new IdentityHashMap<>();
        table.lines().forEach(line -> places.put(line, places.size()));
        int own = 1 + asked.regressors().size();
        List<RegionTable.Line> shown =
                inOrder(table.shown()).stream().limit(most).toList();
        for (RegionTable.Line line : shown) {
            int region = Objects.requireNonNull(places.get(line));
            sections.add(new Section(
                    "region " + line.number() + ": " + line.rule() + " ("
                            + Words.count(training.regions().get(region).rows(), "row") + ")",
                    rows(laws.apply(line.pattern()), region, 0, own)));
        }
        omitted = table.lines().size() - shown.size();
        if (!asked.common().isEmpty()) {
            sections.add(new Section(
                    "in all regions",
                    rows(model.network().base(), 0, own, own + asked.common().size())));
        }
    }

    /** Empty if the model records no errors. Of very many regions, it has only {@code most}. */
    public static Optional<CoefficientTable> of(SavedModel model, RegionTable table, int most) {
        TrainingRecord training = model.training();
        return training == null
                        || training.errors() == null
                        || training.regions().isEmpty()
                ? Optional.empty()
                : Optional.of(new CoefficientTable(model, training, training.errors(), table, most));
    }

    /** With a base, the regions along one column are numbered from the left. Without one, a neuron may face either way. */
    private List<RegionTable.Line> inOrder(List<RegionTable.Line> lines) {
        Network network = model.network();
        if (asked.hasBase()
                || network.layers().size() != 1
                || ValueGaps.soleInput(network).isEmpty()) {
            return lines;
        }
        List<BitSet> along = new ThresholdIndex(network.layers().get(0)).patternsAlongAxis();
        return lines.stream()
                .sorted(Comparator.comparingInt(line -> along.indexOf(line.pattern())))
                .toList();
    }

    private List<Row> rows(Affine law, int region, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(entry -> {
                    int input = entry == 0
                            ? -1
                            : model.network()
                                    .inputs()
                                    .indexOf(asked.lawColumns().get(entry - 1));
                    return row(
                            input < 0 ? "(intercept)" : inputs.term(input, BigDecimal.ZERO),
                            entry == 0 ? law.bias() : law.weights().getOrDefault(input, BigFraction.ZERO),
                            errors.regions().get(region).get(entry).orElse(null));
                })
                .toList();
    }

    private Row row(String term, BigFraction exact, @Nullable BigDecimal error) {
        BigDecimal estimate = Decimals.of(exact, RoundingMode.HALF_EVEN);
        if (error == null) {
            return new Row(term, Numbers.significant(estimate, DIGITS + 2), NONE, NONE, NONE);
        }
        BigDecimal ratio = estimate.divide(error, MathContext.DECIMAL64);
        double p = Significance.pValue(ratio.doubleValue(), errors.degreesOfFreedom());
        // The estimate gets the places of its error.
        int digits = DIGITS + Math.max(0, Decimals.exponent(estimate) - Decimals.exponent(error));
        return new Row(
                term,
                Numbers.significant(estimate, digits),
                Numbers.significant(error, DIGITS),
                ratio.abs().doubleValue() < 1e9
                        ? ratio.setScale(2, RoundingMode.HALF_EVEN).toPlainString()
                        : Numbers.significant(ratio, DIGITS),
                p < LEAST_P ? "<2e-16" : String.format(Locale.ROOT, "%.3g", p));
    }

    public String heading() {
        String scale = model.givesProbabilities()
                ? " of the log-odds of " + Words.quote(model.network().labels().get(1))
                : model.givesLogMeans() ? " of the log-mean" : "";
        OptionalInt lags = errors.covariance().lags();
        return "Coefficients" + scale + ", with "
                + (lags.isPresent()
                        ? "Newey-West standard errors over " + Words.count(lags.getAsInt(), "lag")
                        : isClassical() ? "classical standard errors" : "robust standard errors (HC1)");
    }

    private boolean isClassical() {
        return errors.covariance().equals(Covariance.classical());
    }

    public List<String> titles() {
        return List.of("term", "estimate", "std. error", errors.degreesOfFreedom() == null ? "z" : "t", "p");
    }

    public List<Section> sections() {
        return sections;
    }

    /** What the figures assume, and what is left out. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (omitted > 0) {
            notes.add("The table leaves out " + Words.count(omitted, "region") + "; --json has them all.");
        }
        Integer degrees = errors.degreesOfFreedom();
        notes.add("The errors assume " + noise() + "."
                + (degrees == null ? "" : " t has " + Words.count(degrees, "degree") + " of freedom."));
        if (asked.isContinuous() && !model.network().layers().isEmpty()) {
            notes.add("They allow for the estimated knots, and take their number as given.");
        } else if (!model.network().layers().isEmpty()) {
            notes.add(
                    "They take the regions and their number as given, so they are too small where a break is in doubt, and are no test of one.");
        }
        if (sections.stream()
                .flatMap(section -> section.rows().stream())
                .anyMatch(row -> row.error().equals(NONE))) {
            notes.add("A coefficient without an error is undetermined by its rows, "
                    + (asked.hasBase() ? "" : "fixed at 0, ") + (degrees == null ? "infinite at its best, " : "")
                    + "or rests on too few of them to show their noise.");
        }
        return notes;
    }

    private String noise() {
        OptionalInt lags = errors.covariance().lags();
        if (lags.isPresent()) {
            return "no correlation between rows more than " + lags.getAsInt() + " apart along "
                    + Words.list(Formulas.names(model.codings().columns(asked.inputs())))
                    + ", and allow unequal variances";
        }
        if (!isClassical()) {
            return "independent rows, and allow unequal variances";
        }
        boolean weighted = training.options().weights() != null;
        if (model.givesProbabilities()) {
            return "independent rows with the fitted probabilities"
                    + (weighted ? ", and count a weight as so many trials" : "");
        }
        if (model.givesLogMeans()) {
            return "independent rows whose variance is their mean" + (weighted ? " over their weight" : "");
        }
        return "independent rows with one variance in all regions" + (weighted ? ", divided by each row's weight" : "");
    }

    List<String> lines() {
        Grid<Row> grid = new Grid<>(
                sections.stream().flatMap(section -> section.rows().stream()).toList());
        List<String> titles = titles();
        grid.left(titles.get(0), Row::term);
        grid.decimals(titles.get(1), Row::estimate);
        grid.decimals(titles.get(2), Row::error);
        grid.right(titles.get(3), Row::ratio);
        grid.right(titles.get(4), Row::pValue);
        Iterator<String> laidOut = grid.lines().iterator();
        List<String> lines = new ArrayList<>(List.of(heading() + ":", "", "  " + laidOut.next()));
        for (Section section : sections) {
            lines.add("  " + section.title());
            section.rows().forEach(row -> lines.add("  " + laidOut.next()));
        }
        lines.add("");
        lines.addAll(notes());
        return lines;
    }
}
