test_that("operators follow R for every pair of types", {
  operators <- expression(
    a + b, a - b, a * b, a / b, -a, +a, a == b, a != b, a < b, a <= b, a > b, a >= b, a & b, a | b, !a, xor(a, b),
    a && b, a || b, pmin(a + 0L, b), pmax(a + 0L, b), min(a, b), max(a, b, 1L), pmin(a + 0L, b, na.rm = TRUE)
  )
  expect_all_agree(operators, a = doubles, b = doubles)
  expect_all_agree(operators, a = integers, b = integers)
  expect_all_agree(operators, a = logicals, b = logicals)
  expect_all_agree(operators, a = integers, b = doubles)
  expect_all_agree(expression(max(a, b, na.rm = TRUE)), a = doubles, b = logicals)
})

test_that("a counter overflows where R's does", {
  near <- c(integers, .Machine$integer.max - 1:2, 1:2 - .Machine$integer.max)
  expect_all_agree(
    expression(a + 1L, a - 1L, a + -2L, a - -2L, a + 0L, a - TRUE, a + NA_integer_, a + 2147483647L), a = near
  )
})

test_that("division rounds down, and its remainder has the divisor's sign", {
  expect_all_agree(expression(a %% b, a %/% b, a %% 3L, a %/% -2L), a = integers, b = integers)
  moderate <- c(setdiff(doubles, c(1e10, -1e-300)), 0.3, -2^40 - 1)
  expect_all_agree(
    expression(a %% b, a %/% b), a = setdiff(moderate, -2^40 - 1), b = moderate, tolerance = 1e-15
  )
  expect_all_agree(expression(a %% b, a %/% b), a = c(2^53 - 1, -2^40 - 1, 1e10, NA), b = c(2, 3, -7, 1000))
  expect_all_agree(expression(1 / (a %% b), 1 / (-0 %% b)), a = c(0, -0), b = c(3, -3, 1e300, Inf, -Inf))
})

test_that("powers have R's special cases", {
  expect_all_agree(expression(a^b, a^2, 2^b), a = doubles, b = doubles, tolerance = 3e-16)
  expect_all_agree(expression(a^b), a = c(2L, 3L, 10L, -5L, NA), b = c(0:15, NA))
})

test_that("constants follow the same rules", {
  expect_all_agree(a = 1, expression(
    c(4L, NA, -1L)[2] * 2L, NA & FALSE, .Machine$integer.max + 1L, 5L %/% 0L, -7L %% 3L, -7L %/% 3L, round(2.5),
    3 * 0.1, 5e-324 * a, NA_real_ + a, NaN + a, NA_integer_ * 2L, -pi, T + T # nolint: T_and_F_symbol_linter.
  ))
})

test_that("nothing is fused unasked", {
  expect_identical(kernel(function(a) a * a - (1 + 2^-26))(1 + 2^-27), 0)
})

test_that("types are tested and converted as in R", {
  questions <- expression(
    is.na(a), is.nan(a), is.finite(a), is.infinite(a), as.logical(a), as.integer(a), as.numeric(a), isTRUE(a),
    isFALSE(a),
    abs(a), floor(a), ceiling(a), trunc(a), round(a), sign(a), is.nan(a * 0), is.na(as.integer(a * 2))
  )
  expect_all_agree(questions, a = c(doubles, 2147483647.9, -2147483647.9, -2147483648))
  expect_all_agree(questions, a = integers)
  expect_all_agree(questions, a = logicals)
  expect_all_agree(
    a = integers, b = integers,
    expression(bitwAnd(a, b), bitwOr(a, b), bitwXor(a, b), bitwShiftL(a, b), bitwShiftR(a, b))
  )
})

test_that("an NA is known after the host's arithmetic has changed its high bits", {
  expect_same(kernel(function(x) exp(x))(c(NA, NaN, 0) * -2), c(NA, NaN, 1))
})

test_that("math functions are within rounding of R's", {
  expect_all_agree(a = c(doubles[doubles != 1e10 | is.na(doubles)], 170.5, -2.25), tolerance = 2e-13, expression(
    sqrt(a), exp(a), expm1(a), log(a), log1p(a), log2(a), log10(a), log(a, 3), sin(a), cos(a), tan(a), asin(a), acos(a),
    atan(a), sinh(a), cosh(a), tanh(a), asinh(a), acosh(a), atanh(a), atan2(a, -2), sinpi(a), cospi(a)
  ))
  expect_all_agree(a = c(0, 1, 2, 0.5, -2.25, -7, 10, 170.5, Inf, NA), tolerance = 2e-13, expression(
    gamma(a), lgamma(a), digamma(a), factorial(a), lfactorial(a)
  ))
  expect_all_agree(
    a = c(-1, 0, 0.5, 3, 40, 1e9, Inf, NA), b = c(0, 0.25, 7, 1e6), tolerance = 1e-13, expression(lbeta(a, b))
  )
  expect_all_agree(
    a = c(0.15, 0.25, 0.35, -2.675, 1234.5678, 1e300, 5e-5, NA, Inf), b = c(-2, 0, 1, 2, 4, 20), expression(round(a, b))
  )
})

test_that("single precision is there on request, and keeps NA", {
  f <- function(x) x + 1e-9
  expect_same(kernel(f, precision = "single")(c(1, NA, NaN, 0.1)), c(1, NA, NaN, 13421773 / 2^27))
  floats <- device_array(c(1, NA), "float")
  expect_s3_class(kernel(f)(floats), "device_float")
  expect_same(kernel(f, precision = "double")(floats), c(1 + 1e-9, NA))
})
