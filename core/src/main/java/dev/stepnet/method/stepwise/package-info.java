/**
 * Wide sums of neurons on one or two inputs, by forward selection and swaps. The search is in doubles and only suggests
 * networks, which are scored exactly before they count. It is stopped by counted work, and so repeats exactly.
 */
package dev.stepnet.method.stepwise;
