package dev.stepnet.testing;

import dev.stepnet.CheckpointStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A store in memory that keeps every save. */
public final class Shelf implements CheckpointStore {
    public final List<byte[]> saves = new ArrayList<>();

    public static Shelf holding(byte[] checkpoint) {
        Shelf shelf = new Shelf();
        shelf.saves.add(checkpoint);
        return shelf;
    }

    public byte[] last() {
        return saves.get(saves.size() - 1);
    }

    @Override
    public Optional<byte[]> open() {
        return saves.isEmpty() ? Optional.empty() : Optional.of(last());
    }

    @Override
    public boolean save(byte[] checkpoint) {
        return saves.add(checkpoint);
    }

    @Override
    public String toString() {
        return "shelf";
    }
}
