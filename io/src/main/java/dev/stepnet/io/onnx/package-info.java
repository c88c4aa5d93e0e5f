/**
 * Reads an ONNX model as an exact function: trees, a ReLU network or a linear model.
 *
 * <p>{@link dev.stepnet.io.onnx.OnnxReader} runs the graph on one row of symbols, in exact arithmetic. An operator that
 * is not known, or that runtimes read in different ways, is refused by name. A file may come from anyone, so every size
 * and the amount of work have limits.
 */
package dev.stepnet.io.onnx;
