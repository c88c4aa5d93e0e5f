/**
 * The dynamic program for one input. The cost of a piece is only ever used as a safely rounded bound.
 */
package dev.stepnet.method.segment;
