# Indexing of resident arrays. R itself works out which elements a subscript means, by applying it to their numbers.

own_kernel <- function(f, rank = 1L) {
  remembered(list(body(f), rank), new_kernel(`environment<-`(f, baseenv()), rank, "auto"))
}

gather <- function(x, places) {
  node_of(
    own_kernel(function(i, x, places) if (is.na(places[i])) x[1] & NA else x[places[i]])(length(places), x, places)
  )
}

flat <- function(x) resident(node_of(x))

is_resident_mask <- function(x, index) is_resident(index) && is.logical(index) && length(index) == length(x)

is_within <- function(x, index) {
  is_resident(index) && !is.logical(index) && is.null(dim(index)) && length(index) != 0 && !anyNA(index) &&
    min(index) >= 1 && max(index) <= length(x)
}

# The subscripts, where one that was left out is TRUE.
subscripts_of <- function(call_frame) {
  lapply(seq_len(eval(quote(...length()), call_frame)), function(k) {
    argument <- as.name(paste0("..", k))
    if (eval(call("missing", argument), call_frame)) structure(TRUE, is_absent = TRUE) else eval(argument, call_frame)
  })
}

# The numbers of the chosen elements, in the shape that `[` gives them.
places_of <- function(x, subscripts, drop = TRUE) {
  subscripts <- lapply(subscripts, to_host)
  extents <- dim(x)
  if (length(subscripts) == 1) {
    return(`attributes<-`(seq_along(x), shape_of(x))[subscripts[[1]], drop = drop])
  }
  if (length(subscripts) != length(extents)) raise("incorrect number of dimensions")
  axes <- lapply(seq_along(extents), function(axis) {
    numbers <- matrix(seq_len(extents[axis]), ncol = 1, dimnames = list(dimnames(x)[[axis]], NULL))
    if (is.null(attr(subscripts[[axis]], "is_absent"))) numbers[subscripts[[axis]], , drop = FALSE] else numbers
  })
  places <- 1
  for (axis in seq_along(axes)) {
    places <- outer(as.vector(places), (as.vector(axes[[axis]]) - 1) * prod(extents[seq_len(axis - 1)]), "+")
  }
  labels <- if (!is.null(dimnames(x))) stats::setNames(lapply(axes, rownames), names(dimnames(x)))
  places <- array(places, lengths(axes), labels)
  if (drop) drop(places) else places
}

#' @export
`[.device_array` <- function(x, ..., drop = TRUE) {
  subscripts <- subscripts_of(environment())
  if (length(subscripts) == 0 || length(subscripts) == 1 && !is.null(attr(subscripts[[1]], "is_absent"))) return(x)
  if (!is_resident(x) || length(x) == 0) return(on_host(`[`, x, ..., drop = drop))
  if (length(subscripts) == 1 && is.null(names(x))) {
    index <- subscripts[[1]]
    if (is_resident_mask(x, index) && !anyNA(index)) {
      return(resident(stored_node(compact_stored(stored_of(x), stored_of(index)), mode_of(x))))
    }
    if (is_within(x, index)) return(resident(gather(flat(x), device_array(index, "integer"))))
  }
  places <- places_of(x, subscripts, drop)
  resident(gather(flat(x), as.vector(places)), shape_of(places))
}

#' @export
`[[.device_array` <- function(x, ...) {
  if (!is_resident(x)) return(to_host(x)[[...]])
  as.vector(x[`attributes<-`(seq_along(x), shape_of(x))[[...]]])
}

#' @export
`[<-.device_array` <- function(x, ..., value) {
  subscripts <- subscripts_of(environment())
  assign_on_host <- function() do.call(on_host, c(list(`[<-`, x), subscripts, list(value = value)), quote = TRUE)
  if (!can_compute(x, value) || length(subscripts) == 0 || length(value) == 0 || length(x) == 0) {
    return(assign_on_host())
  }
  index <- if (length(subscripts) == 1) subscripts[[1]]
  if (length(value) == 1 && is_resident_mask(x, index)) {
    changed <- each_element(quote(ifelse(isTRUE(.x), .y, .z)), flat(index), as.vector(value), flat(x))
    return(resident(as_mode(node_of(changed), mode_after_assigning(x, value)), shape_of(x)))
  }
  # R's own rules for growing, for NA and for lengths that do not fit.
  is_long <- is.logical(index) && length(index) > length(x)
  places <- as.vector(places_of(x, subscripts))
  if (is_long || !can_scatter(places, value)) assign_on_host() else scatter(x, places, value)
}

mode_after_assigning <- function(x, value) {
  if (mode_of(x) == "float" || mode_of(value) == "float" && !is.double(x)) "float" else wider(typeof(x), typeof(value))
}

can_scatter <- function(places, value) !anyNA(places) && length(places) != 0 && length(places) %% length(value) == 0

scatter <- function(x, places, value) {
  mode <- mode_after_assigning(x, value)
  values <- if (length(value) %in% c(1, length(places))) value else rep_len(to_host(value), length(places))
  stored <- scatter_stored(
    computed(as_mode(node_of(x), mode)), store_vector(places - 1), stored_of(device_array(values, mode))
  )
  resident(stored_node(stored, mode), shape_of(x))
}

#' @export
`[[<-.device_array` <- function(x, ..., value) {
  place <- tryCatch(`attributes<-`(seq_along(x), shape_of(x))[[...]], error = function(error) NULL)
  if (is.null(place) || length(value) != 1 || !can_compute(value)) return(on_host(`[[<-`, x, ..., value = value))
  x[place] <- value
  x
}

#' @export
t.device_array <- function(x) {
  if (!is_resident(x) || length(dim(x)) != 2) return(on_host(t, x))
  turned <- own_kernel(function(i, j, x) x[j, i], 2L)(rev(dim(x)), x)
  dimnames(turned) <- rev(dimnames(x))
  turned
}
