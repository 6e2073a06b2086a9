# Turns R code into IR, with every call inlined. `ctx` is one attempt at a kernel. A `frame` is one call of a function:
# its `variables`, and its `parent`, which is another frame or an environment of R's.

most_depth <- 200
most_steps <- 20000

new_context <- function(real, lessons, call_frame = NULL) {
  list2env(list(
    real = real, lessons = lessons, call_frame = call_frame, is_in_library = FALSE, must_retry = FALSE,
    depth = 0, steps = 0, loop_count = 0, active = list(), sites = list(), guards = list(), inputs = list(),
    functions = new.env()
  ))
}

new_frame <- function(parent) structure(list2env(list(parent = parent, variables = list())), class = "isokern_frame")

is_frame <- function(scope) inherits(scope, "isokern_frame")

# Builds a module, again and again until the types of its loops' variables have settled.
build_module <- function(real, call_frame, steps) {
  lessons <- new.env()
  repeat {
    ctx <- new_context(real, lessons, call_frame)
    ir_begin_module()
    is_whole <- FALSE
    tryCatch(
      {
        steps(ctx)
        is_whole <- !ctx$must_retry
      },
      stackOverflowError = function(error) refuse(ctx, "it is nested more than R's stack allows"),
      finally = if (!is_whole) ir_abandon_module()
    )
    if (is_whole) break
  }
  ctx$module <- ir_end_module()
  ctx
}

# After a jump or stop(), the rest of the code around it is never reached, and is not compiled.
dead_end <- function() signalCondition(structure(class = c("isokern_dead_end", "condition"), list()))

reaches_end <- function(ctx, code) {
  saved <- mget(c("expr", "srcref", "depth", "active", "is_in_library"), ctx, ifnotfound = list(NULL))
  tryCatch(
    {
      force(code)
      TRUE
    },
    isokern_dead_end = function(condition) {
      list2env(saved, ctx)
      FALSE
    }
  )
}

compile <- function(ctx, expr, frame) {
  if (is.name(expr)) return(look_up_variable(ctx, expr, frame))
  if (!is.call(expr)) return(literal(expr))
  outer <- ctx$expr
  if (!ctx$is_in_library) ctx$expr <- expr
  if ((ctx$depth <- ctx$depth + 1) > most_depth) refuse(ctx, "it is nested more than ", most_depth, " deep")
  if ((ctx$steps <- ctx$steps + 1) > most_steps) refuse(ctx, "the kernel makes more than ", most_steps, " calls")
  value <- compile_call(ctx, expr, frame)
  ctx$depth <- ctx$depth - 1
  ctx$expr <- outer
  value
}

literal <- function(object) {
  if (typeof(object) %in% scalar_types && length(object) == 1) constant(object) else host_value(object)
}

# Compiles what must be one number.
compile_scalar <- function(ctx, expr, frame) as_scalar(ctx, compile(ctx, expr, frame), expr)

as_scalar <- function(ctx, value, expr = ctx$expr) {
  if (is_scalar(value)) return(value)
  if (value$type == "array") return(only_element(ctx, value, expr))
  refuse(ctx, switch(value$type,
    none = value$reason,
    range = "a sequence can only be looped over",
    host = paste(shown(expr), "is", describe_object(value$object), "and not a number"),
    paste(shown(expr), "is a", value$type, "and not a number")
  ))
}

describe_object <- function(object) if (is.null(object)) "NULL" else paste("of class", class(object)[1])

look_up_variable <- function(ctx, symbol, frame) {
  name <- as.character(symbol)
  while (is_frame(frame) && is.null(frame$variables[[name]])) frame <- frame$parent
  if (!is_frame(frame)) return(capture(ctx, symbol, frame))
  value <- frame$variables[[name]]
  if (value$type == "promise") return(force_default(ctx, name, frame))
  if (is.null(value$is_set)) return(value)
  frame$variables[[name]] <- or_outer(ctx, symbol, value, frame$parent)
}

# On the paths that have not assigned a variable, R finds the one outside. A wider one is not taken, or a namesake
# that no path reads could change a result's type.
or_outer <- function(ctx, symbol, value, scope) {
  name <- as.character(symbol)
  is_set <- value$is_set
  value$is_set <- NULL
  type <- type_outside(name, scope)
  if (is_scalar(value) && isTRUE(type %in% scalar_types) && wider(type, value$type) == value$type) {
    return(select_value(ctx, is_set, value, look_up_variable(ctx, symbol, scope)))
  }
  advice <- if (!is.null(type)) sprintf("; to use the one outside, start the function with `%s <- %s`", name, name)
  fault_if(ctx, not(is_set), literally(paste0("object '", name, "' not found", advice)))
  value
}

