#' Compile an R function
#'
#' `kernel(f)` gives a function that applies `f` to each element of its arguments, on the [current device][devices].
#' Write `f` for single numbers, with any `if`s and loops. It is unchanged, and stays the reference for the results.
#'
#' `index_kernel(f, rank)` gives a function whose first argument, `.dim`, is the result's length or dimensions. It calls
#' `f` with `rank` indices for each element, and with its other arguments whole, to be read as `x[i]` or `m[i, j]`.
#'
#' Arguments of `kernel(f)` are recycled, and lengths that do not divide the longest are an error. The result has the
#' `dim` and names of the arguments. It is resident if any input is a [device_array()]. If `f` ends with a `list()`,
#' it is a list of such results. Since `f` sees one element, `max(x)`, `length(x)` and `x[1]` of such an argument are
#' refused. To give it a whole vector, capture it, pass it in a `list()`, or use `index_kernel()`.
#'
#' A function is compiled at its first call, and again for new types of input. Each call reads the variables that it
#' captures afresh, and new values compile nothing. Kernels can be saved with [saveRDS()] and sent to a
#' cluster. As with any function, the global variables and helpers that they use stay behind, and need
#' [parallel::clusterExport()].
#'
#' @section What a kernel can use:
#' * **Control:** `if`, `ifelse`, `for`, `while`, `repeat`, `next`, `break`, `return`, `stop`, `stopifnot`; `switch` and
#'   `==` on strings.
#' * **Functions:** Your own, also as arguments or defined inside, with defaults and `missing`. No recursion, `...` or
#'   `<<-`.
#' * **Operators:** Arithmetic, comparison and logic; `xor`, `isTRUE`, `isFALSE`, `bitwAnd`, `bitwOr`, `bitwXor`,
#'   `bitwShiftL`, `bitwShiftR`.
#' * **Math:** `abs`, `sign`, `sqrt`, `floor`, `ceiling`, `trunc`, `round`, `exp`, `expm1`, `log`, `log1p`, `log2`,
#'   `log10`, the trigonometric and hyperbolic functions and their inverses, `sinpi`, `cospi`, `gamma`, `lgamma`,
#'   `digamma`, `factorial`, `lfactorial`, `beta`, `lbeta`, `pmin`, `pmax`, `min`, `max`.
#' * **Distributions:** `dnorm`, `pnorm`, `qnorm`, `dpois`, `dbinom`, `dnbinom`, `plogis`, with their log forms.
#' * **Types:** `is.na`, `is.nan`, `is.finite`, `is.infinite`, `is.null`, `as.logical`, `as.integer`, `as.double`.
#' * **Vectors:** `x[i]`, `m[i, j]`, `x$name`, `length`, `nrow`, `ncol`, `dim`; to index or loop over, `:`, `seq`,
#'   `seq_len`, `seq_along`, `rev`, `c`.
#'
#' Anything else is an error of class `isokern_unsupported`, which shows the expression. A kernel may make 20,000 calls,
#' counting those of its helpers, nested 200 deep.
#'
#' @section Differences from R:
#' R's rules hold for types, `NA`, `%%` and integer overflow, and `NA` in a condition is an error. But:
#' * A variable that has different types on different paths, or in different rounds of a loop, takes the widest.
#' * An index that is `NA`, below 1 or past the end is the error "subscript out of bounds", for a vector too.
#' * There are no warnings, such as for overflow or "NaNs produced".
#' * Arguments are evaluated even if they are not used, and `:` needs a whole start, unless that is a constant.
#' * Math functions are Isokern's own, which give the same bits on every device, and may differ from R's in the last
#'   place. `gamma()` and the distributions may differ in the last three digits, and more in far tails.
#' * `%%` is exact even for a huge quotient, where R's loses accuracy.
#' * An interrupt stops a loop at once on `cpu` and `interp`. On other devices it waits for the items that have begun,
#'   so a loop that never ends cannot be stopped.
#'
#' @param f A function.
#' @param precision With `"single"`, doubles are computed in 32 bits. `"auto"` does so if an argument is a resident
#'   array of type `"float"`, and none is one of type `"double"`.
#' @param rank How many of the first arguments of `f` are indices: 1, 2 or 3.
#' @param k A kernel.
#' @return A function. `reference()` gives `f` back.
#' @examples
#' collatz <- kernel(function(n) {
#'   steps <- 0L
#'   while (n != 1) {
#'     n <- if (n %% 2 == 0) n / 2 else 3 * n + 1
#'     steps <- steps + 1L
#'   }
#'   steps
#' })
#' collatz(1:10)
#' sapply(1:10, reference(collatz))
#'
#' distances <- index_kernel(rank = 2, function(i, j, points) {
#'   total <- 0
#'   for (k in seq_len(ncol(points))) total <- total + (points[i, k] - points[j, k])^2
#'   sqrt(total)
#' })
#' distances(c(3, 3), matrix(c(0, 3, 6, 0, 4, 8), 3))
#' @export
kernel <- function(f, precision = c("auto", "double", "single")) new_kernel(f, 0L, precision)

