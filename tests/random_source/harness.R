# Runs each program of programs.inc as a kernel, and prints those that differ from base R.
library(isokern, warn.conflicts = FALSE)
invisible(compiler::enableJIT(0)) # each program is called too few times to repay it

prelude <- list2env(list(integers = c(5L, NA, -2L, 46341L), doubles = c(0.25, -3, NA, 1e300)))
prelude$below_4 <- function(n) pmin(n %% 4L, 3L, na.rm = TRUE)

# R leaves open what NA and NaN give together, and works out a large quotient's rest in the host's long double.
# An item that meets either is not judged.
is_open <- function(name, values) {
  if (anyNA(values)) return(any(is.nan(values)) && any(is.na(values) & !is.nan(values)))
  name %in% c("%%", "%/%") && all(is.finite(values)) && values[2] != 0 && abs(values[1] / values[2]) > 1000 &&
    any(values != trunc(values) | abs(values) > 2^53)
}
watchful <- new.env(parent = prelude)
for (name in c("+", "-", "*", "/", "%%", "%/%", "pmin", "pmax")) {
  watchful[[name]] <- local({
    name <- name
    original <- get(name)
    function(...) {
      if (is_open(name, c(...))) stop("open")
      original(...)
    }
  })
}

cycle <- function(values, each) rep_len(rep(values, each = each), 48)
integers <- c(0L, 1L, -1L, 3L, -7L, 2L, 46341L, .Machine$integer.max, -.Machine$integer.max, NA, 12L)
doubles <- c(0, -0, 1, -1, 2.5, -7, 0.1, 1e10, -1e-300, Inf, NaN, NA, 6)
items <- Map(cycle, list(c(TRUE, FALSE, NA), integers, integers, doubles, doubles), c(1, 1, 4, 1, 3))

# One string for each item, which tells the types apart, and the zeros.
outcomes <- function(code) {
  shown <- function(x) if (is.double(x)) sprintf("%.17g", x) else paste0(x, if (is.integer(x)) "L")
  tryCatch(do.call(paste, lapply(suppressWarnings(code), shown)), error = function(error) {
    paste("error:", gsub("\n", " ", conditionMessage(error)))
  })
}

first_fault <- function(program) {
  define <- function(scope) eval(program, new.env(parent = scope))
  by_r <- define(watchful)
  on_device <- kernel(define(prelude))
  expected <- unlist(.mapply(function(...) outcomes(by_r(...)), items, NULL))
  is_error <- startsWith(expected, "error:")
  # An item with an error ends its launch, so a few of those run alone.
  for (chosen in c(list(which(!is_error)), which(is_error & !duplicated(expected) & expected != "error: open"))) {
    if (length(chosen) == 0) next
    got <- rep_len(outcomes(do.call(on_device, lapply(items, `[`, chosen))), length(chosen))
    wrong <- which(got != expected[chosen])[1]
    if (is.na(wrong)) next
    given <- outcomes(lapply(items, `[`, chosen[wrong]))
    return(paste0("run(", given, ") gives ", got[wrong], ", not ", expected[chosen[wrong]]))
  }
}

programs <- list()
source("programs.inc")
for (number in names(programs)) writeLines(paste(number, first_fault(programs[[number]]), recycle0 = TRUE))
