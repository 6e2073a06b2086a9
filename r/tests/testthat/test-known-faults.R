# Small programs that other compilers have got wrong. The other files give them values from vectors.

test_that("constant arguments change no result", {
  sum_to <- function(high, total = 0L, k = 0L) {
    while (k <= high) {
      total <- total + k
      k <- k + 1L
    }
    total
  }
  root <- function(n, k = 0) repeat if (k * k >= n) return(k) else k <- k + 1
  rotated <- function(turns, a = 1, b = 2, c = 3) {
    for (k in seq_len(turns)) {
      first <- a
      a <- b
      b <- c
      c <- first
    }
    a * 100 + b * 10 + c
  }
  neighbours <- function(row, column, count = 0) {
    for (y in (row - 1):(row + 1)) {
      if (y < 1 || y > 3) next
      for (x in (column - 1):(column + 1)) if (x < 1 || x > 4 || x == column && y == row) next else count <- count + 1
    }
    count
  }
  guarded <- function(d) if (d != 0L) 12L %/% d else -1L
  unfused <- function(a) a * a - (1 + 2^-26)
  f <- function(unused) {
    list(
      sum_to(0), sum_to(3), sum_to(31), sum_to(32), sum_to(33), root(0), root(2), root(8), rotated(0), rotated(4),
      neighbours(1, 1), neighbours(2, 2), neighbours(3, 2), guarded(0L), guarded(-4L), unfused(1 + 2^-27), NaN < 1
    )
  }
  expect_identical(kernel(f)(0), f(0))
  expect_agrees(guarded, c(3L, 0L, -4L, 0L, 6L))
})

test_that("operands are worked out from the left", {
  expect_identical(kernel(function(a) a + (a <- 100) / a)(5), 6)
})

test_that("literals keep their bits, whatever the decimal mark", {
  previous <- options(OutDec = ",")
  on.exit(options(previous))
  f <- function(x) list(x * 0.1, 1.00000012, 1 / -0, Inf, 5e-324, -2147483647L, x * 0.25 + 1234567)
  expect_identical(kernel(f)(3), f(3))
})

test_that("hard arguments are within rounding", {
  hard <- function(one) {
    list(
      atan2(one, 1), sin(1e22 * one), lgamma(one / 2), 2 * pnorm(-10 * sqrt(2) * one), log1p(1e-18 * one), (-2 * one)^3
    )
  }
  expected <- c(0.78539816339744828, -0.85220084976718879, 0.57236494292470008, 2.0884875837625449e-45, 1e-18, -8)
  # erfc(10) is reached through a rounded square root.
  tolerance <- c(1e-15, 1e-15, 1e-15, 1e-13, 1e-15, 0)
  expect_same(unlist(kernel(hard)(1)), expected, tolerance)
  expect_same(unlist(kernel(function(unused) hard(1))(0)), expected, tolerance)
})

test_that("a stream of draws has no duplicates", {
  set.seed(1)
  expect_identical(anyDuplicated(to_host(device_runif(65536))), 0L)
})
