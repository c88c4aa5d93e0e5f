package dev.stepnet.io.onnx;

import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import com.google.protobuf.ByteString;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Decodes the tensors that a file stores, from raw bytes or from typed fields. */
final class TensorDecoder {
    private TensorDecoder() {}

    static Tensor tensor(TensorProto proto) {
        DataType type = type(proto.getDataType());
        List<Symbol> cells = switch (type) {
            case STRING -> texts(proto.getStringDataList());
            case FLOAT, DOUBLE -> constants(reals(proto));
            default -> constants(integers(proto));
        };
        return new Tensor(type, shape(proto), cells);
    }

    private static int[] shape(TensorProto proto) {
        return proto.getDimsList().stream().mapToInt(TensorDecoder::length).toArray();
    }

    /** The number of values in its shape, which is within the limit. */
    static int size(TensorProto proto) {
        return Tensor.size(shape(proto));
    }

    static BadInputException wrongSize(TensorProto proto) {
        return new BadInputException(name(proto) + " does not hold the " + size(proto) + " values of its shape");
    }

    static DataType type(int code) {
        DataType type = DataType.forNumber(code);
        if (type == null) {
            throw new BadInputException("the element type number " + code + " is not supported");
        }
        return type;
    }

    /** Narrows a length so that one out of range stays so. */
    static int length(long length) {
        return (int) Math.max(-2, Math.min(length, Tensor.MAX_SIZE + 1L));
    }

    /** These may be infinite or NaN. */
    static double[] reals(TensorProto proto) {
        List<? extends Number> numbers = switch (type(proto.getDataType())) {
            case FLOAT -> numbers(proto, proto.getFloatDataList(), Float.BYTES, ByteBuffer::getFloat);
            case DOUBLE -> numbers(proto, proto.getDoubleDataList(), Double.BYTES, ByteBuffer::getDouble);
            default -> throw unsupported(proto);
        };
        return numbers.stream().mapToDouble(Number::doubleValue).toArray();
    }

    static long[] integers(TensorProto proto) {
        List<? extends Number> numbers = switch (type(proto.getDataType())) {
            case INT64 -> numbers(proto, proto.getInt64DataList(), Long.BYTES, ByteBuffer::getLong);
            case INT32 -> numbers(proto, proto.getInt32DataList(), Integer.BYTES, ByteBuffer::getInt);
            case UINT8, BOOL -> numbers(proto, proto.getInt32DataList(), 1, bytes -> bytes.get() & 0xff);
            default -> throw unsupported(proto);
        };
        return numbers.stream().mapToLong(Number::longValue).toArray();
    }

    private static <T> List<T> numbers(TensorProto proto, List<T> typed, int width, Function<ByteBuffer, T> next) {
        ByteBuffer bytes = proto.getRawData().asReadOnlyByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        int count = size(proto);
        if (bytes.hasRemaining() ? bytes.remaining() != count * width : typed.size() != count) {
            throw wrongSize(proto);
        }
        return bytes.hasRemaining()
                ? Stream.generate(() -> next.apply(bytes)).limit(count).toList()
                : typed;
    }

    private static BadInputException unsupported(TensorProto proto) {
        return new BadInputException(name(proto) + " has the element type " + type(proto.getDataType())
                + ", which is not supported here; export the model with float or double weights");
    }

    static String name(TensorProto proto) {
        return proto.getName().isEmpty() ? "a tensor" : "the tensor " + Words.quote(proto.getName());
    }

    static BigFraction exact(double value) {
        if (!Double.isFinite(value)) {
            throw new BadInputException("a weight is " + value + ", so the model computes no real function");
        }
        return BigFraction.from(value);
    }

    static List<Symbol> constants(double[] values) {
        return Arrays.stream(values)
                .<Symbol>mapToObj(value -> new Symbol.Constant(exact(value)))
                .toList();
    }

    static List<Symbol> constants(long[] values) {
        return Arrays.stream(values).<Symbol>mapToObj(Symbol.Constant::of).toList();
    }

    static List<Symbol> texts(List<ByteString> values) {
        return values.stream()
                .<Symbol>map(value -> new Symbol.Text(value.toStringUtf8()))
                .toList();
    }
}
