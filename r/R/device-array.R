#' Resident arrays
#'
#' A resident array stays on the device between calls, and is otherwise a logical, integer or double vector or matrix,
#' with R's value semantics, `dim` and names. On the CPU it shares the memory of the vector that it was made from.
#'
#' These run on the device, and give resident arrays, or plain numbers for the summaries:
#' * Operators, math functions, `is.na()` and its kin, and [kernel()]s. A run of operators and math functions is
#'   computed when it is needed, as one kernel with no temporaries, and so is a summary of one.
#' * `sum()`, `prod()`, `mean()`, `min()`, `max()`, `range()`, `any()`, `all()`, `anyNA()`, `cumsum()`, `sort()`,
#'   `rev()` and `t()`; and [var()] and the others on its page.
#' * Indexing, and assignment to elements that exist.
#'
#' Any other function reads a copy on the host, so it works, but no faster. [saveRDS()] writes a plain vector with a
#' class, which needs no device to load. Pass that to `device_array()` again, or each use will upload it.
#'
#' Memory is freed as R collects garbage, which Isokern brings about when it has allocated much, or a device is full.
#'
#' @section Differences from plain arrays:
#' * Sums are added in a fixed tree, and not in long double, so their last bits may differ from R's. The `cumsum()` of
#'   numbers that are all at least 0 never falls.
#' * Arithmetic gives no warnings, and keeps no attribute but `dim`, `dimnames` and `names`. So a `ts` or a `table`
#'   becomes a plain array.
#' * Use `to_host()` for a function that insists on a plain vector, as `rle()` and the second argument of `all.equal()`
#'   do.
#' * Arithmetic with a factor, a date or a data frame is done on the host, as for a plain array. **In R 4.2 it needs
#'   `to_host()`**: that version finds two methods, calls neither, warns, and works on the bare numbers.
#'
#' @param x A logical, integer or double vector, matrix or array.
#' @param type `"float"` is 32 bits, and is read as double. A float and a plain double give a float, but a float and a
#'   resident double give a double. The default is the type of `x`.
#' @return `device_array()` gives a resident array, and `to_host()` a plain one.
#' @examples
#' x <- device_array(c(a = 1, b = NA, c = 3))
#' y <- exp(-x^2) + 1
#' sum(y, na.rm = TRUE)
#' y[2] <- 0
#' to_host(y)
#' @export
device_array <- function(x, type = NULL) {
  if (!typeof(x) %in% scalar_types || is.object(x) && !is_numbers(kind_of(kind_code(x))) && !is_resident(x)) {
    raise(paste("'x' must be logical, integer or double, and is", describe_object(x)), sys.call())
  }
  type <- if (is.null(type)) mode_of(x) else one_of(type, c(scalar_types, "float"))
  is_direct <- type == "float" && is.double(x) && !is_resident(x)
  resident(if (is_direct) stored_node(store_converted(x, "f32"), type) else as_mode(node_of(x), type), shape_of(x))
}

#' @rdname device_array
#' @export
to_host <- function(x) {
  if (!inherits(x, "device_array")) return(x)
  node <- node_of_resident(x)
  `attributes<-`(if (is.null(node)) x else node_values(node), shape_of(x))
}

as_mode <- function(node, mode) {
  if (node$mode == mode) return(node)
  precision <- if (mode %in% c("float", "double")) mode else if (node$mode %in% c("float", "double")) node$mode
  lazy_node(call(paste0("as.", vector_mode(mode)), quote(.x)), list(node), mode, node$length, precision)
}

# Applies code of .x, .y and .z to each element of the operands, when that is needed.
each_element <- function(code, ..., caller = sys.call(-1)) {
  operands <- list(...)
  lengths <- lengths(operands)
  length <- if (min(lengths) == 0) 0 else max(lengths)
  if (length != 0 && any(length %% lengths != 0)) {
    raise("longer object length is not a multiple of shorter object length", caller)
  }
  modes <- vapply(operands, mode_of, "")
  own <- modes[vapply(operands, is_resident, NA)]
  mode <- mode_from(code, modes)
  precision <- if ("float" %in% own && !"double" %in% own) {
    "float"
  } else if (any(c(mode, modes) %in% c("float", "double"))) {
    "double"
  }
  nodes <- lapply(operands, function(x) if (length(x) == 1 && !is_resident(x)) as.vector(x) else node_of(x))
  resident(
    lazy_node(code, nodes, if (mode == "double") precision else mode, length, precision), common_shape(operands, length)
  )
}

