# The functions that the compiler knows. A `special` takes its call unevaluated. A `builtin` takes its arguments'
# values, which are matched to the formals of its `definition`.

known_functions <- local({
  table <- NULL
  function() {
    if (is.null(table)) table <<- c(specials(), operators(), math_functions(), predicates(), vector_functions())
    table
  }
})

entry_for <- function(name, ...) c(list(object = get(name, asNamespace("stats"), mode = "function")), list(...))

entries <- function(functions, make) Map(make, names(functions), functions)

# The function takes `ctx`, and then the arguments of R's own.
builtin <- function(name, steps, takes_scalars = TRUE, folds = FALSE) {
  definition <- steps
  formals(definition)$ctx <- NULL
  entry_for(name, builtin = steps, definition = definition, takes_scalars = takes_scalars, folds = folds)
}

apply_builtin <- function(ctx, callee, arguments) {
  defaults <- formals(callee$definition)
  needed <- setdiff(names(Filter(is_empty, defaults)), c("...", callee$optional, names(arguments)))
  if (length(needed) != 0) refuse(ctx, "argument \"", needed[1], "\" is missing, with no default")
  are_strings <- vapply(arguments, function(value) is.character(value$object) && length(value$object) == 1, NA)
  if (callee$folds && length(arguments) == 2 && all(are_strings)) return(fold_strings(ctx, callee, arguments))
  if (callee$takes_scalars) arguments <- lapply(arguments, as_scalar_argument, ctx = ctx)
  # These round as the devices do, so R may work them out itself.
  if (callee$folds && ctx$real == "f64" && all(vapply(arguments, is_constant, NA))) {
    return(constant(suppressWarnings(do.call(callee$object, lapply(unname(arguments), `[[`, "constant")))))
  }
  do.call(callee$builtin, c(list(ctx), arguments))
}

as_scalar_argument <- function(ctx, value) as_scalar(ctx, value, value$path[[1]] %||% value$name %||% quote(argument))

fold_strings <- function(ctx, callee, arguments) {
  if (!identical(callee$object, `==`) && !identical(callee$object, `!=`)) refuse(ctx, "strings are not numbers")
  constant(callee$object(arguments[[1]]$object, arguments[[2]]$object))
}

specials <- function() {
  only_argument <- function(ctx, expr, frame) {
    if (length(expr) != 2) refuse(ctx, "it takes one argument")
    compile(ctx, expr[[2]], frame)
  }
  entries(list(
    `{` = compile_braces, `(` = only_argument, identity = only_argument, invisible = only_argument,
    force = only_argument, `<-` = compile_assignment, `=` = compile_assignment, `function` = compile_function,
    `if` = compile_if, ifelse = compile_ifelse, `&&` = short_circuit("and"), `||` = short_circuit("or"),
    switch = compile_switch, `for` = compile_for, `while` = compile_while, `repeat` = compile_repeat,
    `break` = compile_jump, `next` = compile_jump, return = compile_return, stop = compile_stop,
    stopifnot = compile_stopifnot, `[` = compile_index, `[[` = compile_index,
    `<<-` = function(ctx, expr, frame) refuse(ctx, "items run at once, so none can change a variable outside it"),
    `$` = function(ctx, expr, frame) member(ctx, compile(ctx, expr[[2]], frame), as.character(expr[[3]]), "$"),
    `::` = function(ctx, expr, frame) capture(ctx, expr, baseenv()),
    missing = function(ctx, expr, frame) constant(!as.character(expr[[2]]) %in% frame$supplied)
  ), function(name, steps) entry_for(name, special = steps))
}

