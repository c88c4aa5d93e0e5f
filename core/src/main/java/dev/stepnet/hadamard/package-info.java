/**
 * Hadamard matrices, and the known bounds on their variation.
 */
package dev.stepnet.hadamard;
