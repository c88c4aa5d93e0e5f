/**
 * The losses that a caller can ask for, and the interface for a caller's own.
 */
package dev.stepnet.loss;