operators <- function() {
  dividing <- function(name, gives_remainder) {
    function(ctx, e1, e2) {
      if (are_integers(e1, e2)) return(integer_division(ctx, e1, e2, gives_remainder))
      result <- call_library(ctx, name, list(x = e1, y = e2))
      # NA %% 0 is NaN.
      if (gives_remainder && length(result$na) != 0) {
        result$na <- unless(test("eq", real_id(ctx, e2), ir_constant(ctx$real, 0)), any_of(result$na))
      }
      result
    }
  }
  exact <- list(
    `+` = function(ctx, e1, e2 = NULL) {
      if (is.null(e2)) converted(ctx, e1, wider("integer", e1$type)) else arithmetic(ctx, "add", e1, e2)
    },
    `-` = function(ctx, e1, e2 = NULL) if (is.null(e2)) signed(ctx, "neg", e1) else arithmetic(ctx, "sub", e1, e2),
    `*` = function(ctx, e1, e2) arithmetic(ctx, "mul", e1, e2),
    `/` = function(ctx, e1, e2) real_operation(ctx, "div", e1, e2),
    `==` = function(ctx, e1, e2) compare(ctx, "eq", e1, e2),
    `!=` = function(ctx, e1, e2) compare(ctx, "ne", e1, e2),
    `<` = function(ctx, e1, e2) compare(ctx, "lt", e1, e2),
    `<=` = function(ctx, e1, e2) compare(ctx, "le", e1, e2),
    `>` = function(ctx, e1, e2) compare(ctx, "lt", e2, e1),
    `>=` = function(ctx, e1, e2) compare(ctx, "le", e2, e1),
    `!` = function(ctx, x) scalar("logical", not(bool_id(x)), missing_flags(ctx, x)),
    `&` = function(ctx, e1, e2) logic(ctx, "and", e1, e2),
    `|` = function(ctx, e1, e2) logic(ctx, "or", e1, e2)
  )
  bits <- list(bitwAnd = "and", bitwOr = "or", bitwXor = "xor")
  c(
    entries(exact, function(name, steps) builtin(name, steps, folds = TRUE)),
    entries(bits, function(name, operation) builtin(name, function(ctx, a, b) bitwise(ctx, operation, a, b))),
    entries(list(
      `^` = function(ctx, e1, e2) power(ctx, e1, e2),
      `%%` = dividing("library_modulo", TRUE),
      `%/%` = dividing("library_quotient", FALSE),
      xor = function(ctx, x, y) compare(ctx, "ne", as_logical(ctx, x), as_logical(ctx, y)),
      bitwShiftL = function(ctx, a, n) bitwise(ctx, "shl", a, n),
      bitwShiftR = function(ctx, a, n) bitwise(ctx, "shr", a, n)
    ), builtin)
  )
}

# The formals are those of library_NAME.
written_in_r <- function(name) {
  definition <- get(paste0("library_", name))
  steps <- function(ctx, ...) {
    if (name == "dnbinom" && sum(c("prob", "mu") %in% ...names()) != 1) refuse(ctx, "it takes either 'prob' or 'mu'")
    call_library(ctx, paste0("library_", name), list(...))
  }
  optional <- if (name == "dnbinom") c("prob", "mu")
  entry_for(name, builtin = steps, definition = definition, takes_scalars = TRUE, folds = FALSE, optional = optional)
}

