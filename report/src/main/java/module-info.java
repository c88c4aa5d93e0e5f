import org.jspecify.annotations.NullMarked;

/** The HTML report. It exports no API. */
@NullMarked
module dev.stepnet.report {
    requires transitive dev.stepnet.io;

    exports dev.stepnet.report to
            dev.stepnet.cli;
}
