/**
 * Compiles, compares and analyses piecewise functions, in exact arithmetic throughout.
 */
package dev.stepnet.compile;
