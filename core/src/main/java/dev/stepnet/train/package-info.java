/**
 * One fit from start to end: the list of methods, the check of the result, and checkpoints.
 */
package dev.stepnet.train;
