# Times kernels against base R and Rcpp, on plain vectors, so that every transfer counts.
# Usage: Rscript bench.R [--quick] [DEVICE...]
library(isokern, warn.conflicts = FALSE)

arguments <- commandArgs(trailingOnly = TRUE)
is_quick <- "--quick" %in% arguments
chosen <- setdiff(arguments, "--quick")
if (length(chosen) == 0) chosen <- with(devices(), name[usable & (gpu | name %in% c("cpu", "interp"))])
n <- if (is_quick) 1e4 else 1e6
set.seed(1)

# Seconds a call, from batches of about 50 ms in which the two take turns.
median_times <- function(contenders) {
  batch <- function(run, calls) {
    start <- Sys.time()
    for (call in seq_len(calls)) run()
    as.numeric(Sys.time() - start, units = "secs") / calls
  }
  calls <- vapply(contenders, function(run) if (is_quick) 1 else ceiling(0.05 / batch(run, 1)), 0)
  apply(matrix(replicate(if (is_quick) 1 else 9, mapply(batch, contenders, calls)), length(contenders)), 1, median)
}

compare <- function(name, ours, peer, peer_name, target, tolerance = 1e-12) {
  stopifnot(isTRUE(all.equal(ours(), peer(), tolerance = tolerance)))
  seconds <- median_times(list(ours, peer))
  cat(
    sprintf(
      "%-18s %9.2f ms %7.2f times %s (the target is %s)\n", name, 1e3 * seconds[1], seconds[2] / seconds[1], peer_name,
      target
    )
  )
}

call_price <- function(spot, strike, years, rate = 0.02, volatility = 0.3) {
  deviation <- volatility * sqrt(years)
  d1 <- (log(spot / strike) + (rate + volatility^2 / 2) * years) / deviation
  spot * pnorm(d1) - strike * exp(-rate * years) * pnorm(d1 - deviation)
}
spot <- runif(n, 20, 200)
strike <- runif(n, 20, 200)
years <- runif(n, 1, 10)

# The vignette's model.
theta <- c(0.5, 0.8, -0.4, log(2))
log_density <- function(y, x1, x2) {
  dnbinom(y, exp(theta[4]), mu = exp(theta[1] + theta[2] * x1 + theta[3] * x2), log = TRUE)
}
x1 <- replace(rnorm(n), sample(n, n / 50), NA)
x2 <- rbinom(n, 1, 0.3)
y <- suppressWarnings(rnbinom(n, 2, mu = exp(0.5 + 0.8 * x1 - 0.4 * x2)))

escape_steps <- function(cx, cy) {
  x <- 0
  y <- 0
  steps <- 0L
  while (steps < 256L && x * x + y * y <= 4) {
    next_x <- x * x - y * y + cx
    y <- 2 * x * y + cy
    x <- next_x
    steps <- steps + 1L
  }
  steps
}
compiled_escape_steps <- Rcpp::cppFunction("
  IntegerVector escape(NumericVector cx, NumericVector cy) {
    IntegerVector all = no_init(cx.size());
    for (R_xlen_t i = 0, n = cx.size(); i < n; ++i) {
      const double re = cx[i], im = cy[i];
      double x = 0, y = 0;
      int steps = 0;
      for (; steps < 256 && x * x + y * y <= 4; ++steps) {
        const double next_x = x * x - y * y + re;
        y = 2 * x * y + im;
        x = next_x;
      }
      all[i] = steps;
    }
    return all;
  }")
plane <- expand.grid(x = seq(-2, 0.5, length.out = sqrt(n)), y = seq(-1.25, 1.25, length.out = sqrt(n)))

kernels <- lapply(list(price = call_price, density = log_density, escape = escape_steps), kernel)
for (device in chosen) {
  use_device(device)
  target <- switch(device, cpu = 5, interp = 2, "none")
  cat("\nR on", current_device(), "\n")
  compare(
    "Black-Scholes", function() kernels$price(spot, strike, years), function() call_price(spot, strike, years),
    "base R", target
  )
  compare(
    "log-likelihood", function() sum(kernels$density(y, x1, x2), na.rm = TRUE),
    function() sum(log_density(y, x1, x2), na.rm = TRUE), "base R", target
  )
  compare(
    "Mandelbrot", function() kernels$escape(plane$x, plane$y), function() compiled_escape_steps(plane$x, plane$y),
    "Rcpp", 1, 0
  )
  small <- spot[1:10]
  kernels$price(small, small, small)
  cat(
    sprintf(
      "%-18s %9.2f us (the target is 20)\n", "call on 10 numbers",
      1e6 * median_times(list(function() kernels$price(small, small, small)))
    )
  )
}
