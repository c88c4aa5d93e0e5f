package dev.stepnet.cli;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.FileErrors;
import dev.stepnet.io.file.OutputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where {@code --out} points, checked before the work starts. */
record Destination(Terminal terminal, Path path) {
    static Destination checked(Terminal terminal, Path path, Path... inputs) {
        Destination destination = new Destination(terminal, path);
        if (!destination.isStandardOutput() && terminal.attachedOutput(path).isEmpty()) {
            for (Path input : inputs) {
                requireDistinct(path, input);
            }
            OutputFile.requireWritable(path);
        }
        return destination;
    }

    private static void requireDistinct(Path path, Path input) {
        // Standard input may be redirected from the very file.
        Path read = Terminal.isStandard(input) ? Path.of("/dev/stdin") : input;
        try {
            if (Files.isRegularFile(path) && Files.exists(read) && Files.isSameFile(path, read)) {
                throw new BadInputException("--out " + path + " would overwrite an input file; choose another name");
            }
        } catch (IOException e) {
            throw FileErrors.cannotWrite(path, e);
        }
    }

    boolean isStandardOutput() {
        return Terminal.isStandard(path) || path.equals(Path.of("/dev/stdout"));
    }

    void requireApartFromJson(boolean json) {
        if (json && isStandardOutput()) {
            throw new BadInputException("--json and --out - both need standard output; give --out a file");
        }
    }

    /** Prints a command's result, or gives it as notices if the file takes standard output. */
    void printBeside(String result) {
        if (isStandardOutput()) {
            result.lines().forEach(terminal::notice);
        } else {
            terminal.print(result);
        }
    }

    void write(OutputFile.Content content) {
        writeBytes(OutputFile.Bytes.ofUtf8(content));
    }

    void writeBytes(OutputFile.Bytes content) {
        if (isStandardOutput()) {
            terminal.writeBytes(content);
        } else {
            terminal.attachedOutput(path)
                    .ifPresentOrElse(memory -> write(content, memory), () -> OutputFile.writeBytes(path, content));
        }
    }

    private void write(OutputFile.Bytes content, OutputStream memory) {
        try {
            content.writeTo(memory);
        } catch (IOException e) {
            throw FileErrors.cannotWrite(path, e);
        }
    }
}
