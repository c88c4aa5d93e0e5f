# Writes expected.txt for ErrorsCommandTest: Rscript expected.R > expected.txt
# Each line has the options of a fit, and then R's figures for that fit's regions: each region's standard errors, those of
# the knots, and the profile interval.
suppressPackageStartupMessages({
  library(sandwich)
  library(segmented)
})
table <- read.csv("table.csv")
repeated <- table[rep(seq_len(nrow(table)), table$n), ]
exact <- glm.control(epsilon = 1e-14)

covariance <- function(model, kind, data) {
  switch(kind,
    classical = vcov(model, complete = FALSE),
    robust = vcovHC(model, type = "HC1"),
    "hac:3" = NeweyWest(model, lag = 3, order.by = data$x, prewhite = FALSE, adjust = FALSE)
  )
}

# Each figure is the error of a sum of named coefficients, or has none.
report <- function(options, model, data, sums, profile = NULL, kinds = c("classical", "robust", "hac:3")) {
  for (kind in kinds) {
    v <- covariance(model, kind, data)
    errors <- sapply(strsplit(sums, "+", fixed = TRUE), function(s) if (all(s %in% rownames(v))) sqrt(sum(v[s, s])) else NA)
    cat(options, " --errors ", kind, " | ", paste(c(signif(errors, 10), profile), collapse = " "), "\n", sep = "")
  }
}

profile <- function(formula, data, least) {
  splits <- Filter(function(s) min(sum(data$x <= s), sum(data$x > s)) >= least, sort(unique(data$x)))
  rss <- sapply(splits, function(s) {
    data$r <- cut(data$x, c(0, s, 99), labels = FALSE) == 2
    environment(formula) <- environment()
    deviance(lm(formula, data, weights = data$weight))
  })
  range(splits[nrow(data) * (rss - min(rss)) / min(rss) <= -2 * log(1 - sqrt(0.95))])
}

split <- function(data, cuts, weight = 1) {
  data$r <- factor(cut(data$x, c(0, cuts, 99), labels = FALSE))
  data$weight <- weight
  data
}
two <- c("r1", "r1:u", "r2", "r2:u")

d <- split(table, 30, table$w)
report(
  "--target y --inputs x --regressors u,z --weights w --min-rows 8", lm(y ~ 0 + r + r:u + r:z, d, weights = w), d,
  c("r1", "r1:u", "r1:z", "r2", "r2:u", "r2:z"), profile(y ~ r * (u + z), d, 8)
)
d <- split(table, c(30, 52))
report(
  "--target y --inputs x --regressors u --common z --layers 2 --min-rows 8", lm(y ~ 0 + r + r:u + z, d), d,
  c("r1", "r1:u", "z", "r2", "r2:u", "z", "r3", "r3:u", "z")
)
d <- split(table, 30)
report(
  "--target y --inputs x --common z,u", lm(y ~ 0 + r + z + u, d), d,
  c("r1", "z", "u", "r2", "z", "u"), profile(y ~ r + z + u, d, 1)
)
d <- transform(table, a = as.numeric(x > 30), b = as.numeric(z > 5), one = 1)
report(
  "--target y --inputs x,z --max-inputs 1 --regressors u --layers 2", lm(y ~ 0 + one + u + a + b + u:a + u:b, d), d,
  c("one", "u", "one+b", "u+u:b", "one+a", "u+u:a", "one+a+b", "u+u:a+u:b"),
  kinds = c("classical", "robust")
)
d$weight <- 1
report(
  "--target y --inputs x --regressors u --no-base", lm(y ~ 0 + a + a:u, d), d,
  c("none", "none", "a", "a:u"), profile(y ~ 0 + as.numeric(r) + as.numeric(r):u, d, 1)
)
d <- split(table, 30)
report(
  "--target y --inputs x --regressors u,d --min-rows 8", lm(y ~ 0 + r + r:u + r:d, d), d,
  c("r1", "r1:u", "r1:d", "r2", "r2:u", "r2:d"), profile(y ~ r * (u + d), d, 8)
)
d <- split(repeated, 30, repeated$w)
report(
  "--target y --inputs x --regressors u --counts n --weights w --min-rows 20", lm(y ~ 0 + r + r:u, d, weights = w), d,
  two, profile(y ~ r * u, d, 20)
)
d <- split(table, 28)
report(
  "--target label --inputs x --common u --loss logistic --min-rows 15",
  glm(label ~ 0 + r + u, binomial, d, control = exact), d, c("r1", "u", "r2", "u")
)
d <- split(repeated, 30)
report(
  "--target label --inputs x --regressors u --loss logistic --counts n --min-rows 60",
  glm(label ~ 0 + r + r:u, binomial, d, control = exact), d, two
)
d <- split(table, 45)
report(
  "--target events --inputs x --regressors u --loss poisson --weights w --min-rows 10",
  glm(events ~ 0 + r + r:u, poisson, d, weights = w, control = exact), d, two
)

# The broken line, linearised in its knots. A knot's error is that of the coefficient of its derivative.
line <- segmented(
  lm(bent ~ x + u, table, weights = w), ~x,
  psi = c(26.5, 55.5), control = seg.control(tol = 1e-12, n.boot = 0)
)
knots <- line$psi[, "Est."]
bends <- coef(line)[c("U1.x", "U2.x")]
d <- transform(split(table, knots), k1 = -bends[1] * (x > knots[1]), k2 = -bends[2] * (x > knots[2]))
free <- lm(bent ~ 0 + r + r:x + u, d, weights = w)
linear <- lm(bent ~ x + u + pmax(x - knots[1], 0) + pmax(x - knots[2], 0) + k1 + k2, d, weights = w)
stopifnot(all.equal(unname(line$psi[, "St.Err"]), unname(sqrt(diag(vcov(linear))[c("k1", "k2")])), tolerance = 1e-5))
stopifnot(all.equal(unname(slope(line, digits = 9)$x[, "St.Err."]), unname(sqrt(diag(vcov(free))[5:7])), tolerance = 1e-4))
for (kind in c("classical", "robust", "hac:3")) {
  report(
    "--target bent --inputs x --continuous --common u --layers 2 --weights w", free, d,
    c("r1", "r1:x", "u", "r2", "r2:x", "u", "r3", "r3:x", "u"),
    signif(sqrt(diag(covariance(linear, kind, d))[c("k1", "k2")]), 10), kind
  )
}
