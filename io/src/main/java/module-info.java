import org.jspecify.annotations.NullMarked;

/** Tables and model files. Only {@code dev.stepnet.io} is API. */
@NullMarked
module dev.stepnet.io {
    requires transitive dev.stepnet;
    requires de.siegmar.fastcsv;
    requires tools.jackson.core;

    exports dev.stepnet.io;
    exports dev.stepnet.io.file to
            dev.stepnet.cli;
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
