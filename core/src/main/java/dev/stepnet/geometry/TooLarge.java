package dev.stepnet.geometry;

/** A cone would have more dimensions or rays than can be kept. Nothing is known about the neurons in it. */
public final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;

    public TooLarge() {
        super(null, null, false, false);
    }
}
