# nolint start: object_name_linter.

count_of <- function(node, condition) summarise(node, "sum", condition, "i64")

# NA if there is one, and otherwise NaN.
kind_of_nan <- function(node) if (count_of(node, quote(is.na(.x) & !is.nan(.x))) != 0) NA_real_ else NaN

# In a double, whatever the mode.
total_of <- function(node, na.rm, summary = "sum") {
  if (summary == "sum" && node$mode %in% c("logical", "integer")) {
    is_na <- !na.rm && count_of(node, quote(is.na(.x))) != 0
    return(if (is_na) NA_real_ else summarise(node, "sum", quote(ifelse(is.na(.x), 0L, .x)), "i64"))
  }
  total <- summarise(
    node, summary, if (na.rm) bquote(ifelse(is.na(.x), .(as.double(summary == "prod")), .x)) else quote(.x)
  )
  if (!is.na(total)) total else if (na.rm) NaN else kind_of_nan(node)
}

# A few plain numbers, whose summary is that of the array. R's own function then gives the type and the warnings.
stand_in <- function(x, name, na.rm) {
  node <- node_of(x)
  if (length(x) == 0) return(node_values(node))
  if (name %in% c("sum", "prod")) return(total_of(node, na.rm, name))
  missing <- count_of(node, quote(is.na(.x)))
  if (name %in% c("any", "all")) {
    present <- count_of(node, quote(isTRUE(.x != 0)))
    return(c(TRUE, FALSE, NA)[c(present, length(x) - present - missing, missing) != 0])
  }
  if (missing != 0 && !na.rm || missing == length(x)) return(as.vector(kind_of_nan(node), typeof(x)))
  as.vector(vapply(if (name == "range") c("min", "max") else name, summarise, 0, node = node), typeof(x))
}

#' @export
Summary.device_array <- function(..., na.rm = FALSE) {
  name <- .Generic # nolint: object_usage_linter.
  arguments <- list(...)
  if (!do.call(can_compute, arguments) || "finite" %in% names(arguments)) {
    return(do.call(name, c(lapply(arguments, to_host), na.rm = na.rm)))
  }
  na.rm <- isTRUE(as.logical(na.rm))
  parts <- lapply(arguments, function(x) if (is_resident(x)) stand_in(x, name, na.rm) else x)
  if (!name %in% c("sum", "prod")) return(do.call(name, c(parts, na.rm = na.rm)))
  # A NaN that came of Inf - Inf is no missing value.
  parts <- Map(
    parts, arguments,
    f = function(part, x) if (is_resident(x) || !na.rm) as.double(part) else as.double(part[!is.na(part)])
  )
  total <- do.call(name, parts)
  is_real <- name == "prod" || any(vapply(arguments, is.double, NA)) || isTRUE(abs(total) > .Machine$integer.max)
  if (is_real) total else as.integer(total)
}

#' @export
anyNA.device_array <- function(x, recursive = FALSE) {
  if (is_resident(x)) length(x) != 0 && count_of(node_of(x), quote(is.na(.x))) != 0 else anyNA(to_host(x))
}

count_present <- function(node, na.rm) if (na.rm) count_of(node, quote(!is.na(.x))) else node$length

mean_of <- function(x, count, na.rm) {
  average <- total_of(node_of(x), na.rm) / count
  if (!is.double(x) || count == 0) return(average)
  # Only the total may have overflowed.
  if (!is.finite(average)) average <- total_of(node_of(x / count), na.rm)
  if (!is.finite(average)) return(average)
  # The mean of equal numbers must be that number, or they would seem to vary. One element usually rules that out.
  first <- summarise(node_of(x), "min", extents = 1)
  if (isTRUE(abs(average - first) > 1e-5 * abs(first))) return(average)
  max(summarise(node_of(x), "min"), min(average, summarise(node_of(x), "max")))
}

#' @export
mean.device_array <- function(x, trim = 0, na.rm = FALSE, ...) {
  if (!is_resident(x) || !identical(trim, 0) || length(x) == 0) return(mean(to_host(x), trim, na.rm, ...))
  mean_of(x, count_present(node_of(x), isTRUE(na.rm)), isTRUE(na.rm))
}

