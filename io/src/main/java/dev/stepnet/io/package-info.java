/**
 * Tables, models and sources as files. A {@link dev.stepnet.io.TableReader} reads the rows to train on. Files are written
 * whole or not at all, and one that cannot be used ends in a {@link dev.stepnet.data.BadInputException}.
 */
package dev.stepnet.io;
