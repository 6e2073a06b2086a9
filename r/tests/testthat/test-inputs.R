test_that("arguments are recycled, and give their shape", {
  add <- kernel(function(a, b) a + b)
  m <- matrix(1:6, 2, dimnames = list(c("x", "y"), NULL))
  named <- c(p = 1, q = 2)
  for (pair in list(list(1:6, 1:2), list(2, m), list(m, named), list(1:2, named), list(numeric(), 1:3), list(1, 2))) {
    expect_same(add(pair[[1]], pair[[2]]), pair[[1]] + pair[[2]])
  }
  expect_error(add(1:3, 1:2), "longer object length is not a multiple of shorter object length")
  expect_error(add(m, t(m)), "non-conformable arrays")
  expect_error(add(1), "argument \"b\" is missing, with no default")
  expect_identical(kernel(function() 7L)(), 7L)
})

test_that("bits are never reinterpreted", {
  half <- kernel(function(x) x / 2)
  for (x in list(c(1, 2, 3), 1:3, c(TRUE, NA), 3L, 0.5)) expect_same(half(x), x / 2)
  for (x in list(factor("a"), "1", Sys.Date(), list(1), 1i, NULL)) expect_error(half(x), "`x` is .* not a number")
})

test_that("each call sees what is captured now, and new values compile nothing", {
  scale <- 2
  weights <- c(1, 10)
  options <- list(shift = 1, link = "log")
  helper <- function(x) x
  f <- function(x) switch(options$link, id = , none = x, log = log2(x), 0) + helper(scale * weights[2] + options$shift)
  k <- kernel(f)
  check <- function(n) expect_same(k(2^seq_len(n)), by_r(f, 2^seq_len(n)))
  check(2)
  before <- sum(device_counts()[c("compilations", "cache_hits")])
  for (n in 2:200) {
    scale <- options$shift <- n + 0.5
    weights <- c(0, seq_len(n))
    check(n)
  }
  expect_lt(sum(device_counts()[c("compilations", "cache_hits")]) - before, 5)
  scale <- 3L
  check(2)
  helper <- function(x) -x
  check(2)
  for (link in c("id", "other")) {
    options$link <- link
    check(2)
  }
  weights <- c(1, 2)[1]
  expect_error(k(1), "subscript out of bounds: 2 of 1")
  rm(weights)
  expect_error(k(1), "weights\\[2\\]")
})

test_that("lists, names and functions can be arguments", {
  theta <- c(mu = 1, sd = 2)
  k <- kernel(function(x, model, f) f(x * model$slope + model$more[[2]][1] + theta["sd"]))
  expect_identical(k(1:2, list(slope = 2, more = list(0, 7:8)), function(v) -v), c(-11, -13))
  theta <- rev(theta)
  expect_identical(k(1:2, list(slope = -3L, more = list(0, 1)), abs), c(0, 3))
})

test_that("an index kernel reads whole arrays from 1, column by column", {
  m <- matrix(1:6, 2)
  row_sums <- index_kernel(function(i, m) {
    total <- 0L
    for (j in seq_len(ncol(m))) total <- total + m[i, j]
    total
  })
  expect_identical(row_sums(nrow(m), m), c(9L, 12L))
  expect_same(row_sums(2, device_array(m)), c(9L, 12L))
  expect_identical(row_sums(0, m), integer())
  expect_identical(index_kernel(function(i, j, m) m[[j, i]] + m[length(m)], 2)(3:2, m), t(m) + 6L)
  box <- array(1:24 + 0, 2:4)
  expect_identical(index_kernel(function(i, j, k, a) a[k, j, i] + dim(a)[3], 3)(4:2, box), aperm(box) + 4)
  expect_identical(index_kernel(function(i, x) x[i + 1] - x[i + 0.9])(3, c(1, 4, 9, 16)), c(3, 5, 7))
  expect_identical(index_kernel(function(i, x) x[i] + length(x))(1, 5), 6)
  for (extents in list(-1, 1.5, c(1, 2), NA, "1")) expect_error(row_sums(extents, m), "'.dim' must be a whole number")
})

test_that("a long launch is made in pieces that join up", {
  expect_identical(index_kernel(function(i, j) i + 1000L * (j - 1L), 2)(c(1000, 150)), matrix(1:150000, 1000))
  expect_identical(kernel(function(a, b) a + b)(1:140000, 0:6), 1:140000 + 0:6)
})

test_that("the caller's vectors are neither changed nor copied", {
  x <- c(1, 2)
  kernel(function(x) x <- x + 1)(x)
  expect_identical(x, c(1, 2))
  skip_if(is_on_gpu(), "a GPU needs its copy")
  x <- stats::runif(2^20)
  double <- kernel(function(x) x * 2)
  double(x)
  before <- c(device_counts()[["allocations"]], gc(reset = TRUE)["Vcells", "max used"])
  double(x)
  expect_lt(gc()["Vcells", "max used"] - before[2], 1.5 * length(x))
  expect_identical(device_counts()[["allocations"]], before[1])
})
