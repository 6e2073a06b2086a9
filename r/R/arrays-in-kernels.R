# Whole vectors and matrices, as a kernel reads them.

load_element <- function(array, place) {
  type <- storage_type(array$mode)
  size <- if (type == "f64") 8 else 4
  address <- ir_operation("offset", "ptr.global", c(array$id, place), size)
  from_storage(ir_operation("load", type, address, size), array$mode)
}

only_element <- function(ctx, array, expr) {
  if (array$now != 1) {
    refuse(ctx, shown(expr), " has ", array$now, " elements and not one; index it, or pass it as an argument")
  }
  fault_if(ctx, test("ne", array$length, i64(1)), literally(paste(shown(expr), "must have one element")))
  load_element(array, i64(0))
}

# It would compile, and mean something other than it does in vectorised R.
refuse_as_vector <- function(ctx, expr) {
  refuse(
    ctx, shown(expr), " is one number here, since the function is applied to each element. For a whole vector, ",
    "capture it, pass it in a list(), or use index_kernel()"
  )
}

# One number is a vector too.
length_id <- function(ctx, value) {
  if (value$type == "range") return(value$count)
  if (value$type == "list") return(i64(length(value$items)))
  if (value$type != "array") as_scalar(ctx, value)
  if (!is.null(value$element_of)) refuse_as_vector(ctx, value$element_of)
  value$length %||% i64(1)
}

# From an index of R's to a place that counts from 0.
checked_place <- function(ctx, index, extent) {
  if (index$type == "logical") refuse(ctx, "an index must be a number")
  whole <- whole_of(index)$id %||% op("convert", "i64", real_id(ctx, index))
  fault_if(ctx, any_of(missing_flags(ctx, index)), "subscript out of bounds: NA", class = "subscriptOutOfBoundsError")
  place <- op("sub", "i64", whole, i64(1))
  is_outside <- test("le", op("convert", "u64", extent), op("convert", "u64", place))
  fault_if(ctx, is_outside, "subscript out of bounds: %s of %s", c(whole, extent), class = "subscriptOutOfBoundsError")
  place
}

compile_index <- function(ctx, expr, frame) {
  owner <- compile(ctx, expr[[2]], frame)
  subscripts <- as.list(expr)[-(1:2)]
  if (length(subscripts) == 0 || any(vapply(subscripts, is_empty, NA)) || any(nzchar(names(subscripts)))) {
    refuse(ctx, "a kernel takes one element at a time, with an index for each dimension")
  }
  indices <- lapply(subscripts, function(subscript) compile(ctx, subscript, frame))
  key <- if (length(indices) == 1) indices[[1]]$constant %||% indices[[1]]$object
  element <- if (!is.null(key) && !owner$type %in% c("list", "host")) fixed_element(ctx, owner, key)
  if (!is.null(element)) return(element)
  if (is.factor(owner$object)) refuse(ctx, shown(expr[[2]]), " is a factor; give the kernel as.integer() of it")
  if (owner$type %in% c("list", "host")) {
    if (is.null(key) || !is_call_to(expr, "[[")) refuse(ctx, "a list takes `$`, or `[[` with a constant")
    return(member(ctx, owner, key, "[["))
  }
  indices <- Map(as_scalar, list(ctx), indices, subscripts)
  extents <- if (length(indices) == 1) length_id(ctx, owner) else owner$extents
  if (length(extents) != length(indices)) refuse(ctx, "incorrect number of dimensions")
  places <- unlist(Map(checked_place, list(ctx), indices, extents))
  if (owner$type == "range") return(owner$item(places))
  if (owner$type != "array") return(owner)
  place <- places[length(places)]
  for (axis in rev(seq_along(places))[-1]) {
    place <- op("add", "i64", op("mul", "i64", place, extents[axis]), places[axis])
  }
  load_element(owner, place)
}

# As in theta[2] or theta["mu"]. R looks it up at each call and passes it as a number, so nothing need be uploaded.
fixed_element <- function(ctx, owner, key) {
  source <- Find(function(input) identical(input$id, owner$id), ctx$inputs)$source
  if (!is.list(source) || !is.language(source[[1]])) {
    if (is.character(key)) refuse(ctx, "only a captured vector can be indexed by name")
    return(NULL)
  }
  if (!is.character(key)) {
    if (owner$type != "array" || kind_of(source[[3]])$is_resident || !is.numeric(key) || !key %in% seq_len(owner$now)) {
      return(NULL)
    }
    add_guard(ctx, list(as.call(list(`>=`, as.call(list(length, source[[1]])), key)), source[[2]], list(TRUE)))
  }
  capture(ctx, as.call(list(`[[`, source[[1]], key)), source[[2]])
}