# The compiler is asked, so that the two cannot disagree.
mode_from <- function(code, modes) {
  remembered(list(code, modes), build_module("f64", NULL, function(ctx) {
    ir_begin_kernel("probe")
    given <- lapply(modes, function(mode) from_storage(ir_parameter(storage_type(mode), FALSE), mode))
    flat <- list(code = code, arguments = stats::setNames(given, operand_names[seq_along(given)]))
    ctx$mode <- inline(ctx, list(definition = function_of(flat), scope = baseenv()), flat$arguments)$type
    ir_end_function(integer())
  })$mode)
}

can_compute <- function(...) {
  all(vapply(list(...), function(x) is_resident(x) || typeof(x) %in% scalar_types && !is.object(x), NA))
}

# For what the device does not do. The result is resident again if it can be.
on_host <- function(f, ...) {
  arguments <- list(...)
  result <- do.call(f, lapply(arguments, to_host), quote = TRUE)
  if (!can_compute(result)) return(result)
  device_array(result, if (is.double(result) && inherits(arguments[[1]], "device_float")) "float")
}

#' @export
Ops.device_array <- function(e1, e2) {
  operator <- .Generic # nolint: object_usage_linter.
  if (missing(e2)) return(if (can_compute(e1)) each_element(call(operator, quote(.x)), e1) else on_host(operator, e1))
  if (!can_compute(e1, e2)) return(on_host(operator, e1, e2))
  # A square is so common that it is part of the code.
  if (operator == "^" && identical(e2, 2)) return(each_element(quote(.x^2), e1))
  each_element(call(operator, quote(.x), quote(.y)), e1, e2, caller = sys.call())
}

# Where the other operand has a method too, R would call neither. Ours calls the other's, with the plain array.
#' @rawNamespace if (getRversion() >= "4.3.0") S3method(chooseOpsMethod, device_array)
chooseOpsMethod.device_array <- function(x, y, mx, my, cl, reverse) TRUE # nolint: object_name_linter.

#' @export
Math.device_array <- function(x, ...) {
  name <- .Generic # nolint: object_usage_linter.
  if (name == "cumsum" && can_compute(x)) return(running_sum(x))
  if (!name %in% names(known_functions()) || !can_compute(x, ...) || ...length() > (name %in% c("log", "round"))) {
    return(on_host(name, x, ...))
  }
  each_element(as.call(c(as.name(name), quote(.x), if (...length() == 1) quote(.y))), x, ...)
}

predicate_method <- function(name) {
  function(x) if (can_compute(x)) each_element(call(name, quote(.x)), x) else on_host(name, x)
}

#' @export
is.na.device_array <- predicate_method("is.na")

#' @export
is.nan.device_array <- predicate_method("is.nan")

#' @export
is.finite.device_array <- predicate_method("is.finite")

#' @export
is.infinite.device_array <- predicate_method("is.infinite")

#' @export
print.device_array <- function(x, ..., max = 100) {
  extents <- dim(x) %||% length(x)
  cat(
    "<device_array: ", paste(format(extents, scientific = FALSE, trim = TRUE), collapse = " x "), " ", mode_of(x),
    ">\n", sep = ""
  )
  # Only this corner is fetched.
  most <- floor(max^(1 / length(extents)) + 1e-9)
  is_cut <- length(x) > max
  print(to_host(if (is_cut) do.call(`[`, c(list(x), lapply(pmin(extents, most), seq_len), drop = FALSE)) else x), ...)
  if (is_cut) cat("...\n")
  invisible(x)
}

# R would wrap a shared array in another, behind which its node could not be found.
attribute_method <- function(setter) {
  function(x, value) {
    if (!is_resident(x)) return(on_host(setter, x, value))
    resident(node_of(x), shape_of(setter(`attributes<-`(seq_along(x), shape_of(x)), to_host(value))))
  }
}

#' @export
`dim<-.device_array` <- attribute_method(`dim<-`)

#' @export
`names<-.device_array` <- attribute_method(`names<-`)

#' @export
`dimnames<-.device_array` <- attribute_method(`dimnames<-`)
