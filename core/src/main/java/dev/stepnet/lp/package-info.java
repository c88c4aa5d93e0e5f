/**
 * Linear programs. The simplex method in doubles suggests a vertex, and the one in integers confirms or corrects it.
 */
package dev.stepnet.lp;
