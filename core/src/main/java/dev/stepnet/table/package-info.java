/**
 * A data set's columns as integers, in an order of rows that depends only on their values, grouped into points and
 * cells.
 */
package dev.stepnet.table;
