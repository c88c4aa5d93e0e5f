package dev.stepnet.problem;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import java.math.BigDecimal;
import java.util.Optional;

/** The targets that Poisson loss takes. Its bounds rely on sums of them being far from the ends of a double's range. */
public final class CountRange {
    private static final BigDecimal LEAST = new BigDecimal("1e-100");
    private static final BigDecimal MOST = new BigDecimal("1e100");

    private CountRange() {}

    /** What Poisson loss needs, if this target does not meet it. */
    public static Optional<String> objection(BigDecimal target) {
        if (target.signum() < 0) {
            return Optional.of("poisson loss needs targets of 0 or more");
        }
        return target.signum() > 0 && (target.compareTo(LEAST) < 0 || target.compareTo(MOST) > 0)
                ? Optional.of("poisson loss needs targets of 0, or between 1e-100 and 1e100")
                : Optional.empty();
    }

    /** Refuses the first target that is out of range. */
    public static void check(Column targets) {
        for (int row = 0; row < targets.size(); row++) {
            Optional<String> objection = objection(targets.get(row));
            if (objection.isPresent()) {
                throw new BadInputException(
                        objection.get() + ", but the target at index " + row + " is " + targets.get(row));
            }
        }
    }
}
