package dev.stepnet.piecewise;

import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.network.Affine;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.numbers.fraction.BigFraction;

/** Checks that the parts of a function fit together. */
final class Parts {
    private Parts() {}

    static List<String> inputs(List<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            require(seen.add(name), "the input '" + name + "' is named twice");
        }
        return List.copyOf(names);
    }

    static List<String> labels(List<String> labels) {
        require(
                labels.isEmpty() || (labels.size() == 2 && !labels.get(0).equals(labels.get(1))),
                "a classifier needs two different labels");
        return List.copyOf(labels);
    }

    static void requireIndices(Affine function, int size) {
        for (int index : function.weights().keySet()) {
            if (index < 0 || index >= size) {
                throw new BadInputException("a weight reads value " + index + ", but there are only " + size);
            }
        }
    }

    static List<BigFraction> row(List<BigDecimal> row, List<String> inputs) {
        if (row.size() != inputs.size()) {
            throw new BadInputException("a row needs one value for each of " + inputs + ", not " + row.size());
        }
        return row.stream().map(Fractions::of).toList();
    }

    static void require(boolean holds, String message) {
        if (!holds) {
            throw new BadInputException(message);
        }
    }
}
