package dev.stepnet.io.onnx;

import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Affine;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;

/** One element of a tensor, as a function of the row. Every {@link Affine} here indexes the {@link Signals}. */
sealed interface Symbol {
    /** The value in real arithmetic, if it is affine in the signals. */
    Affine affine();

    default String label() {
        throw new BadInputException(
                "it tests or chooses among values that depend on the inputs, where only class labels"
                        + " can be compiled; write the step with Relu, Clip, Max or Min");
    }

    /** Applies a function to both labels of a {@link Choice}, or to any other cell itself. */
    static Symbol mapLabels(Symbol cell, UnaryOperator<Symbol> function) {
        if (!(cell instanceof Choice choice)) {
            return function.apply(cell);
        }
        Symbol first = function.apply(choice.first());
        Symbol second = function.apply(choice.second());
        if (first instanceof Choice || second instanceof Choice) {
            throw new BadInputException("one predicted label picks another");
        }
        return new Choice(choice.score(), first, second);
    }

    record Constant(BigFraction value) implements Symbol {
        static Constant of(long value) {
            return new Constant(BigFraction.of(value));
        }

        @Override
        public Affine affine() {
            return Affine.constant(value);
        }

        @Override
        public String label() {
            return Fractions.text(value);
        }
    }

    record Text(String label) implements Symbol {
        @Override
        public Affine affine() {
            throw new BadInputException("the text " + Words.quote(label) + " is used as a number");
        }
    }

    /** The length of the batch axis. It may go into a shape, but a network cannot compute with it. */
    record RowCount() implements Symbol {
        @Override
        public Affine affine() {
            throw Batch.mixed();
        }
    }

    record Linear(Affine affine) implements Symbol {}

    /**
     * One input, shifted and scaled.
     *
     * @param run what a runtime makes of the input's double, with each rounding. It is monotone
     * @param steps the operations in {@code run}
     */
    record Column(int input, Affine affine, DoubleUnaryOperator run, int steps) implements Symbol {
        /** Keeps the stack, and the search for a wall, short. */
        private static final int MAX_STEPS = 32;

        Symbol then(Affine exact, DoubleUnaryOperator step) {
            return steps == MAX_STEPS ? new Linear(exact) : new Column(input, exact, run.andThen(step), steps + 1);
        }
    }

    /** The logistic function of a score. It can be compared with another, but is no value of a threshold network. */
    record Probability(Affine score, String origin) implements Symbol {
        @Override
        public Affine affine() {
            throw curved(origin);
        }
    }

    /** The logarithm of a {@link Probability}. */
    record LogProbability(Affine score) implements Symbol {
        @Override
        public Affine affine() {
            throw curved("the operator LogSoftmax");
        }
    }

    private static BadInputException curved(String origin) {
        return new BadInputException(origin + " is not piecewise linear, and is read only on the way to a two-class"
                + " label; export the model without it");
    }

    /** {@code second} where the score is above 0, and otherwise {@code first}. */
    record Choice(Affine score, Symbol first, Symbol second) implements Symbol {
        @Override
        public Affine affine() {
            throw new BadInputException("a comparison or a predicted label is used as a number; end the model with it");
        }
    }
}
