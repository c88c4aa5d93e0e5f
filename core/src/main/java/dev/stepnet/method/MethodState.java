package dev.stepnet.method;

/**
 * What a method needs in order to go on with a proof.
 *
 * @param format names the method and the layout of the bytes. A released format never changes its meaning
 */
public record MethodState(String format, byte[] bytes) {}