running_sum <- function(x) {
  shape <- if (!is.null(names(x))) list(names = names(x))
  mode <- if (is.double(x)) mode_of(x) else "double"
  scanned <- function(y, mode, operation = "add") {
    resident(stored_node(scan_stored(computed(as_mode(node_of(y), mode)), operation), mode))
  }
  sums <- scanned(x, mode)
  # Each sum is rounded in its own way, but those of weights must never fall.
  if (is.double(x) && length(x) > 1 && count_of(node_of(x), quote(!isTRUE(.x >= 0))) == 0) {
    sums <- scanned(sums, mode, "max")
  }
  # Once there has been an NA or an overflow, the rest is NA.
  is_lost <- if (is.double(x)) {
    each_element(quote(is.na(.x) & !is.nan(.x)), x)
  } else {
    each_element(quote(is.na(as.integer(.x))), sums)
  }
  if (any(is_lost)) {
    if (!is.double(x) && any(is_lost & !is.na(sums))) {
      warning("integer overflow in 'cumsum'; use 'cumsum(as.numeric(.))'")
    }
    sums <- each_element(quote(ifelse(.x > 0L, NA, .y)), scanned(is_lost, "integer"), sums)
  }
  resident(as_mode(node_of(sums), if (is.double(x)) mode else "integer"), shape)
}

#' Statistics and matrix products of resident arrays
#'
#' R's own versions of these are not generic, so these mask them. They run on the device if the first argument is a
#' [device_array()], or either one for `%*%`, and otherwise call R's.
#'
#' `var()` and `sd()` of matrices, or of two arguments, run on the host, as does `order()` unless `na.last` is `TRUE`.
#' A product has `NA` wherever its row or column had one.
#'
#' @param x,y Arrays.
#' @param na.rm,use,dims,na.last,decreasing,method As in R's own.
#' @param ... The keys to order by.
#' @return A plain number for `var()` and `sd()`, and otherwise a resident array.
#' @examples
#' m <- device_array(matrix(1:6, 2))
#' rowSums(m)
#' m %*% c(1, 0, 1)
#' order(device_array(c(3, NA, 1)))
#' @export
var <- function(x, y = NULL, na.rm = FALSE, use) {
  if (!is_resident(x) || !is.null(y) || !missing(use) || !is.null(dim(x)) || length(x) < 2) {
    if (missing(use)) use <- if (na.rm) "na.or.complete" else "everything"
    return(stats::var(to_host(x), to_host(y), use = use))
  }
  count <- count_present(node_of(x), TRUE)
  if (count < 2 || !na.rm && count < length(x)) return(NA_real_)
  squares <- each_element(quote(ifelse(is.na(.x), 0, (.x - .y)^2)), x, mean_of(x, count, TRUE))
  total <- summarise(node_of(squares), "sum")
  if (is.na(total)) NaN else total / (count - 1)
}

#' @rdname var
#' @export
sd <- function(x, na.rm = FALSE) if (is_resident(x)) sqrt(var(flat(x), na.rm = na.rm)) else stats::sd(x, na.rm)

# The axis is the one that is added up.
along_axis <- function(x, axis, na.rm, is_mean) {
  summed <- function(term) resident(summarise(node_of(x), "sum", term, "real", dim(x), axis))
  totals <- summed(if (na.rm) quote(ifelse(is.na(.x), 0, .x)) else quote(.x))
  if (anyNA(totals)) {
    counts <- summed(if (na.rm) 0 else quote(is.na(.x) & !is.nan(.x)))
    totals <- each_element(quote(ifelse(.x > 0, NA, ifelse(is.na(.y), NaN, .y))), counts, totals)
  }
  if (is_mean) totals <- totals / if (na.rm) summed(quote(!is.na(.x))) else dim(x)[axis]
  names(totals) <- dimnames(x)[[3 - axis]]
  totals
}

axis_function <- function(original, axis, is_mean) {
  function(x, na.rm = FALSE, dims = 1L) {
    if (!inherits(x, "device_array")) return(original(x, na.rm, dims))
    if (length(dim(x)) != 2 || dims != 1 || length(x) == 0) return(on_host(original, x, na.rm, dims))
    along_axis(x, axis, na.rm, is_mean)
  }
}

#' @rdname var
#' @export
rowSums <- axis_function(function(...) base::rowSums(...), 2L, FALSE)

#' @rdname var
#' @export
colSums <- axis_function(function(...) base::colSums(...), 1L, FALSE)

#' @rdname var
#' @export
rowMeans <- axis_function(function(...) base::rowMeans(...), 2L, TRUE)

#' @rdname var
#' @export
colMeans <- axis_function(function(...) base::colMeans(...), 1L, TRUE)
# nolint end
