package dev.stepnet.testing;

import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Repeats a property on fixed seeds. {@code -Dsoak=N} runs N times as many. */
public final class Seeds {
    private Seeds() {}

    public static void repeat(int times, Object salt, Consumer<Random> property) {
        for (int seed = 0; seed < times * Integer.getInteger("soak", 1); seed++) {
            property.accept(
                    new Random(new SplittableRandom(31L * salt.toString().hashCode() + seed).nextLong()));
        }
    }
}