# NULL if there is no such variable.
type_outside <- function(name, scope) {
  while (is_frame(scope) && is.null(scope$variables[[name]])) scope <- scope$parent
  if (is_frame(scope)) return(if (is.null(scope$variables[[name]]$is_set)) scope$variables[[name]]$type else "none")
  object <- tryCatch(get0(name, scope), error = function(error) NULL)
  if (is.null(object) || is.function(object)) return(NULL)
  kind <- kind_of(kind_code(object))
  if (kind$form == "scalar" && !kind$is_resident) kind$mode else "none"
}

look_up_function <- function(ctx, head, frame) {
  if (!is.name(head)) return(compile(ctx, head, frame))
  name <- as.character(head)
  for (depth in seq_len(most_depth)) {
    if (!is_frame(frame)) break
    local <- frame$variables[[name]]
    if (!is.null(local) && local$type %in% c("promise", "none")) local <- look_up_variable(ctx, head, frame)
    if (!is.null(local) && local$type %in% c("function", "none")) return(local)
    frame <- frame$parent
  }
  capture_function(ctx, head, frame)
}

compile_call <- function(ctx, expr, frame) {
  callee <- look_up_function(ctx, expr[[1]], frame)
  if (callee$type != "function") {
    refuse(ctx, if (callee$type == "none") callee$reason else paste(shown(expr[[1]]), "is not a function"))
  }
  if (any(vapply(as.list(expr), identical, NA, quote(...)))) refuse(ctx, "a kernel cannot pass on `...`")
  if (!is.null(callee$special)) return(callee$special(ctx, expr, frame))
  arguments <- lapply(matched_arguments(ctx, callee$definition, expr), function(given) compile(ctx, given, frame))
  apply_function(ctx, callee, arguments)
}

matched_arguments <- function(ctx, definition, expr) {
  matched <- tryCatch(match.call(definition, expr), error = function(error) refuse(ctx, conditionMessage(error)))
  Filter(Negate(is_empty), as.list(matched)[-1])
}

apply_function <- function(ctx, callee, arguments) {
  if (!is.null(callee$builtin)) return(apply_builtin(ctx, callee, arguments))
  inline(ctx, callee, arguments)
}

inline <- function(ctx, callee, arguments) {
  definition <- callee$definition
  if (any(vapply(ctx$active, identical, NA, definition))) refuse(ctx, "a kernel cannot use recursion")
  defaults <- as.list(formals(definition))
  if ("..." %in% names(defaults)) refuse(ctx, "a kernel's functions cannot take `...`")
  frame <- new_frame(callee$scope)
  frame$supplied <- names(arguments)
  code <- without_last_return(body(definition))
  frame$assigned <- assigned_names(code)
  frame$nesting <- 0
  frame$variables <- c(arguments, lapply(defaults[setdiff(names(defaults), names(arguments))], function(default) {
    list(type = "promise", code = list(default))
  }))
  outer <- list(active = ctx$active, srcref = ctx$srcref)
  ctx$active <- c(ctx$active, definition)
  value <- if (has_call_to(code, "return")) compile_with_returns(ctx, code, frame) else compile(ctx, code, frame)
  list2env(outer, ctx)
  value
}

compile_with_returns <- function(ctx, code, frame) {
  frame$result <- new_cell(ctx)
  frame$exit <- ir_block()
  reaches_end(ctx, put(ctx, frame$result, compile(ctx, code, frame)))
  ir_end(frame$exit)
  take(ctx, frame$result) %||% dead_end()
}

# R works out a default at its first use. Within a branch that could be either of two places, so there it must not
# depend on when it happens.
force_default <- function(ctx, name, frame, is_uncertain = frame$nesting != 0) {
  code <- frame$variables[[name]]$code
  if (is_empty(code[[1]])) refuse(ctx, "argument \"", name, "\" is missing, with no default")
  if (is_uncertain && depends_on_time(code[[1]], frame)) {
    refuse(
      ctx, "the default of `", name, "` depends on a variable, so its first use must be outside any branch or loop"
    )
  }
  frame$variables[[name]] <- no_value(paste0("the default of `", name, "` refers to itself"))
  frame$variables[[name]] <- compile(ctx, code[[1]], frame)
}

depends_on_time <- function(code, frame, seen = character()) {
  names <- setdiff(all.vars(code), seen)
  any(names %in% frame$assigned) || any(vapply(frame$variables[intersect(names, names(frame$variables))], function(v) {
    v$type == "promise" && !is_empty(v$code[[1]]) && depends_on_time(v$code[[1]], frame, c(seen, names))
  }, NA))
}

`%||%` <- function(value, otherwise) if (is.null(value)) otherwise else value
