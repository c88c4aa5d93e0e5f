package dev.stepnet.io;

import dev.stepnet.data.BadInputException;
import dev.stepnet.network.Network;
import java.nio.file.Path;

/** Saves and loads networks, exactly, in the format that the command line uses. A {@link Model} also keeps the
 * training record.
 */
public final class ModelFile {
    private ModelFile() {}

    /**
     * Writes the file whole or not at all.
     *
     * @throws BadInputException if it cannot be written
     */
    public static void save(Network network, Path file) {
        Model.of(network).save(file);
    }

    /** As {@link #save(Network, Path)}, with the codings of the table that the network was trained on. */
    public static void save(Network network, CodedTable table, Path file) {
        Model.of(network, table).save(file);
    }

    /**
     * Reads the network of a model file. {@link TableReader#forModel} reads rows for it.
     *
     * @throws BadInputException if the file is unreadable, damaged or of a newer version
     */
    public static Network load(Path file) {
        return Model.load(file).network();
    }
}
