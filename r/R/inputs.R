# What a kernel reads from R: its arguments, and the values that it captures. Each call reads them afresh, after the
# guards have shown that the code still fits them.

# From the code that src/inputs.hpp gives.
kind_of <- function(code) {
  list(
    mode = c("none", "missing", "logical", "integer", "double", "float")[code %% 8 + 1],
    form = c("scalar", "full", "recycled", "vector", "matrix", "box")[code %/% 8 %% 8 + 1],
    is_resident = code >= 64
  )
}

is_numbers <- function(kind) !kind$mode %in% c("none", "missing")

# A `path` is an expression and its environment, which is NULL for the call's own frame.
host_value <- function(object, path = NULL) list(type = "host", object = object, path = path)

add_guard <- function(ctx, guard) {
  if (!any(vapply(ctx$guards, identical, NA, guard))) ctx$guards <- c(ctx$guards, list(guard))
}

# Declares the parameters that src/call.cpp passes for a value. The source is an argument's number, or a lookup.
declare <- function(ctx, source, kind) {
  for (input in ctx$inputs) if (identical(input$source, source)) return(input)
  input <- list(source = source, kind = kind)
  if (kind$form == "scalar") {
    input$mode <- if (kind$mode == "double" && ctx$real == "f32") "float" else kind$mode
    input$id <- ir_parameter(storage_type(input$mode), FALSE)
  } else {
    input$id <- ir_parameter(storage_type(kind$mode), TRUE)
    input$length <- ir_parameter("i64", FALSE)
    rank <- switch(kind$form, matrix = 2, box = 3, 0)
    input$extents <- vapply(seq_len(rank), function(axis) ir_parameter("i64", FALSE), 0L)
  }
  ctx$inputs <- c(ctx$inputs, list(input))
  input
}

input_value <- function(ctx, source, kind, object, name) {
  input <- declare(ctx, source, kind)
  if (kind$form == "scalar") return(from_storage(input$id, input$mode))
  list(
    type = "array", id = input$id, mode = kind$mode, length = input$length, extents = input$extents,
    now = length(object), name = name
  )
}

capture <- function(ctx, expr, environment) {
  object <- tryCatch(
    eval(expr, environment %||% ctx$call_frame),
    error = function(error) refuse(ctx, conditionMessage(error), expr = ctx$expr %||% expr)
  )
  if (ctx$is_in_library) return(if (is.function(object)) function_value(ctx, object) else literal(object))
  code <- kind_code(object)
  kind <- kind_of(code)
  if (is_numbers(kind) && kind$form == "scalar" && is_base_constant(expr, object)) {
    add_guard(ctx, list(expr, environment, list(object)))
    return(constant(object))
  }
  # A list's elements have guards of their own, and may change.
  is_container <- is.list(object) || is.environment(object)
  add_guard(ctx, list(expr, environment, if (is_numbers(kind) || is_container) code else list(object)))
  if (is_numbers(kind)) return(input_value(ctx, list(expr, environment, code), kind, object, expr))
  if (is.function(object)) function_value(ctx, object) else host_value(object, list(expr, environment))
}

is_base_constant <- function(expr, object) {
  root <- all.vars(expr)[1]
  root %in% c("pi", "T", "F", ".Machine") && identical(object, eval(expr, baseenv()))
}

capture_function <- function(ctx, symbol, environment) {
  name <- as.character(symbol)
  key <- paste(name, ctx$is_in_library)
  known <- ctx$functions[[key]]
  if (identical(known$environment, environment)) return(known$value)
  object <- get0(name, environment, mode = "function")
  if (is.null(object)) refuse(ctx, "could not find function \"", name, "\"")
  # A fourth element says to skip what is no function, as a call does.
  if (!ctx$is_in_library) add_guard(ctx, list(symbol, environment, list(object), TRUE))
  value <- function_value(ctx, object, name)
  ctx$functions[[key]] <- list(environment = environment, value = value)
  value
}

# A function is known by what it is, so a user's own `exp` is the user's.
function_value <- function(ctx, object, name = NULL) {
  if (inherits(object, "isokern_kernel") && environment(object)$.state$rank == 0) object <- reference(object)
  operation <- attr(object, "operation")
  if (ctx$is_in_library && !is.null(operation)) {
    steps <- function(ctx, ...) {
      if (operation == "is_single") constant(ctx$real == "f32") else real_operation(ctx, operation, ...)
    }
    return(list(type = "function", builtin = steps, definition = object, takes_scalars = TRUE, folds = FALSE))
  }
  known <- known_functions()
  is_it <- function(entry) identical(entry$object, object)
  found <- if (!is.null(name) && is_it(known[[name]])) known[[name]] else Find(is_it, known)
  if (!is.null(found)) return(c(list(type = "function"), found))
  home <- if (is.primitive(object)) "base" else environmentName(topenv(environment(object)))
  if (home %in% c("base", "stats", "utils", "methods", "isokern") && !ctx$is_in_library && is_exported(object, home)) {
    is_summary <- any(name == c("sum", "prod", "mean", "median", "var", "sd", "range", "cumsum"))
    advice <- if (is_summary) "; a kernel sees one element at a time, so compute it first and pass it in"
    refuse(ctx, "a kernel cannot call this function", advice, "; see help(\"kernel\", package = \"isokern\")")
  }
  list(type = "function", definition = object, scope = environment(object))
}

is_exported <- function(object, home) {
  is.primitive(object) || inherits(object, "isokern_kernel") || identical(environment(object), asNamespace(home))
}

# x$name, or x[[key]] with a constant key, of a list.
member <- function(ctx, owner, key, access) {
  if (owner$type == "list") {
    if (is.character(key) && !key %in% names(owner$items) || is.numeric(key) && !key %in% seq_along(owner$items)) {
      refuse(ctx, "the list has no such element")
    }
    return(owner$items[[key]])
  }
  if (owner$type == "none") refuse(ctx, owner$reason)
  if (is.null(owner$path)) refuse(ctx, "only a list has members")
  capture(ctx, call(access, owner$path[[1]], key), owner$path[[2]])
}
