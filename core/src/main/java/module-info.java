import org.jspecify.annotations.NullMarked;

/** Threshold networks, and training them to a proven optimum. Only the exported packages are API. */
@NullMarked
module dev.stepnet {
    requires transitive org.apache.commons.numbers.fraction;
    requires org.apache.commons.rng.api;
    requires org.apache.commons.statistics.distribution;
    requires static transitive org.jspecify;

    exports dev.stepnet;
    exports dev.stepnet.data;
    exports dev.stepnet.loss;
    exports dev.stepnet.network;
    exports dev.stepnet.piecewise;
    exports dev.stepnet.problem to
            dev.stepnet.io,
            dev.stepnet.report,
            dev.stepnet.cli;
    exports dev.stepnet.objective to
            dev.stepnet.io,
            dev.stepnet.report,
            dev.stepnet.cli;
    exports dev.stepnet.select to
            dev.stepnet.io,
            dev.stepnet.report,
            dev.stepnet.cli;
    exports dev.stepnet.inference to
            dev.stepnet.io;
    exports dev.stepnet.naming to
            dev.stepnet.io,
            dev.stepnet.cli;
    exports dev.stepnet.exact to
            dev.stepnet.io,
            dev.stepnet.report,
            dev.stepnet.cli;
}
