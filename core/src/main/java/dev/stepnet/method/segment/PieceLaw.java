package dev.stepnet.method.segment;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.ExactMoments;
import dev.stepnet.objective.OutputFit;
import dev.stepnet.objective.Problem;
import dev.stepnet.postsolve.Centring;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The best law of one piece. */
interface PieceLaw {
    Affine exact();

    /** The law with each number rounded to so many significant digits. */
    Affine rounded(int digits);

    /** About the piece's loss under the exact law, in the problem's unit. */
    double loss();

    static PieceLaw of(Series series, int from, int to, Meter meter) {
        Problem problem = series.problem();
        PieceLaw mean = Mean.of(series, from, to, meter);
        if (mean != null) {
            return mean;
        }
        RowPartition piece = series.cell(from, to);
        if (!problem.loss().countsErrors()) {
            OutputFit fit = new ConvexOutput(problem).fit(piece, meter);
            return new Solved(
                    fit.network().base(), fit.upper().divide(problem.unit()).doubleValue());
        }
        Evaluation label = Stream.of(-1, 1)
                .map(sign -> NetworkWeights.withoutNeurons(Affine.constant(BigFraction.of(sign.intValue()))))
                .map(network -> Evaluation.of(problem, network, piece, meter))
                .min(Comparator.comparing(Evaluation::loss))
                .orElseThrow();
        return new Solved(
                label.network().base(), label.loss().divide(problem.unit()).doubleValue());
    }

    /** A law from the loss's own solver. */
    record Solved(Affine exact, double loss) implements PieceLaw {
        @Override
        public Affine rounded(int digits) {
            return Centring.round(exact, digits);
        }
    }

    /** A constant under squared loss. Its fraction is not reduced, which on short pieces takes most of the time. */
    record Mean(BigInteger numerator, BigInteger denominator, double loss) implements PieceLaw {
        /** Null for any other law, and for a piece without weight. */
        static @Nullable Mean of(Series series, int from, int to, Meter meter) {
            Problem problem = series.problem();
            IntegerColumn target = problem.target();
            Integers weights = problem.table().weights().values();
            Integers targets = target.values();
            if (!problem.loss().isQuadratic() || problem.lawSize() > 1) {
                return null;
            }
            meter.spend(50L * Meter.BIG);
            BigInteger[][] moments = ExactMoments.of(problem, series.rows(from, to), meter);
            BigInteger weight = moments[0][0];
            BigInteger total = moments[1][0];
            if (weight.signum() == 0) {
                return null;
            }
            BigFraction unit = target.unit();
            BigFraction offset = target.offset();
            BigInteger divisor = weight.multiply(unit.getDenominator());
            return new Mean(
                    total.multiply(unit.getNumerator())
                            .multiply(offset.getDenominator())
                            .add(divisor.multiply(offset.getNumerator())),
                    divisor.multiply(offset.getDenominator()),
                    Rounding.ratio(
                            moments[1][1].multiply(weight).subtract(total.multiply(total)),
                            weight.shiftLeft(weights.bits() + 2 * targets.bits())));
        }

        @Override
        public Affine exact() {
            return Affine.constant(BigFraction.of(numerator, denominator));
        }

        @Override
        public Affine rounded(int digits) {
            return Affine.constant(Fractions.of(new BigDecimal(numerator)
                    .divide(new BigDecimal(denominator), new MathContext(digits, RoundingMode.HALF_EVEN))));
        }
    }
}
