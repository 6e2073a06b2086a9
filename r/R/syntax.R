# Questions about R code that need no values.

is_call_to <- function(expr, names) is.call(expr) && is.name(expr[[1]]) && as.character(expr[[1]]) %in% names

is_empty <- function(expr) identical(expr, quote(expr = )) # nolint: spaces_inside_linter.

# What `visit` gives for each call in the code, but not in the functions that it defines.
collect <- function(expr, visit) {
  if (!is.call(expr) || is_call_to(expr, "function")) return(NULL)
  c(visit(expr), unlist(lapply(as.list(expr), collect, visit)))
}

assigned_names <- function(expr) {
  unique(collect(expr, function(call) {
    if (is_call_to(call, c("<-", "=", "for")) && !is.call(call[[2]])) as.character(call[[2]])
  }))
}

has_call_to <- function(expr, names) any(collect(expr, function(call) is_call_to(call, names)))

without_last_return <- function(expr) {
  if (is_call_to(expr, "return") && length(expr) == 2) return(expr[[2]])
  if (is_call_to(expr, "{") && length(expr) > 1) expr[length(expr)] <- list(without_last_return(expr[[length(expr)]]))
  expr
}

# Whether it calls only those functions.
calls_only <- function(expr, names) !any(collect(expr, function(call) !is_call_to(call, names)))
