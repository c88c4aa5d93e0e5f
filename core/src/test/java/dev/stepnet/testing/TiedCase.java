package dev.stepnet.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Fit;
import dev.stepnet.Trainer;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.work.Meter;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A case with a ridge, common columns, or both, and perhaps a limit on each neuron's inputs.
 *
 * @param maxInputs 0 for no limit
 */
public record TiedCase(Case plain, List<Integer> common, double ridge, int maxInputs) {
    /** Ties a case at random. Only some losses get a ridge, and only a base has common columns. */
    public static TiedCase of(Case from, Random random) {
        boolean ridged = ModelClass.RIDGE_LOSSES.contains(from.loss()) && random.nextInt(4) > 0;
        int column = random.nextInt(from.rows().get(0).x().size());
        List<Integer> common = !ridged || random.nextInt(3) == 0 ? List.of(column) : List.of();
        Case plain = from.withClass(
                from.regressors().stream().filter(j -> !common.contains(j)).toList(),
                from.hasBase() || !common.isEmpty(),
                from.minRows());
        return new TiedCase(
                plain, common, ridged ? Case.pick(random, List.of(0.001, 0.3, 2.5, 2.5, 40.0)) : 0, random.nextInt(2));
    }

    public Trainer.Builder trainer() {
        Trainer.Builder builder = plain.trainer().common(Case.names(common)).ridge(ridge);
        return maxInputs == 0 ? builder : builder.maxInputs(maxInputs);
    }

    public ModelClass modelClass() {
        return plain.modelClass()
                .with(ModelClass.COMMON, Case.names(common))
                .with(ModelClass.RIDGE, Fractions.shortestDecimal(ridge))
                .with(ModelClass.MAX_INPUTS, maxInputs);
    }

    public Problem problem() {
        return Problem.of(plain.dataset(), modelClass(), Meter.unlimited());
    }

    BigFraction lambda() {
        return Fractions.of(Fractions.shortestDecimal(ridge));
    }

    private BigFraction average(Function<Case.Row, BigFraction> value) {
        BigFraction sum = BigFraction.ZERO;
        BigFraction weight = BigFraction.ZERO;
        for (Case.Row row : plain.rows()) {
            sum = sum.add(value.apply(row).multiply(Fractions.of(row.weight())));
            weight = weight.add(Fractions.of(row.weight()));
        }
        return sum.divide(weight);
    }

    BigFraction mean(int column) {
        return average(row -> Fractions.of(row.x().get(column)));
    }

    BigFraction variance(int column) {
        BigFraction mean = mean(column);
        return average(row -> Fractions.of(row.x().get(column)).subtract(mean).pow(2));
    }

    /** A network's loss and ridge, by their definitions. */
    public BigFraction objective(Network network) {
        IntUnaryOperator column =
                index -> Integer.parseInt(network.inputs().get(index).substring(1));
        BigFraction squares = BigFraction.ZERO;
        for (Affine term : network.terms()) {
            squares = squares.add(
                    term.apply(index -> mean(column.applyAsInt(index))).pow(2));
        }
        for (Affine law : Stream.concat(Stream.of(network.base()), network.terms().stream())
                .toList()) {
            for (var slope : law.weights().entrySet()) {
                squares = squares.add(slope.getValue().pow(2).multiply(variance(column.applyAsInt(slope.getKey()))));
            }
        }
        return Audit.loss(plain, network).add(lambda().multiply(squares));
    }

    /** Fits, and checks that the network is of the class and has the objective that is reported. */
    public Fit audited(Trainer.Builder trainer) {
        Fit fit;
        try {
            fit = trainer.build().fit(plain.dataset());
        } catch (RuntimeException e) {
            throw new AssertionError(e + " for " + this, e);
        }
        Network network = fit.network();
        if (plain.loss().kind() == Loss.Kind.LOGISTIC || plain.loss().kind() == Loss.Kind.POISSON) {
            assertEquals(
                    objective(network).doubleValue(), fit.objective(), 1e-10 * fit.objective() + 1e-13, this::toString);
        } else {
            assertEquals(objective(network), fit.exactObjective(), this::toString);
        }
        for (Affine term : network.terms()) {
            term.weights()
                    .keySet()
                    .forEach(index -> assertTrue(
                            Case.names(plain.regressors())
                                    .contains(network.inputs().get(index)),
                            this::toString));
        }
        assertTrue(fit.regions().stream().allMatch(region -> region.rows() >= plain.minRows()), this::toString);
        return fit;
    }
}