# nolint start: object_name_linter.
math_functions <- function() {
  direct <- c(
    "sqrt", "exp", "expm1", "log1p", "log2", "log10", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh",
    "tanh", "asinh", "acosh", "atanh", "lgamma"
  )
  in_r <- c(
    "gamma", "digamma", "factorial", "lfactorial", "beta", "lbeta", "sinpi", "cospi",
    "dnorm", "pnorm", "qnorm", "dpois", "dbinom", "dnbinom", "plogis"
  )
  # Whether these keep an integer one depends on R's version.
  rounding <- function(original, steps) {
    function(ctx, x) {
      if (x$type != "double" && is.integer(original(1L))) as_integer(ctx, steps(ctx, x)) else steps(ctx, x)
    }
  }
  of_several <- function(operation, keeps_missing) {
    function(ctx, ..., na.rm = constant(FALSE)) {
      if (...length() == 1 && !keeps_missing) refuse_as_vector(ctx, ctx$expr[[2]])
      extreme(ctx, operation, list(...), na.rm, keeps_missing)
    }
  }
  c(
    entries(as.list(stats::setNames(nm = direct)), function(name, operation) {
      builtin(name, function(ctx, x) real_operation(ctx, operation, x))
    }),
    lapply(stats::setNames(nm = in_r), written_in_r),
    entries(list(
      abs = function(ctx, x) signed(ctx, "abs", x),
      atan2 = function(ctx, y, x) real_operation(ctx, "atan2", y, x),
      log = function(ctx, x, base = NULL) {
        if (is.null(base)) real_operation(ctx, "log", x) else call_library(ctx, "library_log", list(x = x, base = base))
      },
      floor = rounding(floor, function(ctx, x) real_operation(ctx, "floor", x)),
      ceiling = rounding(ceiling, function(ctx, x) real_operation(ctx, "ceil", x)),
      trunc = rounding(trunc, function(ctx, x) real_operation(ctx, "trunc", x)),
      sign = rounding(sign, function(ctx, x) call_library(ctx, "library_sign", list(x = x))),
      round = function(ctx, x, digits = constant(0)) {
        rounding(round, function(ctx, x) call_library(ctx, "library_round", list(x = x, digits = digits)))(ctx, x)
      },
      pmin = of_several("min", TRUE), pmax = of_several("max", TRUE),
      min = of_several("min", FALSE), max = of_several("max", FALSE)
    ), builtin)
  )
}
# nolint end

predicates <- function() {
  is_exactly <- function(wanted) {
    function(ctx, x) {
      if (x$type != "logical") return(constant(FALSE))
      scalar("logical", unless(any_of(x$na), if (wanted) bool_id(x) else not(bool_id(x))))
    }
  }
  questions <- list(is.na = "na", is.nan = "nan", is.finite = "finite", is.infinite = "infinite")
  c(
    entries(questions, function(name, question) builtin(name, function(ctx, x) classify(ctx, x, question))),
    entries(list(
      isTRUE = is_exactly(TRUE), isFALSE = is_exactly(FALSE),
      as.logical = function(ctx, x) as_logical(ctx, x),
      as.integer = function(ctx, x) as_integer(ctx, x),
      as.double = function(ctx, x) converted(ctx, x, "double")
    ), builtin),
    list(is.null = builtin("is.null", takes_scalars = FALSE, function(ctx, x) {
      if (x$type == "none") refuse(ctx, x$reason)
      constant(x$type == "host" && is.null(x$object))
    }))
  )
}

vector_functions <- function() {
  c(
    entries(list(
      `:` = function(ctx, from, to) colon(ctx, from, to),
      seq_len = function(ctx, length.out) sequence_of_length(ctx, length.out), # nolint: object_name_linter.
      seq = function(ctx, from = constant(1L), to = NULL, by = NULL) {
        if (!is.null(by)) return(stepping(ctx, from, to %||% constant(1L), by))
        if (is.null(to)) colon(ctx, constant(1L), from) else colon(ctx, from, to)
      }
    ), builtin),
    entries(list(
      length = function(ctx, x) count_value(ctx, length_id(ctx, x)),
      nrow = function(ctx, x) extent_value(ctx, x, 1),
      ncol = function(ctx, x) extent_value(ctx, x, 2),
      dim = function(ctx, x) combine_values(ctx, lapply(seq_along(x$extents), extent_value, ctx = ctx, value = x)),
      seq_along = function(ctx, along.with) { # nolint: object_name_linter.
        sequence_of_length(ctx, count_value(ctx, length_id(ctx, along.with)))
      },
      rev = function(ctx, x) {
        forwards <- as_range(ctx, x)
        last <- op("sub", "i64", forwards$count, i64(1))
        new_range(forwards$count, function(place) forwards$item(op("sub", "i64", last, place)))
      },
      c = function(ctx, ...) combine_values(ctx, list(...)),
      list = function(ctx, ...) list(type = "list", items = list(...))
    ), function(name, steps) builtin(name, steps, takes_scalars = FALSE))
  )
}
