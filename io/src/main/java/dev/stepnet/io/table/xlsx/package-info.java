/**
 * A sheet of an .xlsx workbook as the rows of cells that a clean CSV file would hold. Nothing here is loaded unless a
 * file is a workbook.
 */
package dev.stepnet.io.table.xlsx;
