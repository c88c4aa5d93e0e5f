/**
 * Turns a table's rows into a network's inputs. For training it chooses the columns and finds each one's coding; for a
 * model that exists it applies the saved codings, and predicts.
 */
package dev.stepnet.io.coding;
