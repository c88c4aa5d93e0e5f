import org.jspecify.annotations.NullMarked;

/** The HTML report. Only {@code dev.stepnet.report} is API. */
@NullMarked
module dev.stepnet.report {
    requires transitive dev.stepnet.io;

    exports dev.stepnet.report;
}
