/**
 * The entry points: {@link dev.stepnet.Trainer} fits, {@link dev.stepnet.Selector} chooses a size, {@link
 * dev.stepnet.NetworkCompiler} compiles, and {@link dev.stepnet.VariationSolver} measures hardness. Results are
 * immutable. Bad input ends in a {@link dev.stepnet.data.BadInputException}.
 */
package dev.stepnet;
