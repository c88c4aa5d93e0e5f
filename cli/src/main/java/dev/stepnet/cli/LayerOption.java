package dev.stepnet.cli;

import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The hidden layers asked for: their widths, or the price of one layer of free width. */
record LayerOption(
        List<Integer> layers,
        @Nullable BigDecimal penalty,
        @Nullable BigDecimal breakCost) {
    static LayerOption parse(@Nullable String layers, @Nullable String penalty, @Nullable String breakCost) {
        if (breakCost != null) {
            if (layers != null || penalty != null) {
                throw new BadInputException(
                        "--break-cost chooses the number of breaks itself; leave out --layers and --penalty");
            }
            return ofBreakCost(penalty("--break-cost", breakCost));
        }
        if (penalty == null) {
            return new LayerOption(OptionValues.layers(layers == null ? "1" : layers), null, null);
        }
        if (layers != null) {
            throw new BadInputException("--penalty chooses the width itself; give either --penalty or --layers");
        }
        return ofPenalty(penalty("--penalty", penalty));
    }

    static double penalty(String option, String text) {
        return OptionValues.number(
                        option,
                        text,
                        text,
                        number -> number.doubleValue() > 0 && Double.isFinite(number.doubleValue()),
                        "a number above 0")
                .doubleValue();
    }

    static LayerOption ofWidth(int width) {
        return new LayerOption(width == 0 ? List.of() : List.of(width), null, null);
    }

    static LayerOption ofPenalty(double penalty) {
        return new LayerOption(List.of(), Fractions.shortestDecimal(penalty), null);
    }

    static LayerOption ofBreakCost(double cost) {
        return new LayerOption(List.of(), null, Fractions.shortestDecimal(cost));
    }

    Trainer.Builder applyTo(Trainer.Builder trainer) {
        if (breakCost != null) {
            return trainer.breakCost(breakCost.doubleValue());
        }
        return penalty == null
                ? trainer.layers(layers.stream().mapToInt(Integer::intValue).toArray())
                : trainer.penalty(penalty.doubleValue());
    }

    boolean hasNeurons() {
        return penalty != null || breakCost != null || !layers.isEmpty();
    }
}
