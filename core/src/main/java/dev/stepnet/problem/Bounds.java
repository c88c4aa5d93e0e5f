package dev.stepnet.problem;

import dev.stepnet.objective.Evaluation;
import org.apache.commons.numbers.fraction.BigFraction;

/** The best network so far, and a bound that holds for every network of the class. */
public record Bounds(Evaluation incumbent, BigFraction lower, long nodes) {}
