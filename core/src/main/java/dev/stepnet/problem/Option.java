package dev.stepnet.problem;

import java.util.List;
import java.util.function.Function;

/**
 * One thing that can be said about a class of networks. {@link ModelClass} lists them all.
 *
 * @param name its key in a model file, a checkpoint and a message to a cluster
 * @param usual the value that goes without saying
 * @param toPlain gives a number, a string, a Boolean or a list of such
 * @param fromTexts reads the {@link #texts} of a plain value
 */
public record Option<T>(String name, T usual, Function<T, Object> toPlain, Function<List<String>, T> fromTexts) {
    static Option<List<String>> columns(String name) {
        return new Option<>(name, List.of(), names -> names, List::copyOf);
    }

    static Option<List<Integer>> wholeNumbers(String name, List<Integer> usual) {
        return new Option<>(
                name,
                usual,
                numbers -> numbers,
                texts -> texts.stream().map(Integer::valueOf).toList());
    }

    /** An option whose value is plain already. */
    static <T> Option<T> single(String name, T usual, Function<String, T> parse) {
        return new Option<>(name, usual, value -> value, texts -> parse.apply(texts.get(0)));
    }

    /** An option whose value is spelt by its {@code toString}. */
    static <T> Option<T> spelt(String name, T usual, Function<String, T> parse) {
        return new Option<>(name, usual, Object::toString, texts -> parse.apply(texts.get(0)));
    }

    /** A plain value as text: one for each member of a list, and otherwise just one. */
    public static List<String> texts(Object plain) {
        return plain instanceof List<?> list
                ? list.stream().map(String::valueOf).toList()
                : List.of(plain.toString());
    }

    @Override
    public String toString() {
        return name;
    }
}
