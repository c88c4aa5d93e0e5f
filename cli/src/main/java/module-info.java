import org.jspecify.annotations.NullMarked;

/** The command line. It exports no API. */
@NullMarked
module dev.stepnet.cli {
    requires dev.stepnet.io;
    requires dev.stepnet.report;
    requires info.picocli;

    opens dev.stepnet.cli to
            info.picocli;
}
