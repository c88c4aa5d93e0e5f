package dev.stepnet.io.coding;

import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.loss.Loss;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a further table must hold to go with a model, or with the table that one is about to be trained on.
 *
 * @param labels a classifier's two, or none
 * @param target the column to compare with, if one is known
 * @param weights the column of weights in training; a further table may lack it
 * @param counts that of the counts, likewise
 * @param balanced whether the labels are to weigh the same, as they did in training
 * @param loss what the target must suit, if that is known
 */
public record Schema(
        List<String> inputs,
        Codings codings,
        List<String> labels,
        @Nullable String target,
        @Nullable String weights,
        @Nullable String counts,
        boolean balanced,
        @Nullable Loss loss) {
    public static Schema of(SavedModel model) {
        TrainingRecord training = model.training();
        return new Schema(
                model.network().inputs(),
                model.codings(),
                model.network().labels(),
                training == null ? null : training.options().target(),
                training == null ? null : training.options().weights(),
                training == null ? null : training.options().preparation().counts(),
                training != null && training.options().preparation().balances(),
                training == null ? null : training.options().loss());
    }

    public Schema withTarget(String column) {
        return new Schema(inputs, codings, labels, column, weights, counts, balanced, loss);
    }

    /** The table's columns behind the inputs. */
    List<String> columns() {
        return codings.columns(inputs);
    }
}
