# R's lists as C's structs, and back. A type is the name of a number's type, an enum's `basic` type and `values`, or a
# struct's `size` and `members`. An array of structs is a list of columns. `extents` are the dimensions that each number
# among them has: the count of structs, if there may be several, and then of each array that it is inside.

is_struct <- function(type) is.list(type) && !is.null(type$members)

basic_type <- function(type) if (is.list(type)) type$basic else type

c_size <- function(type) if (is_struct(type)) type$size else c_sizes[[basic_type(type)]]

# Any value but an enum's names stays as it is.
without_enumerators <- function(x, type, what) {
  if (!is.list(type) || !is.character(x) && !is.factor(x)) return(x)
  places <- match(as.character(x), names(type$values))
  if (anyNA(places)) {
    bad_value(what, "must be among ", toString(names(type$values)), ", and has \"", x[is.na(places)][1], "\"")
  }
  `attributes<-`(as.double(type$values)[places], shape_of(x))
}

count_structs <- function(x) {
  if (is.data.frame(x)) nrow(x) else if (!is.list(x)) NROW(x) else if (length(x) == 0) 0 else count_structs(x[[1]])
}

bytes_of <- function(x, type, extents, what) {
  count <- prod(extents)
  if (!is_struct(type)) {
    if (length(x) != count || length(extents) > 1 && !is.null(dim(x)) && nrow(x) != extents[1]) {
      spelt <- function(sizes) paste(format(sizes, scientific = FALSE, trim = TRUE), collapse = " x ")
      bad_value(what, "must have the size ", spelt(extents %||% 1), ", and has ", spelt(dim(x) %||% length(x)))
    }
    return(stored_bytes(store_as(without_enumerators(x, type, what), basic_type(type), what)))
  }
  check_members(x, names(type$members), what)
  bytes <- matrix(as.raw(0), type$size, count)
  for (name in names(type$members)) {
    member <- type$members[[name]]
    part <- bytes_of(x[[name]], member$type, member_extents(extents, member), c(what, name))
    if (member$count > 1) part <- aperm(array(part, c(c_size(member$type), count, member$count)), c(1, 3, 2))
    bytes[member_rows(member), ] <- part
  }
  as.vector(bytes)
}

value_of <- function(bytes, type, extents, what) {
  if (!is_struct(type)) {
    numbers <- numbers_from(store_bytes(bytes, element_of(basic_type(type))), basic_type(type), what)
    return(if (length(extents) > 1) array(numbers, extents) else numbers)
  }
  count <- prod(extents)
  dim(bytes) <- c(type$size, count)
  columns <- Map(function(name, member) {
    part <- aperm(array(bytes[member_rows(member), ], c(c_size(member$type), member$count, count)), c(1, 3, 2))
    value_of(as.vector(part), member$type, member_extents(extents, member), c(what, name))
  }, names(type$members), type$members)
  if (is.null(extents)) columns else structure(columns, class = "data.frame", row.names = seq_len(extents[1]))
}

member_extents <- function(extents, member) c(extents, if (member$count > 1) member$count)

member_rows <- function(member) member$offset + seq_len(member$count * c_size(member$type))

check_members <- function(x, members, what) {
  if (!is.list(x)) bad_value(what, "must be a list of ", toString(members), ", and is ", describe_object(x))
  if (length(x) != length(members) || !all(members %in% names(x))) {
    given <- if (length(x) == 0) "none" else if (is.null(names(x))) "no names" else toString(names(x))
    bad_value(what, "must have the members ", toString(members), ", and has ", given)
  }
}
