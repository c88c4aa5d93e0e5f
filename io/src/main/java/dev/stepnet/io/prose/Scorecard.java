package dev.stepnet.io.prose;

import dev.stepnet.io.model.AdditiveForm;
import dev.stepnet.io.model.Coding;
import dev.stepnet.io.model.ColumnEffect;
import dev.stepnet.io.model.ColumnEffect.Band;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.problem.ModelClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** A model as points to add up: some for each column, and some for conditions on several columns. */
public final class Scorecard {
    /** A table of so few regions is read at a glance. */
    private static final int FEW_REGIONS = 8;

    private static final int MOST_REGIONS = 64;
    /** A card of more lines leaves out those with 0 points, so that it still fits on a page. */
    private static final int MOST_LINES = 40;

    private static final int LONGEST_VALUES = 48;
    private static final int LONGEST_CONDITION = 110;

    /** One line of a column: some of its values, or its slope. */
    public record Line(String values, String points) {}

    /** {@code missing} is empty if a row without this column gets no prediction. */
    public record Group(String column, List<Line> lines, String missing) {}

    /** Points for the rows on which any of the alternatives holds. */
    public record Condition(List<String> alternatives, Formula points) {}

    private final SavedModel model;
    private final AdditiveForm form;
    private final Inputs inputs;
    private final PointFormat format;
    private final List<Group> groups;
    private final List<Condition> conditions = new ArrayList<>();
    /** The neurons of the last layer that a condition only names. */
    private final List<Integer> named = new ArrayList<>();

    Scorecard(SavedModel model) {
        this.model = model;
        this.form = new AdditiveForm(model);
        this.inputs = new Inputs(model);
        this.format = new PointFormat(form);
        this.groups = form.effects().stream().map(this::group).toList();
        addConditions();
    }

    /** Empty for a model that its regions, or its exact formula, describe better. */
    public static Optional<Scorecard> of(SavedModel model) {
        TrainingRecord training = model.training();
        return training != null && suits(model, training) ? Optional.of(new Scorecard(model)) : Optional.empty();
    }

    private static boolean suits(SavedModel model, TrainingRecord training) {
        Network network = model.network();
        ModelClass asked = training.options().modelClass();
        List<Affine> first = network.layers().stream().findFirst().orElse(List.of());
        boolean forSums = Stream.of(ModelClass.MAX_INPUTS, ModelClass.COMMON, ModelClass.RIDGE)
                .anyMatch(asked::uses);
        boolean sumOfSteps = network.layers().size() <= 1
                && first.stream().allMatch(new Inputs(model)::isSimple)
                && network.terms().stream().allMatch(term -> term.weights().isEmpty());
        int regions = training.regions().size();
        if (forSums && regions == 0) {
            return true;
        }
        if (forSums && sumOfSteps) {
            return model.columnsReadBy(Stream.concat(first.stream(), Stream.of(network.base())))
                            .size()
                    > 1;
        }
        return regions > (forSums ? FEW_REGIONS : MOST_REGIONS)
                && model.columnsReadBy(first.stream()).size() > 1;
    }

    /** Whether the model's regions are few and short enough to be listed as well. */
    public boolean goesWith(RegionTable table) {
        boolean repeatsSlopes = form.effects().stream().anyMatch(ColumnEffect::hasSlope)
                && form.effects().stream()
                                .filter(effect -> effect.bands().size() > 1)
                                .count()
                        > 1;
        return !repeatsSlopes
                && table.lines().size() > 1
                && table.lines().size() <= FEW_REGIONS
                && table.lines().stream().noneMatch(line -> line.law().isLong());
    }

    public AdditiveForm form() {
        return form;
    }

    /** The columns that can change the score. */
    public List<String> columns() {
        return Stream.concat(form.effects().stream().map(ColumnEffect::column), interacting().stream())
                .distinct()
                .toList();
    }

    /** As in "10 of 20 columns". */
    public String share() {
        int all = model.columns().size();
        return (columns().size() < all ? columns().size() + " of " : "") + Words.count(all, "column");
    }

    private List<String> interacting() {
        return form.interactions().stream()
                .flatMap(part -> part.columns().stream())
                .distinct()
                .toList();
    }

    public String start() {
        return format.points(form.start());
    }

    /** The columns that can move the score furthest come first. */
    public List<Group> groups() {
        return isLong() ? groups.stream().map(Scorecard::withoutZeros).toList() : groups;
    }

    private boolean isLong() {
        return conditions.size()
                        + groups.stream()
                                .mapToInt(group -> group.lines().size())
                                .sum()
                > MOST_LINES;
    }

    private static Group withoutZeros(Group group) {
        List<Line> scoring = group.lines().stream()
                .filter(line -> !line.points().equals("0"))
                .toList();
        return scoring.isEmpty() ? group : new Group(group.column(), scoring, group.missing());
    }

