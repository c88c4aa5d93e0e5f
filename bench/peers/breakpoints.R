# The best pieces of a series, by strucchange.
# Arguments: TABLE BREAKS MIN_ROWS constant|linear, or none for the version.
source("protocol.R")
arguments <- arguments_for("strucchange")
table <- read_table(arguments[1])
x <- table[, 1] - mean(table[, 1])
y <- table[, 2]
if (any(diff(x) <= 0)) stop("the input must increase from row to row")
min_rows <- as.integer(arguments[3])
most <- min(as.integer(arguments[2]), ceiling(length(y) / min_rows) - 2)
law <- if (arguments[4] == "linear") y ~ x else y ~ 1
design <- model.matrix(law)

# It keeps the loss of every interval, which on a long series would take all the machine's memory.
invisible(mem.maxVSize(4096))
run <- timed(function() breakpoints(law, h = min_rows, breaks = most))

squared_error <- function(breaks) {
  ends <- c(0, na.omit(breakpoints(run$value, breaks = breaks)$breakpoints), length(y))
  pieces <- split(seq_along(y), cut(seq_along(y), ends))
  sum(sapply(pieces, function(rows) sum(lm.fit(design[rows, , drop = FALSE], y[rows])$residuals^2)))
}
# Fewer breaks can be better when pieces have a least size.
report(run, min(sapply(0:most, squared_error)))
