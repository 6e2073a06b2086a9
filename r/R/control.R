# The calls that choose what is evaluated. Each takes its call unevaluated.

compile_braces <- function(ctx, expr, frame) {
  value <- host_value(NULL)
  places <- attr(expr, "srcref")
  for (k in seq_along(expr)[-1]) {
    if (!is.null(places) && !ctx$is_in_library) ctx$srcref <- places[[k]]
    value <- compile(ctx, expr[[k]], frame)
  }
  value
}

compile_assignment <- function(ctx, expr, frame) {
  if (is.call(expr[[2]])) refuse(ctx, "a kernel's variables are single numbers, and it cannot change its inputs")
  value <- compile(ctx, expr[[3]], frame)
  frame$variables[[as.character(expr[[2]])]] <- value
}

compile_function <- function(ctx, expr, frame) {
  list(type = "function", definition = eval(expr, baseenv()), scope = frame)
}

compile_return <- function(ctx, expr, frame) {
  if (is.null(frame$exit)) refuse(ctx, "it is not in a function's own body")
  put(ctx, frame$result, if (length(expr) == 1) host_value(NULL) else compile(ctx, expr[[2]], frame))
  ir_break(frame$exit)
  dead_end()
}

compile_stop <- function(ctx, expr, frame) {
  parts <- as.list(expr)[-1]
  parts <- parts[!(names(parts) %||% character(length(parts))) %in% c("call.", "domain")]
  text <- vapply(parts, function(part) if (is.character(part)) part else paste0("<", deparse(part)[1], ">"), "")
  fault(ctx, literally(paste(text, collapse = "")))
  dead_end()
}

compile_stopifnot <- function(ctx, expr, frame) {
  claims <- as.list(expr)[-1]
  for (k in seq_along(claims)) {
    claim <- compile_scalar(ctx, claims[[k]], frame)
    text <- if (isTRUE(nzchar(names(claims)[k]))) names(claims)[k] else paste(deparse(claims[[k]])[1], "is not TRUE")
    fault_if(ctx, if (claim$type == "logical") any_of(claim$na, not(bool_id(claim))) else truth(TRUE), literally(text))
  }
  host_value(NULL)
}

# The variables that the code assigns, ready to be put in cells.
changed_by <- function(ctx, code, frame) {
  names <- assigned_names(code)
  for (name in names) {
    default <- frame$variables[[name]]$code
    if (is.null(default)) next
    if (is_empty(default[[1]])) {
      frame$variables[[name]] <- NULL
    } else {
      force_default(ctx, name, frame, is_uncertain = TRUE)
    }
  }
  names
}

# Runs one of two functions, as a bool says, and gives its value.
branch <- function(ctx, frame, condition, code, yes, no) {
  cells <- new_cells(ctx, changed_by(ctx, code, frame))
  result <- new_cell(ctx)
  before <- frame$variables
  arm <- function(label, steps) {
    force(label)
    nesting <- frame$nesting
    frame$nesting <- nesting + 1
    reaches_end(ctx, {
      put(ctx, result, steps())
      put_variables(ctx, cells, frame)
    })
    ir_end(label)
    frame$nesting <- nesting
    frame$variables <- before
    label
  }
  arm(ir_else(arm(ir_if(condition), yes)), no)
  value <- take(ctx, result) %||% dead_end()
  take_variables(ctx, cells, frame)
  value
}

compile_condition <- function(ctx, expr, frame) {
  value <- compile_scalar(ctx, expr, frame)
  is_logical <- value$type == "logical"
  message <- if (is_logical) "missing value where TRUE/FALSE needed" else "argument is not interpretable as logical"
  fault_if(ctx, any_of(missing_flags(ctx, value)), message)
  value
}

compile_if <- function(ctx, expr, frame) {
  condition <- compile_condition(ctx, expr[[2]], frame)
  yes <- function() compile(ctx, expr[[3]], frame)
  no <- function() if (length(expr) == 4) compile(ctx, expr[[4]], frame) else no_value("an `if` has no `else`")
  if (is_constant(condition)) return(if (isTRUE(as.logical(condition$constant))) yes() else no())
  branch(ctx, frame, bool_id(condition), expr[-2], yes, no)
}

# Working these out costs less than a branch, and cannot fail.
cheap_calls <- c("(", "+", "-", "*", "/", "<", "<=", ">", ">=", "==", "!=", "!", "&", "|", "&&", "||", "abs", "is.na")

is_cheap <- function(code, frame) {
  is_ready <- function(name) isTRUE(is_scalar(frame$variables[[name]])) && is.null(frame$variables[[name]]$is_set)
  is_base <- function(name) {
    is.null(frame$variables[[name]]) && identical(found_outside(name, frame), get(name, baseenv()))
  }
  calls_only(code, cheap_calls) && all(vapply(all.vars(code), is_ready, NA)) &&
    all(vapply(intersect(all.names(code), cheap_calls), is_base, NA))
}

found_outside <- function(name, frame) {
  while (is_frame(frame)) frame <- frame$parent
  get0(name, frame, mode = "function")
}

compile_ifelse <- function(ctx, expr, frame) {
  given <- matched_arguments(ctx, ifelse, expr)
  if (length(given) != 3) refuse(ctx, "it takes three arguments")
  condition <- as_logical(ctx, compile_scalar(ctx, given$test, frame))
  arms <- lapply(given[c("yes", "no")], function(code) function() compile_scalar(ctx, code, frame))
  is_na <- any_of(condition$na)
  if (is_cheap(given$yes, frame) && is_cheap(given$no, frame)) {
    chosen <- select_value(ctx, condition$id, arms$yes(), arms$no())
    return(if (is.null(is_na)) chosen else select_value(ctx, is_na, constant(NA), chosen))
  }
  either <- function() branch(ctx, frame, condition$id, expr, arms$yes, arms$no)
  if (is.null(is_na)) either() else branch(ctx, frame, is_na, expr, function() constant(NA), either)
}

# `&&` is "and", and `||` is "or".
short_circuit <- function(operation) {
  function(ctx, expr, frame) {
    left <- compile_scalar(ctx, expr[[2]], frame)
    decisive <- operation == "or"
    if (is_constant(left) && identical(as.logical(left$constant), decisive)) return(constant(decisive))
    both <- function() logic(ctx, operation, left, compile_scalar(ctx, expr[[3]], frame))
    if (is_constant(left) || is_cheap(expr[[3]], frame)) return(both())
    flag <- as_logical(ctx, left)
    is_decided <- unless(any_of(flag$na), if (decisive) flag$id else not(flag$id))
    branch(ctx, frame, is_decided, expr[[3]], function() constant(decisive), both)
  }
}

# Only a choice that is made while compiling: by a captured string, or an argument that is one.
compile_switch <- function(ctx, expr, frame) {
  key <- compile(ctx, expr[[2]], frame)$object
  if (!is.character(key) || length(key) != 1) refuse(ctx, "in a kernel, switch() takes a string")
  cases <- as.list(expr)[-(1:2)]
  first <- stats::na.omit(match(c(key, ""), names(cases) %||% character(length(cases))))[1]
  if (is.na(first)) return(host_value(NULL))
  compile(ctx, Find(Negate(is_empty), cases[first:length(cases)]), frame)
}
