k <- load_bound()

copy <- function(from, x, to = from, out = x) {
  k[[paste("copy", from, to, sep = "_")]](in_groups(8, 8), x, out, length(x))
}

test_that("each type takes its whole range, and gives the mode that holds it", {
  expect_identical(copy("bool", c(1, 0)), c(TRUE, FALSE))
  expect_identical(copy("char", c(-128, 127)), c(-128L, 127L))
  expect_identical(copy("char", as.raw(c(0, 255))), as.raw(c(0, 255)))
  expect_identical(copy("unsigned_char", c(0L, 255L)), c(0L, 255L))
  expect_identical(copy("short", c(-32768, 32767)), c(-32768L, 32767L))
  expect_identical(copy("int", c(1 - 2^31, 2^31 - 1)), c(-1L, 1L) * .Machine$integer.max)
  expect_identical(copy("int", c(TRUE, FALSE)), c(1L, 0L))
  expect_identical(copy("unsigned_int", c(0, 2^32 - 1)), c(0, 2^32 - 1))
  expect_identical(expect_silent(copy("long_long", c(-2^63, 2^62))), c(-2^63, 2^62))
  expect_true(identical(copy("float", c(1 + 2^-24, -Inf, NaN, NA)), c(1, -Inf, NaN, NA)))
  expect_true(identical(copy("double", c(3L, NA)), c(3, NA)))
  expect_identical(copy("int", integer()), integer())
})

test_that("halves round as the device's do", {
  x <- c(1 + 2^-11, 1 + 3 * 2^-11, 2 - 2^-12, -65519, 3 * 2^-25, 2^-14, Inf, NaN)
  rounded <- c(1, 1 + 2^-9, 2, -65504, 2^-23, 2^-14, Inf, NaN)
  expect_identical(copy("half", x, "float"), rounded)
  expect_identical(copy("float", x, "half"), rounded)
  expect_identical(1 / copy("half", -0, "float"), -Inf)
})

test_that("what does not fit is refused", {
  wrong <- list(
    bool = list(2, NA), char = 128, unsigned_char = list(-1L, 256), short = -32769, float = 3.5e38,
    int = list(2^31, 0.5, NA_integer_, NaN, Inf), unsigned_int = list(-1, 2^32), long_long = 2^63
  )
  for (type in names(wrong)) for (x in wrong[[type]]) {
    expect_error(copy(type, x, out = 0), "'in_' must fit the type")
    expect_error(copy(type, device_array(x), out = 0), "'in_' must fit the type")
  }
  expect_error(copy("half", 65520, "float"), "must fit the type f16")
  expect_refused(copy("int", c(1, 2.5)), "copy_int_int(): 'in_' must fit the type i32, and element 2 is 2.5")
  expect_refused(k$copy_int_int(one, 1, 1, 1:2), "copy_int_int(): 'count' must have the size 1, and has 2")
  for (x in list("1", factor(1), Sys.Date(), list(1), NULL, 1i, raw(4))) {
    expect_error(copy("int", x, out = 0), "'in_' must be logical, integer or double, and is")
  }
})

test_that("a result that R's integers or doubles lack is not changed in silence", {
  expect_identical(k$decrement(one, 1 - 2^31, 5, 0), list(narrow = -2^31, wide = 4))
  expect_identical(to_host(k$decrement(one, device_array(-.Machine$integer.max), 5, 0)$narrow), -2^31)
  expect_warning(k$decrement(one, 0, 2^60, 0), "decrement(): 'wide' has integers that were rounded", fixed = TRUE)
})

test_that("the caller's arrays never change, and the result has their shape and what was not written", {
  for (wrap in list(identity, device_array)) {
    out <- wrap(matrix(c(5, 6, 7, 8), 2, dimnames = list(c("a", "b"), NULL)))
    got <- copy("double", c(1, 2), out = out)
    expect_identical(inherits(got, "device_array"), inherits(out, "device_array"))
    expect_identical(to_host(got), matrix(c(1, 2, 7, 8), 2, dimnames = list(c("a", "b"), NULL)))
    expect_identical(as.vector(out), c(5, 6, 7, 8))
  }
})

test_that("resident arrays stay on the device", {
  x <- device_array(c(1, 2, 3)) / 4
  before <- device_counts()
  y <- copy("double", copy("double", x))
  expect_identical((device_counts() - before)[["downloads"]], 0)
  expect_identical(to_host(y), c(1, 2, 3) / 4)
  expect_s3_class(copy("float", x), "device_float")
  expect_identical(to_host(copy("float", x)), c(1, 2, 3) / 4)
  expect_identical(to_host(copy("short", x * 4)), 1:3)
})

test_that("a view gets its extents", {
  checked <- load_bound("views.R")$checked
  expect_identical(checked(1, matrix(0, 2, 3), numeric(4)), c(324, 0, 0, 0))
  expect_refused(checked(1, 1:6, 0), "checked(): 'image' must have 2 dimensions, and has 1")
})