    private Group group(ColumnEffect effect) {
        List<Line> lines = new ArrayList<>();
        if (effect.hasSlope()) {
            lines.add(new Line("times " + inputs.amount(effect.input(), effect.origin()), format.slope(effect)));
        }
        if (effect.isCategory()) {
            lines.addAll(levelLines(effect));
        } else if (effect.bands().size() > 1) {
            for (Band band : effect.bands()) {
                Interval interval = new Interval(inputs, effect.input(), band);
                if (!interval.isEmpty()) {
                    lines.add(new Line(interval.words(), format.points(band.points())));
                }
            }
        } else if (!effect.hasSlope()) {
            lines.add(new Line("any value", "0"));
        }
        BigFraction missing = effect.missing();
        return new Group(Formulas.name(effect.column()), lines, missing == null ? "" : format.points(missing));
    }

    /** The levels with 0 points come last, and go unnamed if they are many. Other long lists take several lines. */
    private List<Line> levelLines(ColumnEffect effect) {
        boolean missingIsLevel = model.codings().fillText(effect.column()).equals(Optional.of(Coding.Category.MISSING));
        List<Line> lines = new ArrayList<>();
        List<String> rest = List.of();
        for (Band band : effect.bands()) {
            List<String> lists = wrapped(band.levels().stream()
                    .filter(level -> !(missingIsLevel && level.equals(Coding.Category.MISSING)))
                    .map(Inputs::level)
                    .toList());
            if (band.points().signum() == 0) {
                rest = lists;
            } else {
                lists.forEach(list -> lines.add(new Line(list, format.points(band.points()))));
            }
        }
        if (!rest.isEmpty()) {
            lines.add(
                    new Line(rest.size() == 1 ? rest.get(0) : lines.isEmpty() ? "any level" : "any other level", "0"));
        }
        return lines;
    }

    private static List<String> wrapped(List<String> levels) {
        List<String> lists = new ArrayList<>();
        for (String level : levels) {
            int last = lists.size() - 1;
            if (last >= 0 && (lists.get(last) + ", " + level).length() <= LONGEST_VALUES) {
                lists.set(last, lists.get(last) + ", " + level);
            } else {
                lists.add(level);
            }
        }
        return lists;
    }

    private void addConditions() {
        NeuronText neurons = new NeuronText(model);
        LawText laws = new LawText(model);
        List<String> names = new Rules(model).lastNeurons();
        for (AdditiveForm.Interaction part : form.interactions()) {
            Optional<List<String>> alternatives = neurons.alternatives(part.neuron())
                    .filter(texts -> texts.stream().allMatch(text -> text.length() <= LONGEST_CONDITION));
            if (alternatives.isEmpty()) {
                named.add(part.neuron());
            }
            Affine term = part.term();
            conditions.add(new Condition(
                    alternatives.orElseGet(() -> List.of(names.get(part.neuron()))),
                    term.weights().isEmpty() ? Formula.of(format.points(term.bias())) : laws.sum(term)));
        }
    }

    public List<Condition> conditions() {
        return List.copyOf(conditions);
    }

    /** The neurons that the conditions name, and those that they read. */
    public List<Formula> definitions() {
        return new Rules(model).definitions(named);
    }

    /** How to get a prediction from the points. */
    public String instruction() {
        List<String> labels = model.network().labels();
        String sum = "Add up the points that apply to a row. ";
        if (model.givesLogMeans()) {
            return sum + "The sum is the log-mean, and the prediction is the mean, exp(sum).";
        }
        if (labels.isEmpty()) {
            return sum + "The sum is the prediction.";
        }
        String second = Words.quote(labels.get(1));
        return sum + "A sum above 0 predicts " + second + ", and any other " + Words.quote(labels.get(0)) + ".";
    }

    /** Further sentences on how to read the points. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (model.givesProbabilities()) {
            notes.add(
                    "The probability of " + Words.quote(model.network().labels().get(1)) + " is 1 / (1 + exp(-sum)).");
        }
        if (model.givesLogMeans()) {
            notes.add("A further 0.1 points raise the mean by about 10%, and 0.69 points double it.");
        }
        if (isLong() && !groups.isEmpty()) {
            notes.add("A value that is not listed gets 0 points.");
        }
        if (model.codings().hasFills() && !form.effects().isEmpty()) {
            boolean categories = form.effects().stream().anyMatch(ColumnEffect::isCategory);
            notes.add("A missing value" + (categories ? ", or a level that training did not see," : "")
                    + " gets only its column's points under 'if missing'.");
        }
        FillText.of(model, interacting())
                .ifPresent(text -> notes.add("In the conditions, " + text.replaceFirst("^A ", "a ")));
        notes.add("The points are rounded here; predict uses every digit.");
        return notes;
    }
}
