/**
 * Folds, criteria and resampling. Draws are seeded, and do not depend on the order of the rows.
 */
package dev.stepnet.select;
