package dev.stepnet.io;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.CheckpointStore;
import dev.stepnet.data.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointFileTest {
    private static final byte[] OLD = {1, 2, 3};
    private static final byte[] NEW = {4, 5};

    @TempDir
    Path folder;

    private final List<String> warnings = new ArrayList<>();

    private CheckpointStore store(String name) {
        return CheckpointFile.at(folder.resolve(name), warnings::add);
    }

    private List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    @Test
    void whatKilledRunsLeftIsClearedAway() throws IOException {
        Files.write(folder.resolve("state"), OLD);
        Files.write(folder.resolve(".state.stepnet-draft"), NEW);
        Files.createFile(folder.resolve(".state.stepnet-lock"));
        CheckpointStore store = store("state");
        assertArrayEquals(OLD, store.open().orElseThrow());
        assertTrue(store.save(NEW));
        store.close();
        assertArrayEquals(NEW, Files.readAllBytes(folder.resolve("state")));
        assertEquals(List.of("state"), names());
    }

    @Test
    void aFailedSaveWarnsAndKeepsTheOldFile() throws IOException {
        CheckpointStore store = store("state");
        assertTrue(store.open().isEmpty() && store.save(OLD));
        Path obstacle = Files.createDirectory(folder.resolve(".state.stepnet-draft"));
        assertFalse(store.save(NEW));
        assertArrayEquals(OLD, Files.readAllBytes(folder.resolve("state")));
        assertTrue(warnings.size() == 1 && warnings.get(0).contains("intact"), warnings::toString);
        Files.delete(obstacle);
        assertTrue(store.save(NEW));
        store.close();
    }

    @Test
    void oneRunAtATimeUnderAnyName() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("state"));
        CheckpointStore first = store("link");
        assertTrue(first.open().isEmpty());
        for (CheckpointStore second : List.of(first, store("state"))) {
            assertTrue(assertThrows(BadInputException.class, second::open)
                    .getMessage()
                    .contains("in use"));
        }
        assertTrue(first.save(OLD) && Files.isSymbolicLink(link));
        first.close();
        CheckpointStore next = store("state");
        assertArrayEquals(OLD, next.open().orElseThrow());
        next.close();
    }

    @Test
    void anInterruptedThreadStillSaves() {
        CheckpointStore store = store("state");
        Thread.currentThread().interrupt();
        try {
            assertTrue(store.open().isEmpty() && store.save(OLD));
            store.close();
        } finally {
            assertTrue(Thread.interrupted());
        }
        assertEquals(List.of(), warnings);
    }

    @Test
    void aFolderOrAMissingOneIsRefusedBeforeTheSearch() throws IOException {
        assertThrows(BadInputException.class, store(".")::open);
        assertThrows(BadInputException.class, store("missing/state")::open);
        assertEquals(List.of(), names());
    }
}
