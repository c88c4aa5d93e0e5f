package dev.stepnet.io.onnx;

import static ai.onnx.proto.OnnxMl.TensorProto.DataType.FLOAT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ai.onnx.proto.OnnxMl.TensorProto;
import dev.stepnet.data.BadInputException;
import dev.stepnet.piecewise.ReluNetwork;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ExternalDataTest {
    @TempDir
    Path root;

    private Path folder;

    @BeforeEach
    void writeWeights() throws IOException {
        folder = Files.createDirectory(root.resolve("model"));
        byte[] floats = Graph.tensor(FLOAT, new double[] {3, 5, 7}, true, 3)
                .getRawData()
                .toByteArray();
        Files.write(folder.resolve("weights"), floats);
        Files.write(Files.createDirectory(folder.resolve("part")).resolve("weights"), floats);
        Files.write(root.resolve("outside"), floats);
    }

    @Test
    void readsARangeOfAFileBesideTheModel() {
        assertEquals(3, shift(shifted("location", "weights", "length", "4")));
        assertEquals(5, shift(shifted("location", "./weights", "offset", "4", "length", "4")));
        assertEquals(7, shift(shifted("location", "part/weights", "offset", "8")));

        Graph constant = new Graph(FLOAT, 1);
        String value = constant.node("Constant", Map.of("value", external("location", "weights", "offset", "8")));
        assertEquals(7, shift(constant.output(constant.node("Add", "x", value), FLOAT)));
    }

    @Test
    void staysInTheFolder() {
        for (String location : List.of(
                "../outside",
                "part/../../outside",
                "../absent",
                root.resolve("outside").toString(),
                "part",
                "")) {
            refuses("within the model's folder", "location", location, "length", "4");
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void followsNoLinkOutOfTheFolder() throws IOException {
        Files.createSymbolicLink(folder.resolve("link"), root.resolve("outside"));
        Files.createSymbolicLink(folder.resolve("up"), root);
        refuses("within the model's folder", "location", "link", "length", "4");
        refuses("within the model's folder", "location", "up/outside", "length", "4");
    }

    @Test
    void checksOffsetsLengthsAndSizes() throws IOException {
        for (String offset : List.of("9", "13", "-4", "four", "9223372036854775807")) {
            refuses("do not fit that file's 12 bytes", "location", "weights", "offset", offset, "length", "4");
        }
        refuses("do not fit", "location", "weights", "offset", "13");
        refuses("does not hold", "location", "weights");
        refuses("does not hold", "location", "weights", "length", "0");
        try (RandomAccessFile large =
                new RandomAccessFile(folder.resolve("large").toFile(), "rw")) {
            large.setLength((64 << 20) + 1);
        }
        refuses("limit of 64 MiB", "location", "large");
    }

    /** The first tensor's weights are no numbers, which only reading it would show. */
    @Test
    void sizesAreRefusedBeforeAnyTensorIsRead() throws IOException {
        try (RandomAccessFile large =
                new RandomAccessFile(folder.resolve("large").toFile(), "rw")) {
            large.writeInt(-1);
            large.setLength(64 << 20);
        }
        Map<String, TensorProto> seconds = Map.of(
                "limit of 64 MiB", external("location", "large"),
                "limits of 1000000 values",
                        external("location", "large", "offset", "4").toBuilder()
                                .addDims((16 << 20) - 1)
                                .build(),
                "does not hold", external("location", "large", "offset", "4"),
                "a weight is NaN", external("location", "weights", "length", "4"));
        seconds.forEach((part, second) -> {
            Graph graph = new Graph(FLOAT, 1);
            String sum = graph.node("Add", "x", graph.stored(external("location", "large", "length", "4")));
            graph.output(graph.node("Add", sum, graph.stored(second)), FLOAT);
            String message =
                    assertThrows(BadInputException.class, () -> shift(graph)).getMessage();
            assertTrue(message.contains(part), message);
        });
    }

    @Test
    void saysWhereTheFileShouldBe() {
        refuses("'absent', which is missing; put it beside the model", "location", "absent");
        refuses("is missing", "location", "a\0b");
        shifted("location", "weights").isRefused("standard input");
    }

    private void refuses(String part, String... entries) {
        String message = assertThrows(BadInputException.class, () -> shift(shifted(entries)))
                .getMessage();
        assertTrue(message.contains(part), message);
    }

    private int shift(Graph graph) {
        OnnxOptions options = new OnnxOptions(folder.resolve("model.onnx"), List.of(), List.of(), what -> {});
        return ((ReluNetwork) OnnxReader.read(graph.bytes(), options))
                .output()
                .bias()
                .intValue();
    }

    private static Graph shifted(String... entries) {
        Graph graph = new Graph(FLOAT, 1);
        return graph.output(graph.node("Add", "x", graph.stored(external(entries))), FLOAT);
    }

    /** One float, with keys and values in turn. */
    private static TensorProto external(String... entries) {
        TensorProto.Builder tensor = TensorProto.newBuilder()
                .setDataType(FLOAT.getNumber())
                .setDataLocation(TensorProto.DataLocation.EXTERNAL);
        for (int i = 0; i < entries.length; i += 2) {
            tensor.addExternalDataBuilder().setKey(entries[i]).setValue(entries[i + 1]);
        }
        return tensor.build();
    }
}
