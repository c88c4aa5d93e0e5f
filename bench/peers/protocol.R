# The lines by which an R peer talks to the benchmark; Child.java is the other end.

# Loads the package and returns the script's arguments. Without any, prints the version and ends.
arguments_for <- function(package) {
  suppressMessages(library(package, character.only = TRUE))
  arguments <- commandArgs(trailingOnly = TRUE)
  if (length(arguments) == 0) {
    cat(sprintf("version %s (R %s)\n", packageVersion(package), getRversion()))
    quit()
  }
  arguments
}

read_table <- function(path) as.matrix(read.csv(path, header = FALSE, colClasses = "numeric"))

# Announces the start of the solve, from which the cap counts, and times it.
timed <- function(solve) {
  cat("start\n")
  flush(stdout())
  cpu <- proc.time()
  wall <- Sys.time()
  value <- solve()
  list(value = value, seconds = as.numeric(Sys.time() - wall, units = "secs"), cpu = sum((proc.time() - cpu)[1:2]))
}

# Prints a loss, which is also a bound if it is proved, and stays alive while the benchmark reads the peak memory.
report <- function(run, loss, proved = TRUE) {
  outcome <- if (proved) sprintf("proved bound=%.17g", loss) else "converged"
  cat(sprintf("result %s loss=%.17g seconds=%.6f cpu=%.3f\n", outcome, loss, run$seconds, run$cpu))
  flush(stdout())
  invisible(readLines(file("stdin")))
}
