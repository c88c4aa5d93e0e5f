# The fewest errors of one neuron, by ddalpha's exact Tukey depth. Arguments: TABLE, or none for the version.
source("protocol.R")
table <- read_table(arguments_for("ddalpha")[1])
target <- ncol(table)
points <- (2 * table[, target] - 1) * cbind(table[, -target], 1)
run <- timed(function() depth.halfspace(rep(0, ncol(points)), points, exact = TRUE, method = "plane"))
report(run, round(run$value * nrow(points)))
