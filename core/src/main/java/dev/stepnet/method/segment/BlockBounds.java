package dev.stepnet.method.segment;

import dev.stepnet.exact.Rounding;
import dev.stepnet.work.ForkJoin;

/**
 * A quick bound under a break cost, from short blocks of points. A path either has a break within a block and pays for
 * it, or has the whole block in one piece, which costs at least as much as its blocks do.
 */
final class BlockBounds {
    private static final int LENGTH = 16;

    private final Series series;

    /** For each block, the bound from it and all later ones. */
    private final double[] fromBlock;

    BlockBounds(Series series, Costs costs, double price, ForkJoin jobs) {
        this.series = series;
        int blocks = (series.end() + LENGTH - 1) / LENGTH;
        fromBlock = new double[blocks + 1];
        jobs.forEach(blocks, blocks * costs.price(0, end(0)), (meter, block) -> {
            double cost = costs.estimate(block * LENGTH, end(block), price / 1000, meter)
                    .lower();
            fromBlock[block] = Math.min(price, cost);
        });
        for (int block = blocks - 1; block >= 0; block--) {
            fromBlock[block] = Rounding.down(fromBlock[block] + fromBlock[block + 1], 1);
        }
    }

    private int end(int block) {
        return Math.min(series.end(), (block + 1) * LENGTH);
    }

    /** A bound on the loss of the rows after a position, with the price of the breaks between them. */
    double after(int position) {
        return fromBlock[(position + LENGTH - 1) / LENGTH];
    }
}
