# R's numbers as those of a C type, and back. A value is converted, or refused: its bits are never read as another's.
# `what` names the value in errors: the function, its argument, and then members.

c_sizes <- c(
  bool = 1, char = 1, void = 1, i8 = 1, u8 = 1, i16 = 2, u16 = 2, f16 = 2, i32 = 4, u32 = 4, f32 = 4, i64 = 8, u64 = 8,
  f64 = 8
)

# The modes of resident arrays, which need no conversion.
resident_modes <- c(f64 = "double", f32 = "float", i32 = "integer")

# What the library calls the type's elements.
element_of <- function(type) switch(type, char = "i8", void = "u8", f16 = "u16", type)

bad_value <- function(what, ...) {
  raise(paste0(if (nzchar(what[1])) paste0(what[1], "(): "), "'", paste(what[-1], collapse = "$"), "' ", ...))
}

# The least value, and the least that is too great.
integer_limits <- function(type) {
  bits <- 8 * c_sizes[[type]]
  if (type == "bool") c(0, 2) else if (startsWith(type, "u")) c(0, 2^bits) else c(-1, 1) * 2^(bits - 1)
}

refuse_any <- function(is_wrong, x, type, what) {
  if (!any(is_wrong, na.rm = TRUE)) return()
  place <- which(to_host(is_wrong))[1]
  bad_value(
    what, "must fit the type ", type, ", and ", if (length(x) > 1) sprintf("element %.0f ", place), "is ",
    format(to_host(x)[[place]], digits = 17)
  )
}

# Whether plain or resident.
check_fit <- function(x, type, what) {
  if (!typeof(x) %in% scalar_types || is.object(x) && !inherits(x, c("device_array", "table", "AsIs", "ts"))) {
    bad_value(what, "must be logical, integer or double, and is ", describe_object(x))
  }
  if (length(x) > 0) (if (startsWith(type, "f")) check_real_fit else check_integer_fit)(x, type, what)
}

check_real_fit <- function(x, type, what) {
  if (type == "f64" || type == "f32" && mode_of(x) != "double") return()
  rounds_to_infinity <- if (type == "f32") 2^128 - 2^103 else 65520
  refuse_any(is.finite(x) & abs(x) >= rounds_to_infinity, x, type, what)
}

check_integer_fit <- function(x, type, what) {
  if (anyNA(x)) refuse_any(is.na(x), x, type, what)
  if (type == "i32" && !is.double(x)) return()
  limits <- integer_limits(type)
  numbers <- as.double(to_host(x))
  refuse_any(numbers < limits[1] | numbers >= limits[2] | numbers != trunc(numbers), x, type, what)
}

half_bits <- function(x) {
  size <- abs(x)
  exponent <- findInterval(size, 2^(-13:15))
  # round() breaks ties towards the even number, and a carry moves into the exponent.
  bits <- ifelse(is.infinite(x), 0x7c00, 1024 * exponent + round(size * 2^(24 - exponent)))
  ifelse(is.na(x), 0x7e00, bits + 0x8000 * (1 / x < 0 | x < 0))
}

half_values <- function(bits) {
  exponent <- bits %/% 1024 %% 32
  fraction <- bits %% 1024
  size <- (fraction + 1024 * (exponent > 0)) * 2^(pmax(exponent, 1) - 25)
  ifelse(exponent == 31, ifelse(fraction == 0, Inf, NaN), size) * (1 - 2 * (bits >= 0x8000))
}

# The result shares the memory of `x`, or else none of R's.
store_as <- function(x, type, what) {
  if (is.raw(x) && type %in% c("char", "u8", "void")) return(store_bytes(x, element_of(type)))
  if (type == "void") bad_value(what, "must be raw, since its elements have no type, and is ", describe_object(x))
  check_fit(x, type, what)
  if (identical(resident_modes[type][[1]], sub("logical", "integer", mode_of(x)))) {
    return(if (is_resident(x)) stored_of(x) else store_vector(x))
  }
  store_as_another(x, type)
}

store_as_another <- function(x, type) {
  if (is_resident(x) && type %in% c("f32", "f64")) return(stored_of(device_array(x, resident_modes[[type]])))
  numbers <- as.double(to_host(x))
  store_converted(if (type == "f16") as.double(half_bits(numbers)) else numbers, element_of(type))
}

# A plain vector. R's integers lack -2^31, whose bits are NA's, so a result that has it is double.
numbers_from <- function(stored, type, what) {
  if (type == "bool") return(stored_values(stored, "integer") != 0)
  if (type == "f16") return(as.double(half_values(stored_values(stored, "double"))))
  if (type %in% c("char", "i8", "u8", "i16", "u16", "i32")) {
    integers <- stored_values(stored, "integer")
    if (!anyNA(integers)) return(integers)
  }
  numbers <- stored_values(stored, "double")
  if (type %in% c("i64", "u64") && any(abs(numbers) >= 2^53)) warn_if_rounded(numbers, stored, type, what)
  numbers
}

warn_if_rounded <- function(numbers, stored, type, what) {
  fits <- all(numbers < integer_limits(type)[2])
  if (fits && identical(stored_bytes(store_converted(numbers, type)), stored_bytes(stored))) return()
  warning(what[1], "(): '", paste(what[-1], collapse = "$"), "' has integers that were rounded to doubles",
          call. = FALSE)
}

# The same as a resident array, with no copy if its type is one that those have.
resident_from <- function(stored, type, what, shape) {
  if (type %in% names(resident_modes)) {
    x <- resident(stored_node(stored, resident_modes[[type]]), shape)
    if (type != "i32" || !anyNA(x)) return(x)
  }
  device_array(`attributes<-`(numbers_from(stored, type, what), shape))
}

# Gives one extent for each axis.
extents_for <- function(x, rank, what) {
  if (rank == 1) return(as.double(length(x)))
  if (length(dim(x)) != rank) bad_value(what, "must have ", rank, " dimensions, and has ", max(length(dim(x)), 1))
  as.double(dim(x))
}
