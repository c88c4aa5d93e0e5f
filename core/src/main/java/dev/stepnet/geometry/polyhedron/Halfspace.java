package dev.stepnet.geometry.polyhedron;

/** Where a neuron fires, which is an open halfspace, or where it is silent, which is a closed one. */
public record Halfspace(Hyperplane form, boolean fires) {
    public static Halfspace above(Hyperplane form) {
        return new Halfspace(form, true);
    }

    public static Halfspace below(Hyperplane form) {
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
