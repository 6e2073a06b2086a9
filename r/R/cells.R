# A cell carries a value out of branches or round a loop. Its type is the widest that is put in it. That is known only
# at the end, so a value is written in each type that it could widen to, and the unused ones die in the passes.
new_cell <- function(ctx, name = NULL) {
  cell <- new.env()
  cell$name <- name
  cell$variables <- vapply(scalar_types, function(type) ir_variable(ir_constant(ir_type_in(ctx, type), 0)), 0L)
  cell$na <- ir_variable(truth(FALSE))
  cell$is_set <- ir_variable(truth(FALSE))
  cell$may_be_na <- cell$may_be_unset <- FALSE
  cell
}

new_cells <- function(ctx, names) lapply(stats::setNames(nm = names), new_cell, ctx = ctx)

# NULL is the value of a variable that has not been assigned.
put <- function(ctx, cell, value) {
  cell$may_be_unset <- cell$may_be_unset || is.null(value) || !is.null(value$is_set)
  ir_write(cell$is_set, if (is.null(value$is_set)) truth(!is.null(value)) else value$is_set)
  if (is.null(value)) return()
  if (!is_scalar(value)) {
    value$is_set <- NULL
    is_same <- is.null(cell$static) || identical(cell$static, value)
    cell$static <- if (value$type == "none" || is_same && !holds_ids(value)) value else changing_kind(cell)
    return()
  }
  for (type in scalar_types[match(value$type, scalar_types):3]) {
    ir_write(cell$variables[[type]], id_as(ctx, value, type))
  }
  ir_write(cell$na, or_false(any_of(value$na)))
  cell$type <- wider(cell$type, value$type)
  cell$may_be_na <- cell$may_be_na || length(value$na) != 0
}

holds_ids <- function(value) value$type %in% c("list", "range")

changing_kind <- function(cell) {
  no_value(paste0(
    if (is.null(cell$name)) "its value" else paste0("`", cell$name, "`"),
    " depends on a branch or a loop, so it must be one number there"
  ))
}

take <- function(ctx, cell) {
  if (is.null(cell$type) && is.null(cell$static)) return(NULL)
  value <- if (is.null(cell$static)) {
    na <- if (cell$may_be_na) ir_read(cell$na)
    scalar(cell$type, ir_read(cell$variables[[cell$type]]), na, ir_type_in(ctx, cell$type))
  } else if (is.null(cell$type) || cell$static$type == "none") {
    cell$static
  } else {
    changing_kind(cell)
  }
  if (cell$may_be_unset) value$is_set <- ir_read(cell$is_set)
  value
}

put_variables <- function(ctx, cells, frame) for (name in names(cells)) put(ctx, cells[[name]], frame$variables[[name]])

take_variables <- function(ctx, cells, frame) {
  for (name in names(cells)) frame$variables[[name]] <- take(ctx, cells[[name]])
}
