# A node is the elements of a resident array, which never change. It has a `mode` and a `length`, and either `stored`,
# or the `code` that computes them from its `operands`. Those are nodes and single numbers, which the code calls
# .x, .y and .z. Such nodes are computed together, by one kernel, when something needs their elements.

# A node keeps its operands' memory alive, and a long kernel is slow to compile.
most_fused <- 48

stored_node <- function(stored, mode) {
  list2env(list(stored = stored, mode = mode, length = stored_length(stored), size = 0))
}

vector_mode <- function(mode) if (mode == "float") "double" else mode

mode_of <- function(x) if (is.double(x) && inherits(x, "device_float")) "float" else typeof(x)

is_resident <- function(x) inherits(x, "device_array") && typeof(x) %in% scalar_types

resident <- function(node, shape = NULL) {
  class <- c(if (node$mode == "float") "device_float", "device_array")
  new_resident(node, node$length, vector_mode(node$mode), c(shape, list(class = class)))
}

# Also of a plain vector, and of a resident array whose elements are now on the host alone.
node_of <- function(x) {
  node <- node_of_resident(x)
  if (!is.null(node) && node$mode == mode_of(x)) return(node)
  if (mode_of(x) == "float") return(stored_node(store_converted(x, "f32"), "float"))
  stored_node(store_vector(x), typeof(x))
}

stored_of <- function(x) computed(node_of(x))

node_values <- function(node) stored_values(computed(node), vector_mode(node$mode))

still_holds <- function(node, values) identical(node_values(node), values, num.eq = FALSE, single.NA = FALSE)

# The precision in which a node's code runs is "float" or "double", or NULL if it has only integers.
lazy_node <- function(code, operands, mode, length, precision) {
  for (operand in Filter(is.environment, operands)) {
    is_apart <- operand$length != length ||
      !is.null(operand$precision) && !identical(operand$precision, precision %||% operand$precision)
    if (is_apart || operand$size >= most_fused / 2) computed(operand)
    precision <- precision %||% operand$precision
  }
  size <- 1 + sum(vapply(Filter(is.environment, operands), `[[`, 0, "size"))
  list2env(list(code = code, operands = operands, mode = mode, length = length, precision = precision, size = size))
}

# The node as a function of what is stored, with those arguments. `last` is code to apply to it, as .x.
flatten <- function(node, last = quote(.x)) {
  flat <- list2env(list(seen = list(), names = list(), steps = list(), arguments = list()))
  visit <- function(part) {
    known <- if (is.environment(part)) Position(function(other) identical(other, part), flat$seen, nomatch = 0) else 0
    if (known != 0) return(flat$names[[known]])
    if (is.environment(part) && is.null(part$stored)) {
      step <- with_operands(part$code, lapply(part$operands, visit))
      name <- as.name(paste0("t", length(flat$steps) + 1))
      flat$steps <- c(flat$steps, call("<-", name, step))
    } else {
      name <- as.name(paste0("x", length(flat$arguments) + 1))
      flat$arguments[[as.character(name)]] <- part
    }
    flat$seen <- c(flat$seen, list(part))
    flat$names <- c(flat$names, name)
    name
  }
  result <- with_operands(last, list(visit(node)))
  list(code = as.call(c(quote(`{`), flat$steps, result)), arguments = flat$arguments)
}

operand_names <- c(".x", ".y", ".z")

with_operands <- function(code, operands) {
  do.call(substitute, list(code, stats::setNames(operands, operand_names[seq_along(operands)])))
}

function_of <- function(flat) {
  no_default <- function(argument) quote(expr = ) # nolint: spaces_inside_linter.
  as.function(c(lapply(flat$arguments, no_default), flat$code), baseenv())
}

# What has been compiled for each form of code.
compiled_forms <- new.env()
most_forms <- 512

remembered <- function(key, value) {
  # A name has a limited length, so forms that start alike share one.
  text <- paste(deparse(key, control = "hexNumeric"), collapse = "")
  name <- substr(text, 1, 1000)
  if (length(compiled_forms) >= most_forms) rm(list = names(compiled_forms), envir = compiled_forms)
  compiled_forms[[name]][[text]] %||% (compiled_forms[[name]][[text]] <- value)
}

# Gives the node's `stored`.
computed <- function(node) {
  if (!is.null(node$stored)) return(node$stored)
  flat <- flatten(node)
  precision <- if (identical(node$precision, "float")) "single" else "double"
  run <- remembered(list(flat$code, precision), new_kernel(function_of(flat), 0L, precision))
  arguments <- lapply(flat$arguments, function(argument) if (is.environment(argument)) resident(argument) else argument)
  node$stored <- node_of_resident(do.call(run, arguments))$stored
  node$size <- 0
  node$operands <- node$code <- node$precision <- NULL
  node$stored
}

# The "sum", "prod", "min" or "max" of `term`, which is code of the node as .x, without storing either. With an axis the
# node is a matrix, and the result a node. A term of type "i64" must never be NA, and a "real" one is NaN if it is.
# Smaller extents take only the first elements.
summarise <- function(node, summary, term = quote(.x), type = "real", extents = node$length, axis = 0L) {
  is_recycled <- function(argument) is.environment(argument) && argument$length != node$length
  if (any(vapply(flatten(node)$arguments, is_recycled, NA))) computed(node)
  flat <- flatten(node, term)
  real <- if (identical(node$precision %||% node$mode, "float")) "f32" else "f64"
  modes <- vapply(flat$arguments, function(argument) {
    if (is.environment(argument)) {
      argument$mode
    } else {
      if (is.double(argument) && real == "f32") "float" else typeof(argument)
    }
  }, "")
  if (type == "real") type <- real
  module <- remembered(list(flat$code, modes, real, type), build_module(real, NULL, function(ctx) {
    ir_begin_function("term", type)
    given <- lapply(modes, function(mode) from_storage(ir_parameter(storage_type(mode), FALSE), mode))
    value <- inline(ctx, list(definition = function_of(flat), scope = baseenv()), given)
    ir_end_function(if (type == "i64") op("convert", "i64", integer_id(value)) else real_id(ctx, value))
  })$module)
  operands <- lapply(flat$arguments, function(argument) if (is.environment(argument)) argument$stored else argument)
  names(operands) <- vapply(modes, storage_type, "")
  stored <- summarise_stored(module, operands, type, summary, as.double(extents), axis)
  if (axis == 0) stored_values(stored, "double") else stored_node(stored, if (type == "f32") "float" else "double")
}
