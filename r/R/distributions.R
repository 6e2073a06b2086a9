# Densities, under the rules of library.R. Counts follow C. Loader, "Fast and Accurate Computation of Binomial
# Probabilities" (2000), except for small ones, for which the definition is as accurate and cheaper.
# nolint start: object_name_linter, cyclocomp_linter.

small_count <- 64

# log(n!) less Stirling's formula for it.
stirling_error <- function(n) {
  if (n <= 15) return(lgamma(n + 1) - (n + 0.5) * log(n) + n - 0.5 * log(2 * pi))
  r <- 1 / (n * n)
  (1 / 12 - (1 / 360 - (1 / 1260 - (1 / 1680 - (1 / 1188 - 691 / 360360 * r) * r) * r) * r) * r) / n
}

# x * log(x / mean) + mean - x, which cancels when they are close.
deviance_part <- function(x, mean, excess = x - mean) {
  v <- excess / (x + mean)
  if (abs(v) >= 0.1) return(x * log(x / mean) - excess)
  w <- v * v
  series <- 1 / 3 + w * (1 / 5 + w * (1 / 7 + w * (1 / 9 + w * (1 / 11 + w * (1 / 13 + w * (1 / 15 + w / 17))))))
  excess * v + 2 * x * v * w * series
}

# Of x successes and y failures, both above 0, whose chances p and q add up to 1.
log_binomial <- function(x, y, p, q) {
  n <- x + y
  excess <- x * q - y * p
  stirling_error(n) - stirling_error(x) - stirling_error(y) - deviance_part(x, n * p, excess) -
    deviance_part(y, n * q, -excess) - 0.5 * (log(2 * pi * x) + log(y / n))
}

is_count <- function(x) x >= 0 & x < Inf & abs(x - .rint(x)) <= 1e-7 * max(1, x)

as_density <- function(logarithm, log) if (log) logarithm else exp(logarithm)

library_dnorm <- function(x, mean = 0, sd = 1, log = FALSE) {
  if (sd < 0) return(NaN)
  if (sd == Inf) return(as_density(-Inf, log))
  if (sd == 0 && x - mean == x - mean) return(as_density(if (x == mean) Inf else -Inf, log))
  z <- (x - mean) / sd
  if (log) .normal_log_pdf(z) - base::log(sd) else .normal_pdf(z) / sd
}

library_pnorm <- function(q, mean = 0, sd = 1, lower.tail = TRUE, log.p = FALSE) {
  if (sd < 0 || q - mean != q - mean) return(NaN)
  z <- (q - mean) / sd
  if (z != z) z <- if (q < mean) -Inf else Inf
  if (!lower.tail) z <- -z
  if (log.p) .normal_log_cdf(z) else .normal_cdf(z)
}

library_qnorm <- function(p, mean = 0, sd = 1, lower.tail = TRUE, log.p = FALSE) {
  z <- if (log.p) normal_quantile_of_log(p) else .normal_quantile(p)
  if (!lower.tail) z <- -z
  if (abs(z) == Inf || z != z) z else if (sd < 0) NaN else mean + sd * z
}

normal_quantile_of_log <- function(p) {
  if (p > -0.5) return(-.normal_quantile(-expm1(p)))
  if (p > -80 || p == -Inf) return(.normal_quantile(exp(p)))
  # exp() would underflow. The tail's expansion starts three steps of Newton's method.
  z <- -sqrt(2) * sqrt(-p - 0.5 * (log(4 * pi) + log(-p)))
  if (p < -1e12) z else closer_quantile(closer_quantile(closer_quantile(z, p), p), p)
}

closer_quantile <- function(z, p) z + (.normal_log_cdf(z) - p) / (z + 1 / z)

log_poisson <- function(x, lambda) {
  if (x == 0 || lambda == Inf) return(-lambda)
  if (x < small_count || lambda < 1e-30) return(x * log(lambda) - lambda - lgamma(x + 1))
  -stirling_error(x) - deviance_part(x, lambda) - 0.5 * log(2 * pi * x)
}

library_dpois <- function(x, lambda, log = FALSE) {
  if (lambda < 0) NaN else as_density(if (is_count(x)) log_poisson(.rint(x), lambda) else -Inf, log)
}

library_dbinom <- function(x, size, prob, log = FALSE) {
  if (prob < 0 || prob > 1 || !is_count(size) && size != Inf) return(NaN)
  k <- .rint(x)
  rest <- .rint(size) - k
  as_density(log = log, if (!is_count(x) || rest < 0) {
    -Inf
  } else if (k == 0) {
    if (rest == 0 || prob == 0) 0 else rest * log1p(-prob)
  } else if (rest == 0) {
    k * base::log(prob)
  } else if (rest == Inf) {
    -Inf
  } else if (size < small_count || prob < 1e-30 || prob == 1) {
    k * base::log(prob) + rest * log1p(-prob) - lbeta(k, rest + 1) - base::log(k)
  } else {
    log_binomial(k, rest, prob, 1 - prob)
  })
}

# The log of choose(k + size - 1, k) * q^k. Few factors cost less than one lgamma(), and lose less.
log_of_rising_ratio <- function(size, k, q) {
  first <- size * q
  # Two factors a round, since a loop's lanes all wait for the longest.
  paired <- 2 * floor(k / 2)
  above <- below <- 1
  step <- 0
  while (step < paired) {
    above <- above * .fma(step, q, first) * .fma(step + 1, q, first)
    step <- step + 2
    below <- below * ((step - 1) * step)
  }
  log(above / below * ifelse(paired == k, 1, .fma(paired, q, first) / k))
}

library_dnbinom <- function(x, size, prob, mu, log = FALSE) {
  if (missing(mu)) {
    if (prob <= 0 || prob > 1) return(NaN)
    p <- prob
    q <- 1 - prob
    log_p <- base::log(prob)
    mu <- ifelse(prob == 1, 0, size * q / p)
  } else {
    p <- ifelse(mu == Inf, 0, size / (size + mu))
    q <- ifelse(mu == Inf, 1, mu / (size + mu))
    log_p <- -log1p(mu / size)
  }
  k <- .rint(x)
  is_usual <- is_count(x) & size > 0 & mu > 0
  products_stay_in_range <- k < (if (.is_single()) 9 else small_count) & size < 1e4 & size > 1e-6 & q > 1e-3
  as_density(log = log, if (is_usual & products_stay_in_range) {
    log_of_rising_ratio(size, k, q) + size * log_p
  } else if (size < 0 || mu < 0) {
    NaN
  } else if (!is_usual) {
    if (is_count(x) && k == 0) 0 else -Inf
  } else if (size == Inf) {
    log_poisson(k, mu)
  } else if (k == 0) {
    size * log_p
  } else if (p == 0 || q == 0) {
    -Inf
  } else {
    log_binomial(k, size, q, p) - log1p(k / size)
  })
}

library_plogis <- function(q, location = 0, scale = 1, lower.tail = TRUE, log.p = FALSE) {
  if (scale <= 0) return(NaN)
  z <- (q - location) / scale
  if (!lower.tail) z <- -z
  if (log.p) min(z, 0) - log1p(exp(-abs(z))) else 1 / (1 + exp(-z))
}
# nolint end
