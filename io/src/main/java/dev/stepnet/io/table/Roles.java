package dev.stepnet.io.table;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.io.text.Words;
import dev.stepnet.loss.Loss;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which columns of a table play which part.
 *
 * @param target null to read only inputs
 * @param inputs null for every numeric column that is neither the target nor the weights
 * @param loss null to let the target's values decide between numbers and labels
 * @param categories columns that are categories even if they hold numbers or dates
 */
public record Roles(
        @Nullable String target,
        @Nullable List<String> inputs,
        List<String> regressors,
        @Nullable String weights,
        @Nullable String positive,
        @Nullable Loss loss,
        List<String> categories) {
    public Roles {
        check(OptionName.INPUTS, inputs == null ? List.of() : inputs, target);
        check(OptionName.REGRESSORS, regressors, target);
        check(OptionName.CATEGORIES, categories, target);
    }

    public Roles(
            @Nullable String target,
            @Nullable List<String> inputs,
            List<String> regressors,
            @Nullable String weights,
            @Nullable String positive,
            @Nullable Loss loss) {
        this(target, inputs, regressors, weights, positive, loss, List.of());
    }

    public static Roles inputsOnly(@Nullable List<String> inputs) {
        return new Roles(null, inputs, List.of(), null, null, null);
    }

    public Roles withCategories(List<String> columns) {
        return new Roles(target, inputs, regressors, weights, positive, loss, columns);
    }

    /** The inputs and regressors that are named. */
    public List<String> named() {
        return Stream.concat(Stream.ofNullable(inputs).flatMap(List::stream), regressors.stream())
                .distinct()
                .toList();
    }

    /** Every name that the header must have. */
    public List<String> names() {
        return Stream.of(Stream.ofNullable(target), Stream.ofNullable(weights), named().stream(), categories.stream())
                .flatMap(names -> names)
                .toList();
    }

    public Roles respelled(UnaryOperator<String> spelling) {
        return new Roles(
                target == null ? null : spelling.apply(target),
                inputs == null ? null : inputs.stream().map(spelling).toList(),
                regressors.stream().map(spelling).toList(),
                weights == null ? null : spelling.apply(weights),
                positive,
                loss,
                categories.stream().map(spelling).toList());
    }

    private static void check(OptionName option, List<String> names, @Nullable String target) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (name.equals(target)) {
                throw new BadInputException(
                        "the target " + Words.quote(name) + " cannot predict itself; take it out of " + option);
            }
            if (!seen.add(name)) {
                throw new BadInputException(option + " names " + Words.quote(name) + " twice");
            }
        }
    }
}
