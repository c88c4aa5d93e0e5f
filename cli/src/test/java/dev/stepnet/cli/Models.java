package dev.stepnet.cli;

import java.util.Arrays;
import java.util.stream.Collectors;

/** Short ways to write model files, with ' for ". */
final class Models {
    private Models() {}

    /** A model of x and z with one hidden layer. */
    static String of(String[] neurons, String[] terms, String moreKeys) {
        return ("{'format': 'stepnet-model', 'version': 1, 'inputs': ['x', 'z'], 'layers': [" + list(neurons)
                        + "], 'output': {'base': " + affine(";0") + ", 'terms': " + list(terms) + "}" + moreKeys + "}")
                .replace('\'', '"');
    }

    static String[] all(String... functions) {
        return functions;
    }

    private static String list(String[] functions) {
        return Arrays.stream(functions).map(Models::affine).collect(Collectors.joining(", ", "[", "]"));
    }

    /** Reads {@code x:2,z:-1;0.5} as 2 x - z + 0.5. */
    private static String affine(String text) {
        String[] parts = text.split(";", -1);
        return "{'weights': {" + parts[0].replaceAll("[^:,]+", "'$0'") + "}, 'bias': '" + parts[1] + "'}";
    }
}
