import org.jspecify.annotations.NullMarked;

/** Tables, model files, checkpoints, exports, and sources to compile. Only {@code dev.stepnet.io} is API. */
@NullMarked
module dev.stepnet.io {
    requires transitive dev.stepnet;
    requires de.siegmar.fastcsv;
    requires com.github.pjfanning.excelstreamingreader;
    requires com.google.protobuf;
    requires org.apache.commons.compress;
    requires org.apache.commons.io;
    requires org.apache.poi.ooxml;
    requires org.tribuo.util.onnx;
    requires tools.jackson.core;

    exports dev.stepnet.io;
    exports dev.stepnet.io.checkpoint to
            dev.stepnet.cli;
    exports dev.stepnet.io.coding to
            dev.stepnet.cli,
            dev.stepnet.report;
    exports dev.stepnet.io.export to
            dev.stepnet.cli;
    exports dev.stepnet.io.source to
            dev.stepnet.cli;
    exports dev.stepnet.io.file to
            dev.stepnet.cli,
            dev.stepnet.report;
    exports dev.stepnet.io.model to
            dev.stepnet.cli,
            dev.stepnet.report;
    exports dev.stepnet.io.prose to
            dev.stepnet.cli,
            dev.stepnet.report;
    exports dev.stepnet.io.table to
            dev.stepnet.cli,
            dev.stepnet.report;
    exports dev.stepnet.io.text to
            dev.stepnet.cli,
            dev.stepnet.report;
}
