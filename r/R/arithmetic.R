# R's operators on single numbers, with its rules for types and NA.

are_integers <- function(...) !"double" %in% vapply(list(...), `[[`, "", "type")

# The operation is "add", "sub" or "mul".
arithmetic <- function(ctx, operation, a, b) {
  wholes <- list(whole_of(a), whole_of(b))
  bounds <- c(wholes[[1]]$bound, wholes[[2]]$bound)
  wide <- if (length(bounds) == 2) op(operation, "i64", wholes[[1]]$id, wholes[[2]]$id)
  if (are_integers(a, b)) {
    if (is.null(wide)) return(constant(NA_integer_))
    step <- if (operation != "mul") b$constant * if (operation == "add") 1 else -1
    overflows <- if (length(step) == 0) {
      test("lt", i64(.Machine$integer.max), op("abs", "i64", wide))
    } else {
      # A counter's check stays in 32 bits.
      sides <- c(ir_constant("i32", sign(step + 0.5) * .Machine$integer.max - step), integer_id(a))
      op("lt", "bool", if (step < 0) rev(sides) else sides)
    }
    return(scalar("integer", op(operation, "i32", integer_id(a), integer_id(b)), c(a$na, b$na, overflows)))
  }
  result <- real_operation(ctx, operation, a, b)
  bound <- if (operation == "mul") prod(bounds) else sum(bounds)
  if (!is.null(wide) && bound <= 2^53) result[c("whole", "bound")] <- list(wide, bound)
  result
}

# For an operation of the IR that gives NaN if an operand is one.
real_operation <- function(ctx, operation, ...) {
  values <- list(...)
  real(ctx, op(operation, ctx$real, vapply(values, real_id, 0L, ctx = ctx)), unlist(lapply(values, `[[`, "na")))
}

# The operation is "neg" or "abs".
signed <- function(ctx, operation, x) {
  if (x$type == "double") {
    real_operation(ctx, operation, x)
  } else {
    scalar("integer", op(operation, "i32", integer_id(x)), x$na)
  }
}

# Rounds the quotient down, where the IR rounds it towards zero.
integer_division <- function(ctx, a, b, gives_remainder) {
  x <- integer_id(a)
  y <- integer_id(b)
  zero <- ir_constant("i32", 0)
  rest <- op("rem", "i32", x, y)
  is_over <- test("and", test("ne", rest, zero), test("lt", op("xor", "i32", rest, y), zero))
  id <- if (gives_remainder) {
    op("add", "i32", rest, op("select", "i32", is_over, y, zero))
  } else {
    op("sub", "i32", op("div", "i32", x, y), op("convert", "i32", is_over))
  }
  scalar("integer", id, c(a$na, b$na, if (!isTRUE(b$constant != 0)) test("eq", y, zero)))
}

power <- function(ctx, x, y) {
  if (isTRUE(y$constant == 2)) return(real_operation(ctx, "mul", x, x))
  result <- call_library(ctx, "library_power", list(x = x, y = y), sees_nan = TRUE)
  # NA^0 and 1^NA are 1.
  if (length(result$na) != 0) result$na <- test("and", any_of(result$na), test("ne", result$id, result$id))
  result
}

# The relation is "eq", "ne", "lt" or "le".
compare <- function(ctx, relation, a, b) {
  type <- wider("integer", c(a$type, b$type))
  scalar(
    "logical", test(relation, id_as(ctx, a, type), id_as(ctx, b, type)), c(missing_flags(ctx, a), missing_flags(ctx, b))
  )
}

# The operation is "and" or "or". One side that is known can decide it.
logic <- function(ctx, operation, a, b) {
  sides <- lapply(list(a, b), as_logical, ctx = ctx)
  is_na <- any_of(sides[[1]]$na, sides[[2]]$na)
  if (is.null(is_na)) return(scalar("logical", test(operation, sides[[1]]$id, sides[[2]]$id)))
  decides <- any_of(
    vapply(sides, function(side) unless(any_of(side$na), if (operation == "or") side$id else not(side$id)), 0L)
  )
  scalar("logical", if (operation == "or") decides else not(decides), unless(decides, is_na))
}

