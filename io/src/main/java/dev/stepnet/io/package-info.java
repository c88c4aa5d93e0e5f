/**
 * Tables, models and sources as files. A {@link dev.stepnet.io.TableReader} reads the rows to train on, and a
 * {@link dev.stepnet.io.Model} is what comes of training. Files are written
 * whole or not at all, and one that cannot be used ends in a {@link dev.stepnet.data.BadInputException}.
 */
package dev.stepnet.io;
