package dev.stepnet.objective;

import dev.stepnet.network.Affine;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.LinearForm;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** A law's residuals, target less output, as integers over one denominator. */
public final class Residuals {
    private final Problem problem;
    private final LinearForm form;

    Residuals(Problem problem, Affine law) {
        this.problem = problem;
        form = new LinearForm(of(law), columns(problem));
    }

    /** The residual as a function of the {@link #columns}. */
    public static Affine of(Affine law) {
        return Affine.of(Map.of(IntegerTable.UNREAD, BigFraction.ONE), BigFraction.ZERO)
                .minus(law);
    }

    public static List<IntegerColumn> columns(Problem problem) {
        return Stream.concat(problem.table.regressors().stream(), Stream.of(problem.target))
                .toList();
    }

    BigInteger denominator() {
        return form.denominator();
    }

    /** Joins a function of each row's numerator and weight, starting from 0. */
    BigInteger fold(int[] rows, Meter meter, BinaryOperator<BigInteger> each, BinaryOperator<BigInteger> join) {
        BigInteger result = BigInteger.ZERO;
        for (int row : rows) {
            meter.spend((long) Meter.BIG * (3 + form.cost()));
            result = join.apply(result, each.apply(form.numerator(row), problem.weight(row)));
        }
        return result;
    }
}
