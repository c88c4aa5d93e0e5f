package dev.stepnet.geometry;

/** Where a neuron fires, which is an open halfspace, or where it is silent, which is a closed one. */
public record Halfspace(Form form, boolean fires) {
    public static Halfspace above(Form form) {
        return new Halfspace(form, true);
    }

    public static Halfspace below(Form form) {
        return new Halfspace(form.negated(), true);
    }

    public Halfspace complement() {
        return new Halfspace(form, !fires);
    }

    /** The halfspace of a rising form that differs from this one on its wall at most. */
    public Halfspace rising() {
        return form.isRising() ? this : new Halfspace(form.negated(), !fires);
    }
}
