package dev.stepnet.io;

import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Shortcut networks of random widths, whose weights come from {@code numbers}. */
record RandomNetworks(Random random, Supplier<BigFraction> numbers) {
    Network next(List<String> inputs, int depth, List<String> labels) {
        List<List<Affine>> layers = new ArrayList<>();
        int below = inputs.size();
        while (layers.size() < depth) {
            int width = 1 + random.nextInt(3);
            layers.add(functions(width, below));
            below = width;
        }
        return Network.of(
                inputs, layers, function(inputs.size()), functions(depth == 0 ? 0 : below, inputs.size()), labels);
    }

    private List<Affine> functions(int count, int reads) {
        return Stream.generate(() -> function(reads)).limit(count).toList();
    }

    private Affine function(int reads) {
        Map<Integer, BigFraction> weights = new HashMap<>();
        for (int i = 0; i < reads; i++) {
            weights.put(i, numbers.get());
        }
        return Affine.of(weights, numbers.get());
    }
}
