/**
 * A table as a header and rows, whichever kind of file holds it, and its columns as numbers, dates or text. What is
 * skipped or decided gets a notice. Where two readings are possible, the error names the option that settles it.
 */
package dev.stepnet.io.table;
