# A continuous broken line, by segmented's local search with its default restarts.
# Arguments: TABLE KNOTS, or none for the version.
source("protocol.R")
arguments <- arguments_for("segmented")
table <- read_table(arguments[1])
x <- table[, 1] - mean(table[, 1])
y <- table[, 2]
line <- lm(y ~ x)

set.seed(1)
run <- timed(function() suppressWarnings(segmented(line, seg.Z = ~x, npsi = as.integer(arguments[2]))))

# The loss is recomputed from the knots. Where the search finds none, it returns the straight line.
knots <- if (is.null(run$value$psi)) numeric(0) else run$value$psi[, "Est."]
design <- cbind(1, x, outer(x, knots, function(at, knot) pmax(at - knot, 0)))
report(run, sum(lm.fit(design, y)$residuals^2), proved = FALSE)
