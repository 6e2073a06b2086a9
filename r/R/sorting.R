# nolint start: object_name_linter.

#' @export
sort.device_array <- function(x, decreasing = FALSE, na.last = NA, ...) {
  if (!is_resident(x) || ...length() != 0 || length(x) == 0 || !is.na(na.last) && !na.last) {
    return(on_host(sort, x, decreasing = decreasing, na.last = na.last, ...))
  }
  if (is.na(na.last) && anyNA(x)) x <- x[!is.na(x)]
  if (!is.null(names(x)) || anyNA(x)) return(x[order(x, decreasing = decreasing)])
  resident(stored_node(sort_stored(stored_of(x), NULL, decreasing), mode_of(x)))
}

#' @rdname var
#' @export
order <- function(..., na.last = TRUE, decreasing = FALSE, method = c("auto", "shell", "radix")) {
  if (...length() == 0 || !inherits(..1, "device_array")) {
    return(base::order(..., na.last = na.last, decreasing = decreasing, method = method))
  }
  keys <- list(...)
  if (!can_compute(...) || !isTRUE(na.last) || length(..1) == 0 || length(..1) > .Machine$integer.max) {
    return(on_host(base::order, ..., na.last = na.last, decreasing = decreasing, method = method))
  }
  if (any(lengths(keys) != length(..1))) raise("argument lengths differ", sys.call())
  if (anyNA(decreasing) || !is.logical(decreasing)) raise("'decreasing' must be TRUE or FALSE", sys.call())
  decreasing <- rep_len(decreasing, length(keys))
  places <- own_kernel(function(i, model) i)(length(..1), ..1)
  # Each sort is stable, so the last key goes first. As doubles, integers have their NAs last too.
  for (k in rev(seq_along(keys))) {
    key <- device_array(keys[[k]], if (!is.double(keys[[k]])) "double")
    if (k != length(keys)) key <- flat(key)[places]
    places <- resident(stored_node(sort_stored(stored_of(key), stored_of(places), decreasing[k]), "integer"))
  }
  places
}
# nolint end
