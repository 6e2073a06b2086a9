samples <- list(
  c(3, -1.5, 8), c(3, NA, 8), c(NaN, 2), c(Inf, -Inf, 1), c(5L, NA, -2L), c(4L, -9L), c(TRUE, NA, TRUE),
  c(FALSE, FALSE),
  c(NA_real_, NA), NA_integer_, numeric(), integer(), c(.Machine$integer.max, 1L, -5L), rep(.Machine$integer.max, 2)
)

test_that("summaries agree with R, with and without NA", {
  for (x in samples) {
    for (drop in c(FALSE, TRUE)) {
      expect_as_on_host(sum(x, na.rm = drop), x = x)
      expect_as_on_host(prod(x, na.rm = drop), x = x, tolerance = 1e-15)
      expect_as_on_host(mean(x, na.rm = drop), x = x, tolerance = 1e-15)
      expect_as_on_host(range(x, na.rm = drop), x = x)
      expect_as_on_host(c(min(x, na.rm = drop), max(x, 5L, na.rm = drop)), x = x)
      expect_as_on_host(c(any(x > 0, na.rm = drop), all(x > 0, na.rm = drop), anyNA(x)), x = x)
      expect_as_on_host(c(var(x, na.rm = drop), sd(x, na.rm = drop)), x = x, tolerance = 1e-15)
    }
    expect_as_on_host(cumsum(x), x = x)
  }
  expect_warning(cumsum(device_array(rep(.Machine$integer.max, 2))), "integer overflow")
  expect_equal(var(device_array(1e9 + 1:4)), 5 / 3)
  expect_as_on_host(sum(x, x, 1:2, NA, na.rm = TRUE), x = 1:3)
  expect_as_on_host(cumsum(x), x = c(a = 1, b = 2))
})

test_that("long arrays agree with R", {
  set.seed(1)
  x <- replace(stats::rnorm(70001), 65000, NA)
  expect_as_on_host(c(sum(x * x, na.rm = TRUE), var(x, na.rm = TRUE), range(x, na.rm = TRUE)), x = x, tolerance = 1e-14)
  expect_resident(expect_as_on_host(cumsum(abs(x)), x = x, tolerance = 1e-14))
  expect_resident(expect_as_on_host(order(round(x), decreasing = TRUE), x = x))
})

test_that("sort and order agree with R", {
  for (x in c(samples, list(c(b = 2, a = 1, z = NA, c = 2), c(0, -0, NaN, NA, -1)))) {
    for (down in c(FALSE, TRUE)) {
      expect_resident(expect_as_on_host(sort(x, down), x = x))
      expect_as_on_host(sort(x, down, na.last = TRUE), x = x)
      expect_resident(expect_as_on_host(order(x, decreasing = down), x = x))
    }
  }
  expect_as_on_host(
    order(a, b, decreasing = c(FALSE, TRUE), method = "radix"), a = c(2L, 1L, 2L, NA, 1L), b = c(1, 2, 3, 4, 2)
  )
  expect_as_on_host(order(a, na.last = NA), a = c(2, NA, 1))
  expect_identical(order(c("b", "a")), 2:1)
})

test_that("rows and columns are summed as in R", {
  expect_same(rowSums(device_array(matrix(1:6, 2))), c(9, 12))
  table <- matrix(c(1, NA, 3, NaN, 5, 6, 7, 8, 9), 3, dimnames = list(NULL, c("p", "q", "r")))
  for (m in list(table, table > 2, matrix(1:900, 300), matrix(0, 0, 2))) {
    for (drop in c(FALSE, TRUE)) {
      expect_resident(expect_as_on_host(rowSums(m, drop), m = m))
      expect_as_on_host(colSums(m * 2, drop), m = m)
      expect_as_on_host(rowMeans(m, drop), m = m, tolerance = 1e-15)
      expect_as_on_host(colMeans(m, drop), m = m, tolerance = 1e-15)
    }
  }
  expect_error(rowSums(device_array(1:3)), "at least two dimensions")
  expect_identical(colSums(data.frame(a = 1:2)), c(a = 3))
})

test_that("products agree with R", {
  a <- matrix(1:6, 2, dimnames = list(row = c("x", "y"), NULL))
  b <- matrix(c(1, 0.5, -2, 4, NA, 1, NaN, 0, 1), 3, dimnames = list(NULL, c("p", "q", "r")))
  expect_resident(expect_as_on_host(a %*% b, a = a, b = b))
  expect_as_on_host(a %*% c(1, 0, 2), a = a)
  expect_as_on_host(v %*% a, v = 1:2, a = a)
  expect_as_on_host(v %*% v, v = 1:3)
  expect_as_on_host(v %*% t(v), v = 1:3)
  expect_as_on_host(m %*% t(m), m = matrix(1:7000 %% 11, 100))
  expect_s3_class(device_array(a, "float") %*% b, "device_float")
  expect_error(device_array(a) %*% a, "non-conformable")
})

test_that("rounding does not make equal numbers vary, nor sums of weights fall", {
  for (type in c("double", "float")) {
    for (n in c(3, 1001)) {
      x <- device_array(c(rep(0.1, n), NA), type)
      expect_identical(c(mean(x, na.rm = TRUE), sd(x, na.rm = TRUE)), c(x[[1]], 0))
      expect_identical(c(mean(rev(x), na.rm = TRUE), mean(-x[-(n + 1)])), c(x[[1]], -x[[1]]))
    }
  }
  expect_as_on_host(mean(x), x = c(1e308, 1e308))
  set.seed(1)
  sums <- expect_as_on_host(cumsum(w), w = rgamma(1e4, 0.05), tolerance = 1e-14)
  expect_false(is.unsorted(to_host(sums)))
  expect_as_on_host(x %% 1, x = c(-1e-20, -0.25))
})
