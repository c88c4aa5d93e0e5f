package dev.stepnet.method.segment;

/**
 * The error that a recurrence may make on one piece, and for which it lowers its bound.
 *
 * @param ofPiece totals this close count as equal, and any cost may fall short by as much
 * @param ofPoint what a cost may also fall short by for each point of its piece
 */
record Slack(double ofPiece, double ofPoint) {
    double ofCost(int from, int to) {
        return ofPiece + ofPoint * (to - from);
    }
}
