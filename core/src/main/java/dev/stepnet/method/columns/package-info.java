/**
 * Column generation over halfspaces, for a penalised layer and for the variation of a function. Doubles suggest the
 * columns and the duals; bounds rest on whole-number duals and an exact pricing.
 */
package dev.stepnet.method.columns;
