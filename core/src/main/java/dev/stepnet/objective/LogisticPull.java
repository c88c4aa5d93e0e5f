package dev.stepnet.objective;

/**
 * Logistic loss, whose pull is the chance p of the wrong label. Moving it by d = p (1 - p) s keeps it a chance while
 * abs(s) is at most 1, and lowers the line by a relative entropy, which is at most d^2 / (p (1 - p)).
 */
final class LogisticPull implements TangentLoss {
    /** The table has this many margins to the unit. */
    private static final int KNOTS = 64;

    private static final int LAST = 24;

    /** The odds and the loss at each knot, and 1 / (1 + odds). */
    private static final double[] TABLE = new double[3 * (KNOTS * LAST + 1)];

    static {
        for (int knot = 0; knot <= KNOTS * LAST; knot++) {
            double margin = (double) knot / KNOTS;
            double odds = LogisticLoss.odds(margin);
            TABLE[3 * knot] = odds;
            TABLE[3 * knot + 1] = LogisticLoss.atMargin(margin, odds);
            TABLE[3 * knot + 2] = 1 / (1 + odds);
        }
    }

    @Override
    public double target(Problem problem, int row) {
        return problem.table.isPositive(row) ? 1 : -1;
    }

    /** Series from the nearest knot give the odds and the loss to a few roundings, several times as fast as StrictMath. */
    @Override
    public void touch(double target, double output, double width, boolean cautious, Tangent into) {
        double size = Math.abs(output);
        double odds;
        double loss;
        if (size < LAST) {
            int knot = (int) (size * KNOTS + 0.5);
            double t = (double) knot / KNOTS - size;
            double change = TABLE[3 * knot]
                    * t
                    * (1 + t * (1.0 / 2 + t * (1.0 / 6 + t * (1.0 / 24 + t * (1.0 / 120 + t * (1.0 / 720))))));
            double x = change * TABLE[3 * knot + 2];
            odds = TABLE[3 * knot] + change;
            loss = TABLE[3 * knot + 1]
                    + x * (1 - x * (1.0 / 2 - x * (1.0 / 3 - x * (1.0 / 4 - x * (1.0 / 5 - x * (1.0 / 6))))));
        } else {
            odds = LogisticLoss.odds(size);
            loss = odds * (1 - odds / 2);
        }
        double margin = target * output;
        double likelier = 1 / (1 + odds);
        into.pull = target * (margin > 0 ? odds : 1) * likelier;
        into.curvature = cautious && size > 0.1 ? (likelier - 0.5) / size : odds * likelier * likelier;
        into.loss = loss + (size - margin) / 2;
        into.value = into.loss;
        into.smoothed = into.loss;
    }

    @Override
    public double room(double width) {
        return 0.99;
    }
}
