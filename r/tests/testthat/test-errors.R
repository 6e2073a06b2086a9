expect_refusal <- function(f, pattern) {
  expect_error(kernel(f)(1:2), pattern, fixed = TRUE, class = "isokern_unsupported")
}

test_that("unsupported code is shown", {
  v <- c(1, 2, 3)
  expect_refusal(function(x) 1 + paste(x, "a"), "cannot compile `paste(x, \"a\")`: a kernel cannot call this function")
  expect_refusal(function(x) x / sum(x), "one element at a time, so compute it first")
  expect_refusal(function(x) runif(1), "`runif(1)`")
  expect_refusal(function(x) nowhere(x), "could not find function \"nowhere\"")
  expect_refusal(function(x) x + nowhere, "object 'nowhere' not found")
  expect_refusal(function(x) x * v, "`v` has 3 elements and not one")
  expect_refusal(function(x) v[x] <- 1, "`v[x] <- 1`")
  expect_refusal(function(x) v <<- x, "`v <<- x`")
  expect_refusal(function(x) v[x > 1], "an index must be a number")
  expect_refusal(function(x) v[x, 1], "incorrect number of dimensions")
  expect_refusal(function(x) (1:9)[x, 1], "incorrect number of dimensions")
  expect_refusal(function(x) if (x > 1) 2, "an `if` has no `else`")
  expect_refusal(function(x) 1:x, "a sequence can only be looped over")
  expect_refusal(function(x) sqrt(x, 2), "unused argument")
  expect_refusal(function(x) (if (x > 1) sin else cos)(x), "depends on a branch")
  fibonacci <- function(n) if (n < 2) n else fibonacci(n - 1) + fibonacci(n - 2)
  expect_refusal(fibonacci, "recursion")
  expect_error(kernel(exp), "must be a function written in R")
  expect_error(kernel(function(...) 1), "cannot take `...`", fixed = TRUE)
})

test_that("a default whose value would depend on a branch is refused", {
  expect_refusal(pattern = "the default of `y` depends on a variable", function(x, y = x * 2) {
    if (x > 1) x <- y
    x <- 0
    y
  })
})

test_that("the line is given when the source is kept", {
  path <- file.path(tempdir(), "my größe.R")
  writeLines(c("function(x) {", "  x <- x + 1", "  nchar(x)", "}"), path)
  expect_refusal(source(path, keep.source = TRUE)$value, "größe.R:3: cannot compile `nchar(x)`")
})

test_that("code past the limits is refused", {
  deep <- as.function(c(formals(identity), Reduce(function(a, b) call("-", a), 1:1000, quote(x))))
  expect_refusal(deep, "nested more than")
  expect_agrees(as.function(c(alist(x = ), Reduce(function(a, b) call("-", a, b), 1:100, quote(x)))), 1:2) # nolint
  helpers <- list2env(list(f0 = function(x) x))
  for (k in 1:30) {
    helpers[[paste0("f", k)]] <- eval(
      bquote(function(x) .(as.name(paste0("f", k - 1)))(.(as.name(paste0("f", k - 1)))(x))), helpers
    )
  }
  expect_refusal(helpers$f30, "makes more than")
})

test_that("a failure while it runs is R's kind of error, and the next call works", {
  sign_of <- kernel(function(x) if (x > 0) 1 else -1)
  error <- expect_error(sign_of(c(1, NA)), "^missing value where TRUE/FALSE needed$")
  expect_identical(conditionCall(error), quote(if (x > 0) 1 else -1))
  expect_identical(sign_of(c(1, -2)), c(1, -1))
  expect_error(kernel(function(x) if (x) 1 else 0)(NaN), "not interpretable as logical")

  table <- c(10, 20, 30)
  look_up <- kernel(function(i) table[i])
  for (bad in list(4, 0, -1, 2^40, NA_integer_, NaN)) {
    expect_error(look_up(c(1L, bad)), "subscript out of bounds", class = "subscriptOutOfBoundsError")
  }
  expect_error(look_up(c(1, 7, 9)), "subscript out of bounds: 7 of 3")
  expect_identical(look_up(3:2), c(30, 20))
  expect_error(index_kernel(function(i, m) m[i, 1])(3, matrix(1:4, 2)), "3 of 2")
})

test_that("stop, stopifnot and unassigned variables fail only the calls that reach them", {
  f <- kernel(function(x) {
    stopifnot(x != 5)
    if (x < 0) stop("100% negative: ", x)
    if (x < 9) y <- x
    for (k in 1:x) if (k > 1) y <- y + last else last <- 2
    y
  })
  expect_identical(f(1:3), c(1, 4, 7))
  expect_error(f(-1), "100% negative: <x>", fixed = TRUE)
  expect_error(f(5), "x != 5 is not TRUE")
  expect_error(f(9), "object 'y' not found")
  expect_error(kernel(function(x) stop("always"))(1), "always")
  expect_error(kernel(function(x) (x:3)[1])(NA), "NA/NaN argument")
  expect_error(kernel(function(x) (x:3)[1])(1.5), "whole number")
  expect_error(kernel(function(x) length(seq_len(x)))(-1), "non-negative")
})

test_that("an element is not taken for its vector", {
  for (f in list(function(x) x / max(abs(x)), function(x) x / length(x), function(x) x - x[1], function(x) rev(x)[1])) {
    expect_refusal(f, "is one number here")
  }
  expect_identical(kernel(function(x, all) x - all$x[1])(1:3, list(x = 2:4)), -1:1)
  groups <- factor(c("a", "b"))
  expect_refusal(function(x) groups[x], "`groups` is a factor")
  expect_error(device_array(1, "single"), "'type' must be one of", class = "isokern_error")
})
