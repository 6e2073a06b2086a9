# What an expression gives while it is compiled. Its `type` is one of these three, or it is a static value.
#
#   logical, integer, double   `id` is a bool, an i32 or a float of the type `ir`, unless it is a `constant`. It is NA
#                              if any of the bools in `na` is true, and a double that is NA is a NaN too. A NaN's bits
#                              differ between devices, so they cannot carry that.
#   array, list, function,     These exist only while compiling.
#   host, range, none
#
# A double may also have `whole`, the same number as an i64 that is no larger than `bound`, which makes a cheap index.
# A variable that may not have been assigned has the bool `is_set`.
scalar_types <- c("logical", "integer", "double")

scalar <- function(type, id, na = NULL, ir = ir_type_of(type)) list(type = type, id = id, na = unique(na), ir = ir)

ir_type_of <- function(mode) c(logical = "bool", integer = "i32", double = "f64", float = "f32")[[mode]]

real <- function(ctx, id, na = NULL) scalar("double", id, na, ctx$real)

constant <- function(value) {
  is_na <- is.na(value) && !is.nan(value)
  list(type = typeof(value), constant = as.vector(value), na = if (is_na) truth(TRUE))
}

# Something that is no number, with the reason for refusing its use as one.
no_value <- function(reason) list(type = "none", reason = reason)

is_scalar <- function(value) value$type %in% scalar_types

is_constant <- function(value) !is.null(value$constant)

wider <- function(a, b) scalar_types[max(match(c(a, b), scalar_types))]

op <- function(name, type, ...) ir_operation(name, type, c(...), numeric())

test <- function(name, a, b) op(name, "bool", a, b)

truth <- function(value) ir_constant("bool", as.numeric(value))

not <- function(id) test("xor", id, truth(TRUE))

i64 <- function(number) ir_constant("i64", as.double(number))

# NULL stands for false, so that no code is made for what cannot happen.
any_of <- function(...) Reduce(function(a, b) test("or", a, b), unique(c(...)))

or_false <- function(id) if (is.null(id)) truth(FALSE) else id

unless <- function(exception, id) if (is.null(exception)) id else test("and", id, not(exception))

choose_if <- function(condition, type, yes, no) if (is.null(condition)) no else op("select", type, condition, yes, no)

when <- function(condition, code) {
  label <- ir_if(condition)
  force(code)
  ir_end(label)
}

# The next three give the number itself. For NA the first two give anything, and the third NaN.
bool_id <- function(value) {
  if (is_constant(value)) return(truth(isTRUE(as.logical(value$constant))))
  if (value$type == "logical") value$id else test("ne", value$id, ir_constant(value$ir, 0))
}

integer_id <- function(value) {
  if (is_constant(value)) ir_constant("i32", as.double(value$constant)) else op("convert", "i32", value$id)
}

real_id <- function(ctx, value) {
  if (is_constant(value)) return(ir_constant(ctx$real, if (is.na(value$constant)) NaN else as.double(value$constant)))
  id <- op("convert", ctx$real, value$id)
  if (value$type == "double") id else choose_if(any_of(value$na), ctx$real, ir_constant(ctx$real, NaN), id)
}

id_as <- function(ctx, value, type) {
  switch(type, logical = bool_id(value), integer = integer_id(value), double = real_id(ctx, value))
}

ir_type_in <- function(ctx, type) if (type == "double") ctx$real else ir_type_of(type)

# The bools that say whether is.na() holds. The functions of library.R see to their own NaNs.
missing_flags <- function(ctx, value) {
  if (ctx$is_in_library) return(NULL)
  if (is_constant(value)) return(if (is.na(value$constant)) truth(TRUE))
  if (value$type != "double" || !is.null(value$whole)) value$na else test("ne", value$id, value$id)
}

as_logical <- function(ctx, value) scalar("logical", bool_id(value), missing_flags(ctx, value))

# The value as an i64 with its bound, if it is known to be a whole number or NA. Otherwise NULL.
whole_of <- function(value) {
  number <- value$constant
  if (!is.null(number)) {
    if (is.finite(number) && number == trunc(number) && abs(number) < 2^31) list(id = i64(number), bound = abs(number))
  } else if (value$type != "double") {
    list(id = op("convert", "i64", value$id), bound = 2^31)
  } else if (!is.null(value$whole)) {
    list(id = value$whole, bound = value$bound)
  }
}

# R's NA is a NaN with 1954 in its low bits. Arithmetic on the host may have changed the high ones.
float_bits <- list(
  f64 = list(type = "u64", mask = "7ff00000ffffffff", na = "7ff00000000007a2", nan = "7ff8000000000000"),
  f32 = list(type = "u32", mask = "7fffffff", na = "7fc007a2", nan = "7fc00000")
)

storage_type <- function(mode) if (mode == "logical") "i32" else ir_type_of(mode)

# From the bits in which R keeps a vector of that mode, where "float" is a mode too.
from_storage <- function(id, mode) {
  if (mode %in% c("logical", "integer")) {
    na <- test("eq", id, ir_constant("i32", NA_real_))
    return(scalar(mode, if (mode == "logical") test("ne", id, ir_constant("i32", 0)) else id, na))
  }
  bits <- float_bits[[ir_type_of(mode)]]
  masked <- op("and", bits$type, op("bitcast", bits$type, id), ir_bits(bits$type, bits$mask))
  scalar("double", id, test("eq", masked, ir_bits(bits$type, bits$na)), ir_type_of(mode))
}

to_storage <- function(ctx, value, mode) {
  if (mode %in% c("logical", "integer")) {
    return(choose_if(any_of(value$na), "i32", ir_constant("i32", NA_real_), integer_id(value)))
  }
  type <- ir_type_of(mode)
  bits <- float_bits[[type]]
  id <- op("convert", type, real_id(ctx, value))
  stored <- ir_variable(op("bitcast", bits$type, id))
  # In a branch, so that the flags are worked out only for a NaN.
  when(test("ne", id, id), {
    ir_write(stored, choose_if(any_of(value$na), bits$type, ir_bits(bits$type, bits$na), ir_bits(bits$type, bits$nan)))
  })
  op("bitcast", type, ir_read(stored))
}
