#' @rdname var
#' @export
`%*%` <- function(x, y) {
  if (!inherits(x, "device_array") && !inherits(y, "device_array")) return(base::`%*%`(x, y))
  if (!can_compute(x, y) || length(x) == 0 || length(y) == 0) return(on_host(base::`%*%`, x, y))
  extents <- factor_extents(x, y)
  if (extents[[1]][2] != extents[[2]][1]) raise("non-conformable arguments", sys.call())
  own <- c(if (is_resident(x)) mode_of(x), if (is_resident(y)) mode_of(y))
  mode <- if ("float" %in% own && !"double" %in% own) "float" else "double"
  factors <- Map(list(x, y), extents, f = function(m, dim) resident(as_mode(node_of(m), mode), list(dim = dim)))
  stored <- multiply_stored(
    stored_of(factors[[1]]), as.double(extents[[1]]), stored_of(factors[[2]]), as.double(extents[[2]])
  )
  product <- resident(stored_node(stored, mode), list(dim = c(extents[[1]][1], extents[[2]][2])))
  if (anyNA(product)) product <- with_missing_marked(product, factors)
  labels <- c(
    if (is.matrix(x)) dimnames(x)[1] %||% list(NULL) else list(NULL),
    if (is.matrix(y)) dimnames(y)[2] %||% list(NULL) else list(NULL)
  )
  if (!is.null(unlist(labels))) dimnames(product) <- labels
  product
}

# A vector is a row or a column, whichever fits. Two of one length give their inner product.
factor_extents <- function(x, y) {
  left <- if (is.matrix(x)) dim(x)
  right <- if (is.matrix(y)) dim(y)
  if (is.null(left)) left <- if (length(x) == (right[1] %||% length(y))) c(1L, length(x)) else c(length(x), 1L)
  if (is.null(right)) right <- if (length(y) == left[2]) c(length(y), 1L) else c(1L, length(y))
  list(left, right)
}

# The library's product does not keep NA apart from NaN.
with_missing_marked <- function(product, factors) {
  marks <- lapply(factors, function(m) each_element(quote(is.na(.x) & !is.nan(.x)), m))
  mark <- own_kernel(rank = 2L, function(i, j, product, rows, columns) {
    if (rows[i] || columns[j]) NA else if (is.na(product[i, j])) NaN else product[i, j]
  })
  mark(dim(product), product, rowSums(marks[[1]]) > 0, colSums(marks[[2]]) > 0)
}
