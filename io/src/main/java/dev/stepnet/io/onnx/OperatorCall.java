package dev.stepnet.io.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import com.google.protobuf.ByteString;
import dev.stepnet.data.BadInputException;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A node about to be evaluated: its attributes and its operands. An absent list is an empty one.
 *
 * @param batch as in {@link GraphInputs}
 */
record OperatorCall(NodeProto node, Function<String, Tensor> values, Signals signals, long batch) {
    boolean hasInput(int index) {
        return index < node.getInputCount() && !node.getInput(index).isEmpty();
    }

    Tensor input(int index) {
        if (!hasInput(index)) {
            throw new BadInputException("its input " + (index + 1) + " is missing");
        }
        Tensor tensor = values.apply(node.getInput(index));
        signals.spend(tensor.size());
        return tensor;
    }

    /** At least one. */
    List<Tensor> inputs() {
        return IntStream.range(0, Math.max(1, node.getInputCount()))
                .mapToObj(this::input)
                .toList();
    }

    Optional<AttributeProto> attribute(String name) {
        return node.getAttributeList().stream()
                .filter(attribute -> attribute.getName().equals(name))
                .findFirst();
    }

    long integer(String name, long otherwise) {
        return attribute(name).map(AttributeProto::getI).orElse(otherwise);
    }

    double real(String name, float otherwise) {
        return attribute(name).map(AttributeProto::getF).orElse(otherwise);
    }

    String text(String name, String otherwise) {
        return attribute(name).map(found -> found.getS().toStringUtf8()).orElse(otherwise);
    }

    List<ByteString> texts(String name) {
        return attribute(name).map(AttributeProto::getStringsList).orElse(List.of());
    }

    long[] integers(String name) {
        AttributeProto found = attribute(name).orElse(AttributeProto.getDefaultInstance());
        if (found.hasT()) {
            return TensorDecoder.integers(found.getT());
        }
        long[] integers = new long[found.getIntsCount()];
        for (int i = 0; i < integers.length; i++) {
            integers[i] = found.getInts(i);
        }
        return integers;
    }

    /** A list of floats, or a tensor under the same name or with {@code _as_tensor} after it. */
    double[] reals(String name) {
        AttributeProto found = realsAttribute(name);
        if (found.hasT()) {
            return TensorDecoder.reals(found.getT());
        }
        double[] reals = new double[found.getFloatsCount()];
        for (int i = 0; i < reals.length; i++) {
            reals[i] = found.getFloats(i);
        }
        return reals;
    }

    boolean holdsDoubles(String name) {
        return realsAttribute(name).getT().getDataType() == DataType.DOUBLE_VALUE;
    }

    private AttributeProto realsAttribute(String name) {
        return attribute(name + "_as_tensor").or(() -> attribute(name)).orElse(AttributeProto.getDefaultInstance());
    }

    /** Whole numbers that older operator sets give as an attribute, and newer ones as an input. */
    long[] integersOrInput(String name, int index) {
        return hasInput(index)
                ? input(index).cells().stream().mapToLong(OperatorCall::whole).toArray()
                : integers(name);
    }

    /** A shape, in which {@link Batch#ROWS} stands for the number of rows. */
    long[] lengths(int index) {
        return hasInput(index)
                ? input(index).cells().stream()
                        .mapToLong(cell -> cell instanceof Symbol.RowCount ? Batch.ROWS : whole(cell))
                        .toArray()
                : integers("shape");
    }

    static long whole(Symbol cell) {
        if (cell instanceof Symbol.Constant constant
                && constant.value().getDenominator().abs().equals(BigInteger.ONE)
                && constant.value().getNumerator().bitLength() < Long.SIZE) {
            return constant.value().longValue();
        }
        throw new BadInputException("a shape, an axis or an index is not a constant whole number");
    }
}
