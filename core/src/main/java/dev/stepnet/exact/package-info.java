/**
 * Integer vectors, fraction-free elimination, and the error constants that let doubles decide.
 */
package dev.stepnet.exact;
