package dev.stepnet.search;

import dev.stepnet.output.Evaluation;
import org.apache.commons.numbers.fraction.BigFraction;

/** The best network so far, and a bound that holds for every network of the class. */
public record Standing(Evaluation incumbent, BigFraction lower, long nodes) {}
