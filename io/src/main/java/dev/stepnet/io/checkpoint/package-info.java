/**
 * Checkpoints in files. One run at a time holds a file, and each save replaces it whole or not at all.
 */
package dev.stepnet.io.checkpoint;
