package dev.stepnet.method.sparse;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers directions, which neighbouring simplices and subsets share. That changes neither a result nor the work counted. */
final class DirectionCache {
    private final Directions directions;
    private final Map<Directions.Weights, Directions.Direction> known = new ConcurrentHashMap<>();
    private volatile long capacity;

    DirectionCache(Directions directions) {
        this.directions = directions;
        capacity = Math.min(160L << 20, Runtime.getRuntime().maxMemory() / 10) / (200 + 8L * directions.size());
    }

    Directions.Direction of(Directions.Weights weights, Directions.Buffers buffers) {
        Directions.Direction direction = known.get(weights);
        if (direction == null) {
            if (known.size() > capacity) {
                known.clear();
            }
            direction = directions.of(weights, buffers);
            known.put(weights, direction);
        }
        return direction;
    }

    void clear() {
        known.clear();
    }

    /** Forgets all, and keeps less from now on. */
    synchronized void shed() {
        known.clear();
        capacity /= 4;
    }
}
