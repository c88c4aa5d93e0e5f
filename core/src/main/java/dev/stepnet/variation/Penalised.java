package dev.stepnet.variation;

import dev.stepnet.data.Dataset;
import dev.stepnet.search.Standing;
import dev.stepnet.train.Request;
import dev.stepnet.train.Training;
import dev.stepnet.work.Deadline;
import java.util.function.Consumer;
import org.apache.commons.numbers.fraction.BigFraction;

/** Trains one hidden layer of free width under an L1 penalty on its output weights. */
public final class Penalised {
    private Penalised() {}

    public static Training.Result run(
            Dataset data, Request request, BigFraction penalty, Deadline deadline, Consumer<Standing> listener) {
        throw new dev.stepnet.data.BadInputException("a penalty is not supported yet");
    }
}
