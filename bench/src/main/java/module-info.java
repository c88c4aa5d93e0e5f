import org.jspecify.annotations.NullMarked;

/** Benchmarks beside peers. It exports no API. */
@NullMarked
module dev.stepnet.bench {
    requires dev.stepnet.io;
    requires com.google.protobuf;
    requires org.tribuo.util.onnx;
    requires info.picocli;
    requires jdk.management;
    requires org.apache.commons.rng.api;
    requires org.apache.commons.rng.core;

    opens dev.stepnet.bench to
            info.picocli;
}
