test_that("loops run as often as in R", {
  expect_agrees(c(0, 3, 31, 32, 33, -2, 2.9999999999), f = function(high) {
    total <- 0
    for (k in 0:high) total <- total + k
    total
  })
  expect_agrees(0:3, f = function(n) {
    digits <- 0
    for (k in 1:n) digits <- digits * 10 + k
    for (k in seq_len(n)) digits <- digits * 10 + k
    for (k in rev(seq_along(c(4, 5)))) digits <- digits * 10 + k
    for (k in c(7, n)) digits <- digits * 10 + k
    digits + k
  })
  expect_agrees(c(0.3, 1, 2.05), f = function(high) {
    total <- 0
    for (x in seq(0, high, by = 0.1)) total <- total + x
    for (x in 0.5:high) total <- total * x + 1
    for (k in seq(9L, 2L, by = -3L)) total <- total + k
    total
  })
})

test_that("next, break and return leave the right construct", {
  expect_agrees(1:4, 1:3, f = function(x, y) {
    count <- 0L
    for (dy in -1:1) {
      if (y + dy < 1 || y + dy > 3) next
      for (dx in -1:1) {
        if (dx == 0 && dy == 0 || x + dx < 1) next
        if (x + dx > 4) break
        count <- count + 1L
      }
    }
    count
  })
  expect_agrees(0:8, f = function(i) {
    k <- 0L
    repeat {
      if (k * k >= i) break
      k <- k + 1L
      while (TRUE) if (k == 3) return(-i) else break
    }
    k
  })
  expect_agrees(0:4, f = function(i) {
    a <- 1
    b <- 2
    c <- 3
    for (k in seq_len(i)) {
      first <- a
      a <- b
      b <- c
      c <- first
    }
    a * 100 + b * 10 + c
  })
})

test_that("a variable widens, in a branch and round a loop", {
  expect_agrees(c(0L, 3L, NA), 0:3, f = function(x, n) {
    total <- FALSE
    older <- x
    oldest <- x
    for (k in seq_len(n)) {
      oldest <- older
      older <- total
      total <- total + x / 2
    }
    if (n == 1) oldest <- TRUE
    total + oldest
  })
  expect_all_agree(x = .Machine$integer.max, expression({
    y <- x + 1L
    x <- x + 0.5
    y
  }))
})

test_that("ifelse and the short circuits work out only what R does", {
  expect_agrees(function(a) ifelse(a > 0, a * 2, -a), doubles[!is.nan(doubles)])
  table <- c(10, 20)
  expect_agrees(function(i) ifelse(i <= 2, table[[i]], 0.5), c(1:3, NA))
  expect_agrees(function(i, a) i <= 2 && table[[i]] > 10 || a || stop("neither"), 2:3, TRUE)
  expect_agrees(function(a, b) a && identity(b), logicals, logicals)
  expect_agrees(function(a, b) a || identity(b), logicals, logicals)
})

test_that("helpers take defaults, names and other functions", {
  twice <- function(f, x, times = 2) {
    for (k in seq_len(times)) x <- f(x)
    x
  }
  shift <- function(value, by = value / 2) value + by
  late <- function(x, y = z + 1, w) {
    z <- x * 2
    if (missing(w)) y else w
  }
  expect_agrees(1:4, f = function(x, unused = stop("never")) {
    scale <- 2
    scaled <- function(v) v * scale
    scale <- 3
    twice(scaled, x) + twice(sqrt, times = 1, x = x) + shift(val = x) + late(x) + late(x, w = 5) + base::abs(-x)
  })
  expect_identical(kernel(function(x, by = 10) x + by)(1:2), c(11, 12))
})

test_that("a list gives several results", {
  bounds <- function(x) list(low = x - 1L, high = x + 0.5)
  f <- kernel(function(x) {
    b <- bounds(x)
    return(list(width = b$high - b[["low"]], is_big = x > 1))
  })
  expect_identical(f(c(a = 1L, b = 2L)), list(width = c(a = 1.5, b = 1.5), is_big = c(a = FALSE, b = TRUE)))
})

test_that("any name will do, and a user's function hides R's", {
  exp <- function(x) x + 1
  expect_agrees(1:2, 3:4, f = function(my.x, my_x) { # nolint: object_name_linter.
    `größe %d` <- my.x - my_x # nolint: object_name_linter.
    local <- c <- 2
    exp(`größe %d`) * c(local, c)[2]
  })
})

test_that("a variable that a path has not assigned is the one outside", {
  rate <- 0.1
  expect_agrees(x = 1:2, function(x) {
    if (x > 1) rate <- rate * 2
    for (round in seq(x)) rate <- rate + round
    rate
  })
  expect_agrees(x = 0:2, function(x) {
    for (round in seq_len(x)) rate <- rate + x / 2
    rate
  })
  narrower <- kernel(function(x) {
    if (x > 1) rate <- 1L
    rate
  })
  expect_identical(narrower(2), 1L)
  expect_error(narrower(1), "start the function with `rate <- rate`")
})
