#' Kernels in a package's C++
#'
#' A package with `LinkingTo: isokern` and `Imports: isokern` in its `DESCRIPTION`, an `importFrom(isokern, ...)` in its
#' `NAMESPACE`, and `CXX_STD = CXX20` in `src/Makevars`, can `#include <isokern/isokern.hpp>`. It links no library, and
#' shares this package's devices, memory and cache, so [use_device()] holds for its kernels too. It may use Rcpp, cpp11
#' or neither. `system.file("template", package = "isokern")` is such a package, to copy.
#'
#' `<isokern/r.hpp>` adds a bridge to R's arrays, for `double`, `float` and `int`:
#' * `isokern::r::Input<T, Rank> x(value)` reads a plain or resident array, and `*x` is then a `const isokern::Array`.
#'   Elements of another type are converted, and checked as in [bindings]. `value` must outlive `x`.
#' * `isokern::r::resident(array)` takes over an array or an expression, and gives a [device_array()]. An `int` of
#'   -2^31 is then `NA`.
#'
#' The last axis varies fastest in C++, and the first in R, so element `(j, i)` of a matrix is `x[i + 1, j + 1]`.
#'
#' Errors are C++ exceptions. Any thread may use the kernel API, but only R's may use the bridge. On R's thread, a call
#' that finds a device full runs R's garbage collector, so protect your R objects as around any allocation. Include
#' these headers before R's own, or define `R_NO_REMAP` and `STRICT_R_HEADERS`.
#'
#' @name isokern-cpp
#' @seealso [bindings], for kernels in CUDA C++.
#' @examples
#' writeLines(readLines(system.file("template", "src", "softplus.cpp", package = "isokern")))
NULL

# These two serve src/linking.cpp. This gives a message, or else a list of what is stored and its extents.
lend_to_cpp <- function(boxed, type, rank) {
  what <- c("", "an input")
  tryCatch(list(store_as(boxed[[1]], type, what), extents_for(boxed[[1]], rank, what)), error = conditionMessage)
}

take_from_cpp <- function(stored, type, extents) {
  resident(stored_node(stored, resident_modes[[type]]), if (length(extents) > 1) list(dim = as.integer(extents)))
}
