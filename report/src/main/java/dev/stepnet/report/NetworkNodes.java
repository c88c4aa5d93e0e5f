package dev.stepnet.report;

import dev.stepnet.io.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** One column of the network's drawing: the items that have a node each, and perhaps a last node for the rest. */
final class NetworkNodes {
    private final List<Integer> shown;
    private final int[] places;

    /** {@code shown} are some of the items from 0 to {@code size}, from top to bottom. */
    NetworkNodes(int size, List<Integer> shown) {
        this.shown = shown;
        this.places = new int[size];
        Arrays.fill(places, shown.size());
        for (int k = 0; k < shown.size(); k++) {
            places[shown.get(k)] = k;
        }
    }

    /** The node of an item. */
    int place(int item) {
        return places[item];
    }

    int hidden() {
        return places.length - shown.size();
    }

    /** {@code rest} is the word after the count of the items without a node. */
    List<Object> json(String title, String noun, IntFunction<String> name, String rest) {
        List<String> nodes = new ArrayList<>();
        shown.forEach(item -> nodes.add(Words.printable(name.apply(item))));
        if (hidden() > 0) {
            nodes.add(Html.grouped(hidden()) + " " + rest);
        }
        return List.of(title, Html.count(places.length, noun), nodes, hidden() > 0);
    }
}
