package dev.stepnet.method.stepwise;

import java.util.List;

/** Ranks the neurons of some directions by their Newton gain, given the neurons of a solved fit. */
interface Proposer {
    /** The best neuron to add of each direction that has one, the best first. */
    List<Proposal> additions(SumFit fit);

    /** For each of the fit's neurons that has one, a promising replacement, the best first. */
    List<Proposal> swaps(SumFit fit);

    /** How many of a direction's cuts lie between two that are ranked. */
    int spacing(SortedDirection direction);
}
