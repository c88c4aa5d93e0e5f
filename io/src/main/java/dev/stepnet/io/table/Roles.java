package dev.stepnet.io.table;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.Words;
import dev.stepnet.loss.Loss;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which columns of a table play which part.
 *
 * @param target null to read only inputs
 * @param inputs null for every numeric column that is neither the target nor the weights
 * @param loss null to let the target's values decide between numbers and labels
 */
public record Roles(
        @Nullable String target,
        @Nullable List<String> inputs,
        List<String> regressors,
        @Nullable String weights,
        @Nullable String positive,
        @Nullable Loss loss) {
    public Roles {
        check("--inputs", inputs == null ? List.of() : inputs, target);
        check("--regressors", regressors, target);
    }

    public static Roles inputsOnly(@Nullable List<String> inputs) {
        return new Roles(null, inputs, List.of(), null, null, null);
    }

    private static void check(String option, List<String> names, @Nullable String target) {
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
