doubles <- c(0, -0, 1, -1, 2, 0.5, 2.5, -7, 3, 0.1, 1e10, -1e-300, Inf, -Inf, NaN, NA)
integers <- c(0L, 1L, -1L, 3L, -7L, 31L, 32L, 46341L, .Machine$integer.max, -.Machine$integer.max, NA)
logicals <- c(TRUE, FALSE, NA)

# What R itself gives, one element at a time.
by_r <- function(f, ...) suppressWarnings(unlist(Map(f, ...), use.names = FALSE))

# testthat takes NA and NaN to be equal.
expect_same <- function(got, expected, tolerance = 0, label = NULL) {
  got <- to_host(got)
  expect_identical(attributes(got), attributes(expected), label = label)
  expect_identical(typeof(got), typeof(expected), label = label)
  expect_identical(length(got), length(expected), label = label)
  is_close <- got == expected | is.finite(expected) & abs(got + 0 - expected) <= tolerance * abs(expected)
  wrong <- which(is.na(got) != is.na(expected) | is.nan(got) != is.nan(expected) | !is_close)
  expect(length(wrong) == 0, paste(label, toString(utils::head(
    sprintf("[%d] is %.17g, not %.17g", wrong, got[wrong] + 0, expected[wrong] + 0), 4
  ))))
}

# For every combination of the values. R leaves open whether NA and NaN together give NA.
expect_agrees <- function(f, ..., tolerance = 0) {
  grid <- unname(expand.grid(...))
  has <- function(question) Reduce(`|`, lapply(grid, question))
  grid <- as.list(grid[!(has(is.nan) & has(function(x) is.na(x) & !is.nan(x))), , drop = FALSE])
  label <- paste(deparse(body(f))[1], "on", toString(vapply(grid, typeof, "")))
  expect_same(do.call(kernel(f), grid), do.call(by_r, c(f, grid)), tolerance, label)
}

# Several expressions in one kernel, which is quicker to compile than one for each.
expect_all_agree <- function(expressions, ..., tolerance = 0) {
  grid <- expand.grid(...)
  has <- function(question) Reduce(`|`, lapply(grid, question))
  grid <- as.list(grid[!(has(is.nan) & has(function(x) is.na(x) & !is.nan(x))), , drop = FALSE])
  function_of <- function(code) as.function(c(lapply(grid, function(values) NULL), code), parent.frame(2))
  got <- do.call(kernel(function_of(as.call(c(quote(list), as.list(expressions))))), grid)
  for (k in seq_along(expressions)) {
    label <- paste(deparse(expressions[[k]]), "on", toString(vapply(grid, typeof, "")))
    expect_same(got[[k]], do.call(by_r, c(function_of(expressions[[k]]), grid)), tolerance, label)
  }
}

# The same code, for plain arrays and for resident ones.
expect_as_on_host <- function(code, ..., tolerance = 0) {
  code <- substitute(code)
  plain <- list(...)
  got <- suppressWarnings(eval(code, lapply(plain, device_array), parent.frame()))
  expect_same(got, suppressWarnings(eval(code, plain, parent.frame())), tolerance, deparse(code)[1])
  invisible(got)
}

expect_resident <- function(x) expect_s3_class(x, "device_array")

# Gives what a new R process prints.
in_new_r <- function(code, env = character()) {
  script <- tempfile(fileext = ".R")
  writeLines(c(deparse(call(".libPaths", .libPaths())), deparse(code)), script)
  system2(file.path(R.home("bin"), "Rscript"), c("--vanilla", shQuote(script)), stdout = TRUE, stderr = TRUE, env = env)
}

is_on_gpu <- function() !current_device() %in% c("cpu", "interp")