#' @rdname kernel
#' @export
index_kernel <- function(f, rank = 1, precision = c("auto", "double", "single")) {
  if (!is.numeric(rank) || length(rank) != 1 || !rank %in% 1:3) raise("'rank' must be 1, 2 or 3")
  new_kernel(f, as.integer(rank), precision)
}

#' @rdname kernel
#' @export
reference <- function(k) {
  if (!inherits(k, "isokern_kernel")) raise("'k' must be a kernel")
  environment(k)$.state$f
}

#' @export
print.isokern_kernel <- function(x, ...) {
  cat("<isokern kernel>\n")
  print(reference(x), ...)
  invisible(x)
}

# Saved kernels hold the state and call .apply_kernel or .index_kernel, so later versions must keep all three.
new_kernel <- function(f, rank, precision) {
  precision <- one_of(precision, c("auto", "double", "single"))
  if (inherits(f, "isokern_kernel")) f <- reference(f)
  if (!is.function(f) || is.primitive(f)) raise("'f' must be a function written in R, such as function(x) exp(x)")
  names <- as.character(names(formals(f)))
  if (length(names) < rank) raise(sprintf("'f' must take %d indices", rank))
  if (any(names %in% c("...", ".dim", ".state"))) {
    raise("a kernel cannot take `...`, `.dim` or `.state`", NULL, "isokern_unsupported")
  }
  taken <- names[seq_along(names) > rank]
  home <- new.env(parent = topenv())
  home$.state <- list2env(
    list(f = f, rank = rank, precision = precision, symbols = lapply(taken, as.name)), parent = emptyenv()
  )
  # With no defaults of its own, so that the compiler sees which arguments are missing.
  arguments <- rep(alist(x = ), length(taken) + (rank != 0)) # nolint: spaces_inside_linter.
  names(arguments) <- c(if (rank != 0) ".dim", taken)
  code <- if (rank == 0) quote(.apply_kernel(.state)) else quote(.index_kernel(.state, .dim))
  structure(as.function(c(arguments, code), home), class = c("isokern_kernel", "function"))
}

.apply_kernel <- function(state) run_kernel(state, parent.frame(), NULL)

.index_kernel <- function(state, extents) {
  if (!is.numeric(extents) || length(extents) != state$rank || anyNA(extents) ||
        any(extents < 0 | extents > .Machine$integer.max | extents != trunc(extents)) || prod(extents) > 2^52) {
    wanted <- if (state$rank == 1) "a whole number" else paste(state$rank, "whole numbers")
    raise(paste("'.dim' must be", wanted, "from 0 to .Machine$integer.max"), sys.call(-1))
  }
  run_kernel(state, parent.frame(), as.double(extents))
}
