package dev.stepnet.bench;

import java.util.List;
import java.util.Locale;

/** A question about speed. Its cases are in the file of its name. */
enum Suite {
    NEURON("One neuron"),
    SPARSE("One neuron on a few of many columns"),
    COLUMNS("Other classes on a few of many columns"),
    SERIES("One input"),
    BREAKS("Any number of breaks, at a cost"),
    KNOTS("Continuous broken lines"),
    SIZES("Other sizes, on one thread"),
    LOSSES("Other losses and deep shapes, on one thread"),
    THREADS("One thread and two"),
    SCALE("Many rows"),
    ANYTIME("Many inputs, wide and deep layers"),
    PRIZE("The hardest tables");

    private final String title;

    Suite(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    List<Peer> peers() {
        return switch (this) {
            case NEURON -> List.of(Peer.HIGHS, Peer.DDALPHA);
            case SPARSE -> List.of(Peer.HIGHS);
            case SERIES -> List.of(Peer.RUPTURES, Peer.STRUCCHANGE);
            case BREAKS -> List.of(Peer.RUPTURES);
            case KNOTS -> List.of(Peer.SEGMENTED);
            default -> List.of();
        };
    }
}
