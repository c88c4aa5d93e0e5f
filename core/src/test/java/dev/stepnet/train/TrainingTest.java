package dev.stepnet.train;

import static dev.stepnet.testing.OptionSamples.DATA;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.method.Method;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Option;
import dev.stepnet.testing.OptionSamples;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrainingTest {
    private static final RunSettings QUIET = RunSettings.quiet(0, 1, new Deadline(null, () -> false));

    @Test
    void aMethodAppliesOnlyIfItKnowsEveryOptionInUse() {
        for (Option<?> option : ModelClass.OPTIONS) {
            RunContext run =
                    new RunContext(Problem.of(DATA, OptionSamples.using(option), Meter.unlimited()), QUIET, null);
            List<Method> applying = MethodRun.METHODS.stream()
                    .filter(method -> method.applies(run))
                    .toList();
            assertFalse(applying.isEmpty(), option::name);
            applying.forEach(method -> assertTrue(method.options().contains(option), method::name));
        }
    }

    @Test
    void optionsThatNoMethodTakesTogetherAreRefused() {
        ModelClass odd = OptionSamples.using(ModelClass.PENALTY).with(ModelClass.MIN_ROWS, 2);
        assertThrows(BadInputException.class, () -> Training.run(DATA, odd, QUIET, null));
    }

    @Test
    void aNetworkOutsideTheClassIsNeverReturned() {
        ModelClass rich =
                OptionSamples.PLAIN.with(ModelClass.REGRESSORS, List.of("x1")).with(ModelClass.LAYERS, List.of(2));
        Training.Result found = Training.run(DATA, rich, QUIET, null);
        Method.Outcome outcome = new Method.Outcome(found.bounds(), found.termination());
        Training.checked(found.problem(), outcome);
        for (ModelClass poorer : List.of(
                rich.with(ModelClass.INPUTS, List.of("x1")),
                rich.with(ModelClass.REGRESSORS, List.of("x0")),
                rich.with(ModelClass.LAYERS, List.of(1)),
                rich.with(ModelClass.LAYERS, List.of(2, 2)),
                rich.with(ModelClass.NO_BASE, true),
                rich.with(ModelClass.MIN_ROWS, 5))) {
            Problem problem = new Problem(found.problem().table(), poorer, List.of());
            assertThrows(IllegalStateException.class, () -> Training.checked(problem, outcome), poorer::toString);
        }
    }
}
