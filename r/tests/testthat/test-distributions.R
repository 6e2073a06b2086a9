test_that("the normal distribution agrees with R", {
  points <- c(-Inf, -38, -3, 0, 0.5, 9, Inf, NA)
  expect_all_agree(x = points, m = c(0, 1, Inf), s = c(1, 2.5, 0, -1, Inf), tolerance = 1e-12, expression(
    dnorm(x, m, s), dnorm(x, m, s, log = TRUE), pnorm(x + 2, m, s), pnorm(x, m, s, FALSE, TRUE),
    pnorm(x, sd = s, log.p = TRUE)
  ))
  expect_all_agree(p = c(-1, 0, 1e-300, 0.01, 0.5, 0.9, 1, 2, NaN), s = c(1, 3, 0, -1), tolerance = 1e-14, expression(
    qnorm(p, 1, s), qnorm(p, sd = s, lower.tail = FALSE), qnorm(log(abs(p)), sd = s, log.p = TRUE)
  ))
  # R 4.2's own is only good to five digits so far out.
  z <- c(-15, -50, -1000, -1e7)
  expect_same(kernel(function(p) qnorm(p, log.p = TRUE))(pnorm(z, log.p = TRUE)), z, 1e-14)
  expect_all_agree(
    q = c(-800, -1, 0, 40, Inf), tolerance = 1e-14,
    expression(plogis(q, 1, 2), plogis(q, lower.tail = FALSE, log.p = TRUE))
  )
})

counts <- c(-1, 0, 1, 2.5, 3, 15, 40, 63, 64, 1000, 123456, Inf, NA)

test_that("the Poisson distribution agrees with R", {
  means <- c(-1, 0, 1e-200, 0.3, 3, 60, 1001.5, 123400, Inf, NaN)
  expect_all_agree(x = counts, m = means, tolerance = 1e-13, expression(dpois(x, m, log = TRUE)))
  expect_all_agree(x = counts, m = means, tolerance = 1e-12, expression(dpois(x, m)))
})

test_that("the binomial distribution agrees with R", {
  trials <- c(-1, 0, 3, 3.5, 50, 2000, 1e9)
  expect_all_agree(x = counts, n = trials, p = c(-0.1, 0, 1e-4, 0.5, 0.97, 1), tolerance = 1e-12, expression(
    dbinom(x, n, p, log = TRUE), dbinom(x, n, p)
  ))
})

test_that("the negative binomial distribution agrees with R", {
  sizes <- c(-1, 0, 0.01, 1.7, 20, 500)
  expect_all_agree(
    x = counts, n = sizes, m = c(-1, 1e-5, 2.5, 70, 1e5), tolerance = 1e-12,
    expression(dnbinom(x, n, mu = m, log = TRUE))
  )
  expect_all_agree(x = counts, n = sizes, p = c(0, 1e-3, 0.4, 1, 1.1), tolerance = 1e-11, expression(dnbinom(x, n, p)))
  expect_agrees(function(x) dnbinom(x, 2, mu = 0), 0:1)
  single <- kernel(function(x, n) dnbinom(x, n, mu = 30, log = TRUE), precision = "single")
  expect_same(single(0:79, c(0.5, 9000)), dnbinom(0:79, c(0.5, 9000), mu = 30, log = TRUE), 2e-5)
  expect_same(
    kernel(function(x, n) dnbinom(x, n, mu = 3))(0:9, rep(c(1e18, Inf), each = 10)), rep(dpois(0:9, 3), 2), 1e-13
  )
})

test_that("an option may be given when the kernel runs", {
  expect_agrees(function(x, log) dpois(x, 2, log), 0:2, c(TRUE, FALSE), tolerance = 1e-14)
  expect_error(kernel(function(x) dnbinom(x, 1))(1), "either 'prob' or 'mu'")
})
