/**
 * Makes the best network readable without making it worse. Each step ends in an exact evaluation.
 */
package dev.stepnet.postsolve;
