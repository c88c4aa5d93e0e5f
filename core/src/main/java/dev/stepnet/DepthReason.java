package dev.stepnet;

import java.util.Optional;

/** Why one hidden layer can or cannot compute a function. Later releases may add reasons. */
public enum DepthReason {
    /** The function breaks nowhere, and needs no hidden layer. */
    AFFINE,
    /** It is a sum of steps: it changes in one way along the whole of each wall, and has no other break. */
    SUM_OF_STEPS,
    /** A classifier's label is the sign of a sum of steps. */
    SIGN_OF_STEPS,
    /** It changes across one wall in different ways at two places, which one hidden layer never does. */
    UNEVEN_WALL,
    /** Its walls allow only one function of one hidden layer, and at some point that has another value. */
    EXCEPTIONAL_POINT,
    /** A classifier's label is no sum of steps, but may yet be the sign of one. */
    UNDECIDED;

    /** Whether at most one hidden layer is enough, if that is known. */
    public Optional<Boolean> oneLayerSuffices() {
        return this == UNDECIDED ? Optional.empty() : Optional.of(this != UNEVEN_WALL && this != EXCEPTIONAL_POINT);
    }
}