select_value <- function(ctx, condition, yes, no) {
  type <- wider(yes$type, no$type)
  ir <- ir_type_in(ctx, type)
  na <- if (length(c(yes$na, no$na)) != 0) {
    op("select", "bool", condition, or_false(any_of(yes$na)), or_false(any_of(no$na)))
  }
  scalar(type, op("select", ir, condition, id_as(ctx, yes, type), id_as(ctx, no, type)), na, ir)
}

as_integer <- function(ctx, x) {
  if (is_constant(x)) return(constant(suppressWarnings(as.integer(x$constant))))
  if (x$type != "double") return(scalar("integer", integer_id(x), x$na))
  if (!is.null(x$whole)) {
    return(scalar("integer", op("convert", "i32", x$whole), c(x$na, test("le", i64(2^31), op("abs", "i64", x$whole)))))
  }
  scalar("integer", integer_id(x), not(test("lt", op("abs", x$ir, x$id), ir_constant(x$ir, 2^31))))
}

# The operation is "min" or "max". `keeps_missing` is whether a missing value is the result when all are missing.
extreme <- function(ctx, operation, values, removes_na, keeps_missing = TRUE) {
  if (length(values) == 0) refuse(ctx, "it needs arguments")
  if (!is_constant(removes_na) || is.na(removes_na$constant)) refuse(ctx, "`na.rm` must be TRUE or FALSE")
  type <- wider("integer", vapply(values, `[[`, "", "type"))
  if (removes_na$constant && !keeps_missing) {
    type <- "double"
    values <- c(list(constant(if (operation == "min") Inf else -Inf)), values)
  }
  if (length(values) == 1) values <- rep(values, 2)
  Reduce(x = values, function(best, other) {
    ids <- lapply(list(best, other), id_as, ctx = ctx, type = type)
    is_better <- if (operation == "min") test("lt", ids[[2]], ids[[1]]) else test("lt", ids[[1]], ids[[2]])
    takes_other <- if (removes_na$constant) {
      any_of(unless(any_of(other$na), is_better), missing_flags(ctx, best))
    } else {
      any_of(
        unless(any_of(best$na), is_better),
        unless(if (!keeps_missing) any_of(best$na), or_false(any_of(missing_flags(ctx, other))))
      )
    }
    select_value(ctx, takes_other, converted(ctx, other, type), converted(ctx, best, type))
  })
}

converted <- function(ctx, value, type) {
  if (value$type == type) value else scalar(type, id_as(ctx, value, type), value$na, ir_type_in(ctx, type))
}

classify <- function(ctx, x, question) {
  is_missing <- or_false(any_of(missing_flags(ctx, x)))
  if (x$type != "double") {
    return(scalar("logical", switch(question, na = is_missing, finite = not(is_missing), truth(FALSE))))
  }
  id <- real_id(ctx, x)
  size <- op("abs", ctx$real, id)
  scalar("logical", switch(question,
    na = test("ne", id, id),
    nan = unless(any_of(x$na), test("ne", id, id)),
    finite = test("lt", size, ir_constant(ctx$real, Inf)),
    infinite = test("eq", size, ir_constant(ctx$real, Inf))
  ))
}

bitwise <- function(ctx, operation, a, b) {
  sides <- lapply(list(a, b), as_integer, ctx = ctx)
  ids <- vapply(sides, function(side) op("convert", "u32", integer_id(side)), 0L)
  id <- op("convert", "i32", op(operation, "u32", ids))
  is_too_far <- if (operation %in% c("shl", "shr")) test("lt", ir_constant("u32", 31), ids[2])
  scalar("integer", id, c(sides[[1]]$na, sides[[2]]$na, is_too_far, test("eq", id, ir_constant("i32", NA_real_))))
}
