/**
 * Tables in memory, as exact decimals, with the limits on their size and the error for bad input.
 */
package dev.stepnet.data;
