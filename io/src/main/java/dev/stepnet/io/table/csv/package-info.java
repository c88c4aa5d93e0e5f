/**
 * Delimited text as rows of cells, and the choice of its separator. A fault is reported with its line.
 */
package dev.stepnet.io.table.csv;
