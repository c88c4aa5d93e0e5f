package dev.stepnet.io.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.stepnet.data.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A value of the graph when it is run on one row. Cells are in row-major order.
 *
 * @param batchAxis the axis, of length 1 here, that runs over the rows of a {@link Batch}
 */
record Tensor(DataType type, int[] shape, List<Symbol> cells, int batchAxis) {
    static final int MAX_SIZE = 1_000_000;
    private static final int MAX_RANK = 16;

    Tensor {
        if (size(shape) != cells.size()) {
            throw new BadInputException(cells.size() + " values do not fill the shape " + Arrays.toString(shape));
        }
        Batch.requireApart(batchAxis == Batch.NONE || shape[batchAxis] == 1);
    }

    Tensor(DataType type, int[] shape, List<Symbol> cells) {
        this(type, shape, cells, Batch.NONE);
    }

    static Tensor of(DataType type, int[] shape, IntFunction<Symbol> cell) {
        return new Tensor(
                type, shape, IntStream.range(0, size(shape)).mapToObj(cell).toList());
    }

    /** The number of cells, which is within the limit. */
    static int size(int[] shape) {
        long nonZero = 1;
        for (int length : shape) {
            nonZero *= Math.max(1, length);
            if (length < 0 || nonZero > MAX_SIZE || shape.length > MAX_RANK) {
                throw new BadInputException("a tensor has a negative length, or is beyond the limits of " + MAX_SIZE
                        + " values and " + MAX_RANK + " axes");
            }
        }
        return Arrays.stream(shape).anyMatch(length -> length == 0) ? 0 : (int) nonZero;
    }

    int size() {
        return cells.size();
    }

    int rank() {
        return shape.length;
    }

    /** The number of cells that the axes in this range span. */
    int span(int from, int to) {
        return size(Arrays.copyOfRange(shape, from, to));
    }

    Symbol cell(int index) {
        return cells.get(index);
    }

    boolean isReal() {
        return type == DataType.FLOAT || type == DataType.DOUBLE;
    }

    boolean isConstant() {
        return cells.stream().allMatch(Symbol.Constant.class::isInstance);
    }

    Tensor batchedAlong(int axis) {
        return new Tensor(type, shape, cells, axis);
    }

    /** The same cells, without a batch axis. */
    Tensor reshaped(int... lengths) {
        return new Tensor(type, lengths, cells);
    }

    /** The same cells, with the batch, if there is one, along this axis. Each row must keep its own. */
    Tensor regrouped(int[] lengths, int axis) {
        Tensor result = reshaped(lengths);
        if (batchAxis == Batch.NONE || axis == Batch.NONE) {
            return result;
        }
        Batch.requireApart(result.span(0, axis) == span(0, batchAxis));
        return result.batchedAlong(axis);
    }

    Tensor map(UnaryOperator<Symbol> function) {
        return new Tensor(type, shape, cells.stream().map(function).toList(), batchAxis);
    }

    /** Combines the cells of two tensors, stretched to one shape. */
    Tensor zip(Tensor other, BinaryOperator<Symbol> function) {
        int[] both = common(shape, other.shape);
        Tensor a = stretched(both);
        Tensor b = other.stretched(both);
        return of(type, both, i -> function.apply(a.cell(i), b.cell(i)))
                .batchedAlong(Batch.shared(a.batchAxis, b.batchAxis));
    }

    Tensor typed(DataType other) {
        return new Tensor(other, shape, cells, batchAxis);
    }

    /** A position among {@code count}; a negative one counts from the end. */
    static int position(long position, int count) {
        if (position < -count || position >= count) {
            throw new BadInputException("the index or axis " + position + " is out of range; there are " + count);
        }
        return (int) (position < 0 ? position + count : position);
    }

    /** The shape that both stretch to, as in NumPy. */
    static int[] common(int[] a, int[] b) {
        int[] both = (a.length >= b.length ? a : b).clone();
        int[] other = a.length >= b.length ? b : a;
        for (int i = 0; i < other.length; i++) {
            int axis = both.length - other.length + i;
            if (both[axis] == 1) {
                both[axis] = other[i];
            } else if (other[i] != 1 && other[i] != both[axis]) {
                throw mismatch(a, b);
            }
        }
        return both;
    }

    static BadInputException mismatch(int[] a, int[] b) {
        return new BadInputException(
                "on one row, the shapes " + Arrays.toString(a) + " and " + Arrays.toString(b) + " do not fit together");
    }

    /** Repeats the cells to fill a shape from {@link #common}. */
    Tensor stretched(int[] lengths) {
        int axis = Batch.shifted(batchAxis, lengths.length - rank());
        if (axis != Batch.NONE && lengths[axis] != 1) {
            throw new BadInputException("it only runs on " + lengths[axis]
                    + " rows at once; export the model for one row, or a dynamic batch");
        }
        int[] strides = new int[lengths.length];
        for (int i = 0; i < rank(); i++) {
            strides[lengths.length - rank() + i] = shape[i] == 1 ? 0 : span(i + 1, rank());
        }
        return view(lengths, strides).batchedAlong(axis);
    }

    /** The tensor whose axis i is this one's {@code axes[i]}. */
    Tensor permuted(int... axes) {
        return view(
                        Arrays.stream(axes).map(axis -> shape[axis]).toArray(),
                        Arrays.stream(axes).map(axis -> span(axis + 1, rank())).toArray())
                .batchedAlong(Arrays.stream(axes).boxed().toList().indexOf(batchAxis));
    }

    /** The tensor in which a step along axis i moves {@code strides[i]} cells in this one. */
    private Tensor view(int[] lengths, int[] strides) {
        return of(type, lengths, index -> {
            int rest = index;
            int source = 0;
            for (int axis = lengths.length - 1; axis >= 0; axis--) {
                source += rest % lengths[axis] * strides[axis];
                rest /= lengths[axis];
            }
            return cell(source);
        });
    }
}
