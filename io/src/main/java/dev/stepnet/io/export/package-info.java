/**
 * Writes a model as ONNX, C, Python or SQL, to run without stepnet.
 *
 * <p>{@link dev.stepnet.io.export.Lowered} turns the exact weights into doubles once, and every target spells out that
 * one computation. {@link dev.stepnet.io.export.Accuracy} states what the doubles lose. Users' names, levels and labels
 * are always quoted, and a model that a target cannot hold is refused.
 */
package dev.stepnet.io.export;
