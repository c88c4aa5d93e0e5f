/**
 * Cells and rows of cells, as both text and workbooks give them: what one cell holds, and how a whole column writes
 * its numbers and dates. Numbers are exact, and no single cell that may be a typo decides for a column.
 */
package dev.stepnet.io.table.cell;