count_value <- function(ctx, id) {
  fault_if(ctx, test("lt", i64(.Machine$integer.max), id), "a length of %s does not fit an integer", id)
  scalar("integer", op("convert", "i32", id))
}

extent_value <- function(ctx, value, axis) {
  if (length(value$extents) < axis) refuse(ctx, "its argument has no dimension ", axis)
  scalar("integer", op("convert", "i32", value$extents[axis]))
}

# c(1, 2, 3) is a table. Other elements are chosen among, which suits only a few.
combine_values <- function(ctx, items) {
  items <- lapply(unname(items), as_scalar, ctx = ctx)
  if (length(items) == 0) refuse(ctx, "it has no elements")
  if (length(items) == 1) return(items[[1]])
  if (all(vapply(items, is_constant, NA))) {
    table <- unlist(lapply(items, `[[`, "constant"))
    return(input_value(ctx, list(table, baseenv(), kind_code(table)), kind_of(kind_code(table)), table, ctx$expr))
  }
  new_range(i64(length(items)), function(place) {
    chosen <- items[[1]]
    for (k in seq_along(items)[-1]) chosen <- select_value(ctx, test("eq", place, i64(k - 1)), items[[k]], chosen)
    chosen
  })
}

# A sequence, whose `item` gives the value at an i64 place.
new_range <- function(count, item) list(type = "range", count = count, item = item)

as_range <- function(ctx, value) {
  if (value$type == "range") return(value)
  new_range(length_id(ctx, value), function(place) if (value$type == "array") load_element(value, place) else value)
}

counting <- function(count) {
  new_range(count, function(place) scalar("integer", op("convert", "i32", op("add", "i64", place, i64(1)))))
}

sequence_of_length <- function(ctx, length) {
  count <- as_integer(ctx, length)
  is_bad <- any_of(count$na, test("lt", integer_id(count), ir_constant("i32", 0)))
  fault_if(ctx, is_bad, "argument must be coercible to non-negative integer")
  counting(op("convert", "i64", integer_id(count)))
}

colon <- function(ctx, from, to) {
  fault_if(ctx, any_of(missing_flags(ctx, from), missing_flags(ctx, to)), "NA/NaN argument")
  if (is_constant(from) && from$constant != trunc(from$constant)) {
    return(stepping(ctx, from, to, select_value(ctx, bool_id(compare(ctx, "le", from, to)), constant(1), constant(-1))))
  }
  first <- as_integer(ctx, from)
  is_bad <- any_of(
    first$na, as_integer(ctx, to)$na, if (from$type == "double") bool_id(compare(ctx, "ne", first, from))
  )
  fault_if(ctx, is_bad, "in a kernel, `:` must start at a whole number and stay within the integers")
  start <- op("convert", "i64", integer_id(first))
  if (is.null(whole_of(to))) {
    # R allows for rounding error in the end.
    distance <- op("sub", ctx$real, real_id(ctx, to), real_id(ctx, from))
    slack <- op("copysign", ctx$real, ir_constant(ctx$real, 2^-23), distance)
    distance <- op("convert", "i64", op("add", ctx$real, distance, slack))
  } else {
    distance <- op("sub", "i64", whole_of(to)$id, start)
  }
  step <- op("select", "i64", test("lt", distance, i64(0)), i64(-1), i64(1))
  new_range(op("add", "i64", op("abs", "i64", distance), i64(1)), function(place) {
    scalar("integer", op("convert", "i32", op("add", "i64", start, op("mul", "i64", place, step))))
  })
}

stepping <- function(ctx, from, to, by) {
  type <- if (from$type == "double" || by$type == "double") "double" else "integer"
  ids <- lapply(list(from = from, to = to, by = by), real_id, ctx = ctx)
  zero <- ir_constant(ctx$real, 0)
  steps <- op("div", ctx$real, op("sub", ctx$real, ids$to, ids$from), ids$by)
  steps <- op("select", ctx$real, test("eq", ids$to, ids$from), zero, steps)
  fault_if(ctx, test("lt", steps, zero), "wrong sign in 'by' argument")
  fault_if(ctx, not(test("lt", steps, ir_constant(ctx$real, 2^31))), "invalid '(to - from)/by' in seq(.)")
  last <- op("convert", "i64", op("add", ctx$real, steps, ir_constant(ctx$real, 1e-10)))
  new_range(op("add", "i64", last, i64(1)), function(place) {
    id <- op("add", ctx$real, ids$from, op("mul", ctx$real, op("convert", ctx$real, place), ids$by))
    within <- lapply(c("min", "max"), op, ctx$real, id, ids$to)
    id <- op("select", ctx$real, test("lt", ids$by, zero), within[[2]], within[[1]])
    if (type == "double") real(ctx, id) else scalar("integer", op("convert", "i32", id))
  })
}
