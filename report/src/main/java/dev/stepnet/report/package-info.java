/**
 * A model, and optionally the rows of a table, as one HTML page that works offline. Names and labels from the user's
 * files are always written as text, never as markup.
 */
package dev.stepnet.report;
