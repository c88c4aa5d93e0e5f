package dev.stepnet.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Constructions;
import dev.stepnet.NetworkCompiler;
import dev.stepnet.data.BadInputException;
import dev.stepnet.network.Network;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceFileTest {
    private static final String PIECES = "inputs größe\n1 if größe > 0\n0 otherwise\n";

    @TempDir
    Path folder;

    @Test
    void aScikitLearnTreeKeepsItsPredictions() throws IOException {
        assertEquals(2, compiled("sklearn-tree").layers().size());
    }

    @Test
    void oneReluLayerNeedsOneThresholdLayer() throws IOException {
        assertEquals(1, compiled("sklearn-relu-16").layers().size());
    }

    @Test
    void otherEnsemblesKeepTheirPredictions() throws IOException {
        for (String name : List.of("sklearn-adaboost", "sklearn-bagging", "catboost-classifier")) {
            assertEquals(List.of("female", "male"), compiled(name).labels());
        }
        assertEquals(
                2, compiled("xgboost-classifier", "female", "male").layers().size());
        assertEquals(2, compiled("lightgbm-categories").layers().size());
    }

    @Test
    void aPyTorchModelFindsItsWeightsBesideIt() throws IOException {
        refuses(file(resource("pytorch-external.onnx")), List.of(), "'pytorch-external.onnx.data', which is missing");
        Files.write(folder.resolve("pytorch-external.onnx.data"), resource("pytorch-external.onnx.data"));
        assertEquals(1, compiled("pytorch-external").layers().size());
    }

    @Test
    void aLinearModelIsOneLawOrOneNeuron() throws IOException {
        assertEquals(List.of(), compiled("sklearn-linear").layers());
        assertEquals(
                List.of(1),
                compiled("sklearn-logistic").layers().stream().map(List::size).toList());
    }

    @Test
    void labelsMakeAClassifierButReplaceNoNames() throws IOException {
        assertEquals(2, compiled("pytorch-logits", "female", "male").layers().size());
        String message = assertThrows(BadInputException.class, () -> compiled("sklearn-bagging", "a", "b"))
                .getMessage();
        assertTrue(message.contains("has the labels 'female' and 'male'"), message);
        assertThrows(BadInputException.class, () -> compiled("pytorch-logits", "one"));
    }

    @Test
    void theContentTellsTheKind() throws IOException {
        Optional<?> pieces = Optional.of(SourceFile.parsePieces(PIECES));
        assertEquals(pieces, SourceFile.read(file(PIECES.getBytes(UTF_8))).pieces());
        assertEquals(
                pieces,
                SourceFile.read(file(("\ufeff" + PIECES).getBytes(UTF_16LE))).pieces());
        assertEquals(pieces, SourceFile.read(file(PIECES.getBytes(UTF_16))).pieces());
        assertTrue(SourceFile.read(file(resource("sklearn-tree.onnx"))).forest().isPresent());
        assertTrue(SourceFile.read(file(resource("sklearn-relu-16.onnx")))
                .reluNetwork()
                .isPresent());

        Path model = folder.resolve("model.onnx");
        ModelFile.save(Constructions.braid(3), model);
        assertEquals(Optional.of(Constructions.braid(3)), SourceFile.read(model).network());
        Files.writeString(model, "\ufeff\n " + Files.readString(model));
        assertEquals(Optional.of(Constructions.braid(3)), SourceFile.read(model).network());
        assertEquals(Optional.empty(), SourceFile.read(model).pieces());
    }

    @Test
    void refusalsNameTheFile() throws IOException {
        Path tree = file(resource("sklearn-tree.onnx"));
        refuses(tree, List.of("a", "b"), "3 inputs, but the option 'names' gives 2");
        refuses(tree, List.of("a", "b", "a"), "named twice");
        refuses(file(PIECES.getBytes(UTF_8)), List.of("a"), "the option 'names' is for ONNX");
        refuses(file(PIECES.getBytes(ISO_8859_1)), List.of(), "line 1, column 10: this is not UTF-8");
        refuses(file(Arrays.copyOf(resource("sklearn-tree.onnx"), 2_000)), List.of(), "cut short");
        refuses(folder.resolve("absent"), List.of(), "no such file");
        try (RandomAccessFile large = new RandomAccessFile(tree.toFile(), "rw")) {
            large.setLength((64 << 20) + 1);
        }
        refuses(tree, List.of(), "limit of 64 MiB");
    }

    /** Compiles a model, and checks it against the predictions of the library that trained it. */
    private Network compiled(String name, String... labels) throws IOException {
        List<List<String>> table = new String(resource(name + ".points.csv"), UTF_8)
                .lines()
                .map(line -> List.of(line.split(",", -1)))
                .toList();
        List<String> names = table.get(0).subList(0, 3);
        Network network = SourceFile.read(file(resource(name + ".onnx")), names, List.of(labels))
                .compile(NetworkCompiler.builder().build())
                .network();
        assertEquals(names, network.inputs());
        for (List<String> row : table.subList(1, table.size())) {
            double output = network.output(
                            row.stream().limit(3).map(BigDecimal::new).toList())
                    .doubleValue();
            if (network.labels().isEmpty()) {
                double value = Double.parseDouble(row.get(3));
                assertEquals(value, output, 1e-5 * Math.max(1, Math.abs(value)), () -> name + row);
            } else {
                assertEquals(row.get(3), network.labels().get(output > 0 ? 1 : 0), () -> name + row);
            }
        }
        return network;
    }

    private static void refuses(Path file, List<String> names, String part) {
        String message = assertThrows(BadInputException.class, () -> SourceFile.read(file, names))
                .getMessage();
        assertTrue(message.contains(file.toString()) && message.contains(part), message);
    }

    private Path file(byte[] content) throws IOException {
        return Files.write(Files.createTempFile(folder, "source", ""), content);
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream stream = SourceFileTest.class.getResourceAsStream("onnx/" + name)) {
            return stream.readAllBytes();
        }
    }
}
