package dev.stepnet.cli;

import dev.stepnet.io.file.Source;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.Map;

/** What a command reads from memory and writes to it, in place of the files of these names. */
record Attachments(Map<Path, Source> inputs, Map<Path, ByteArrayOutputStream> outputs) {
    static final Attachments NONE = new Attachments(Map.of(), Map.of());
}
