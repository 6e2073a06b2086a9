#' Kernels in CUDA C++
#'
#' The command `isokern bind --lang r kernels.cu -o R/kernels.R` writes one file, which holds the compiled module and a
#' function for each kernel and variable. Only that command needs Clang. The file needs only this package, in this or
#' any later release. `system.file("template", package = "isokern")` is a package that has one, to copy.
#'
#' A kernel's function takes a grid, and then the kernel's own arguments. It changes none of them, and returns a copy of
#' each array that the kernel writes: the array itself if there is one, and else a named list. Arrays of numbers come
#' back resident if any argument was. As in CUDA, nothing checks a kernel's pointers, so pass the true lengths.
#'
#' A variable's function gives its value or, with an argument, sets it. What you have set is saved with each function,
#' and so reaches a cluster's workers. What a kernel has written to a variable stays in its process.
#'
#' Numbers are converted to the kernel's types. One that does not fit is an error, and so is `NA` for an integer or a
#' `bool`. Results are logical for `bool`, integer for the types that R's integers hold, and otherwise double, with a
#' warning if that rounds. An `int` result is double too if it has -2^31. An enum takes numbers or names. `char` and
#' `uint8_t` take raw vectors too, and `void*` takes only those. A struct is a named list, and an array of them is a
#' data frame, with a matrix for a member that is an array. A view's extents are R's `dim` reversed.
#'
#' @param items How many work items there are, along x and perhaps y and z. As a grid by itself, this suits a kernel
#'   that does not care about its groups.
#' @param size The extents of a group, which CUDA calls a block. The grid grows to whole groups.
#' @param shared_bytes Dynamic shared memory for each group.
#' @return `in_groups()` gives a grid.
#' @seealso [isokern-cpp], for kernels in Isokern's own C++.
#' @examples
#' source(system.file("template", "R", "kernels.R", package = "isokern"), local = TRUE)
#' x <- c(1, 2, 3, 4)
#' window_mean(in_groups(4, 64), x, count = 4, width = 2, means = numeric(4))
#' @name bindings
#' @export
in_groups <- function(items, size, shared_bytes = 0) {
  items <- grid_extents(items, c("in_groups", "items"))
  size <- grid_extents(size, c("in_groups", "size"))
  if (length(size) != length(items) || any(size < 1 | size >= 2^32)) {
    bad_value(c("in_groups", "size"), "must have an extent from 1 to 2^32 - 1 for each of those of 'items'")
  }
  bytes_of(shared_bytes, "u32", NULL, c("in_groups", "shared_bytes"))
  grid <- list(items = ceiling(items / size) * size, group = size, shared_bytes = as.double(shared_bytes))
  structure(grid, class = "isokern_grid")
}

grid_extents <- function(x, what) {
  if (!is.numeric(x) || !length(x) %in% 1:3 || anyNA(x) || any(x < 0 | x > 2^53 | x != trunc(x))) {
    bad_value(what, "must be one, two or three whole numbers from 0 to 2^53")
  }
  as.double(to_host(x))
}

#' What generated bindings call
#'
#' These are for the files that `isokern bind` writes, which [bindings] describes.
#'
#' @param version That of the description, which the other arguments are.
#' @param origin The name of the file that was bound.
#' @param kernels,variables The name in the module, and the types, for each function.
#' @param text The module's lines.
#' @param module From `bound_module()`.
#' @param name The function's.
#' @param grid,...,value What the function was given.
#' @return `bound_module()` gives a module, which is read when it is first used. The others give the function's result.
#' @keywords internal
#' @export
bound_module <- function(version, origin, kernels, variables, text, ...) {
  # Installed packages keep these fields, so they too must be understood for ever.
  module <- list2env(list(version = version), parent = emptyenv())
  check_bound_version(module)
  loaded_modules$count <- (loaded_modules$count %||% 0) + 1
  module$id <- sprintf("%s %.6f %d %.0f", Sys.info()[["nodename"]], Sys.time(), Sys.getpid(), loaded_modules$count)
  list2env(list(origin = origin, kernels = kernels, variables = variables, text = text), module)
}

check_bound_version <- function(module) {
  if (!identical(module$version, 1)) raise("these bindings need a newer isokern package")
}

# By id. Functions that were saved apart have copies of their module, and must still share its variables.
loaded_modules <- new.env()

as_utf8 <- function(text) `Encoding<-`(text, "UTF-8")

# The module in this process: its `handle`, its `kernels`, and the `settings` of its variables with their times.
loaded <- function(module) {
  if (has_address(module$loaded$handle)) return(module$loaded)
  check_bound_version(module)
  here <- loaded_modules[[module$id]] %||% list2env(parent = emptyenv(), list(
    handle = parse_module(paste0(as_utf8(module$text), "\n", collapse = ""), as_utf8(module$origin)),
    kernels = list(), settings = list()
  ))
  for (setting in module$loaded$settings) {
    if (setting$time > (here$settings[[setting$name]]$time %||% 0)) apply_setting(here, setting)
  }
  module$loaded <- loaded_modules[[module$id]] <- here
}

apply_setting <- function(here, setting) {
  set_variable_bytes(here$handle, setting$name, setting$bytes)
  here$settings[[setting$name]] <- setting
}

#' @rdname bound_module
#' @export
launch_bound <- function(module, name, grid, ...) {
  here <- loaded(module)
  described <- module$kernels[[name]]
  if (is.null(here$kernels[[name]])) here$kernels[[name]] <- kernel_of_module(here$handle, as_utf8(described$name))
  if (!inherits(grid, "isokern_grid")) {
    grid <- list(items = grid_extents(grid, c(name, "grid")), group = double(), shared_bytes = 0)
  }
  given <- stats::setNames(list(...), names(described$parameters))
  parts <- Map(function(x, parameter, formal) {
    if (parameter$is_array) return(array_parts(x, parameter, c(name, formal)))
    list(bytes_of(x, parameter$type, NULL, c(name, formal)))
  }, given, described$parameters, names(given))
  flat <- launch_on_copies(
    here$kernels[[name]], grid$items, grid$group, grid$shared_bytes, as.list(unlist(parts, FALSE, FALSE))
  )

  places <- cumsum(lengths(parts)) - lengths(parts) + 1
  stays <- any(vapply(given, is_resident, NA))
  written <- names(given)[vapply(described$parameters, `[[`, NA, "is_written")]
  results <- sapply(written, simplify = FALSE, function(formal) {
    array_result(flat[[places[[formal]]]], given[[formal]], described$parameters[[formal]], stays, c(name, formal))
  })
  if (length(results) == 0) invisible() else if (length(results) == 1) results[[1]] else results
}

# What is stored, and then a view's extents, with the slowest first.
array_parts <- function(x, parameter, what) {
  type <- parameter$type
  if (is_struct(type)) {
    extents <- struct_extents(x, parameter$rank, what)
    stored <- store_bytes(bytes_of(x, type, extents, what), "u8")
  } else {
    stored <- store_as(without_enumerators(x, type, what), basic_type(type), what)
    extents <- if (parameter$rank > 0) extents_for(x, parameter$rank, what)
  }
  c(list(stored), if (parameter$rank > 0) lapply(rev(extents), bytes_of, "i64", NULL, what))
}

# For a view of several axes, those are the first axes of each column.
struct_extents <- function(x, rank, what) {
  if (rank < 2) return(count_structs(x))
  while (is.list(x) && length(x) > 0) x <- x[[1]]
  if (length(dim(x)) < rank) bad_value(what, "must be a list of arrays of ", rank, " dimensions")
  dim(x)[seq_len(rank)]
}

array_result <- function(stored, given, parameter, stays, what) {
  if (is_struct(parameter$type)) {
    return(value_of(stored_bytes(stored), parameter$type, struct_extents(given, parameter$rank, what), what))
  }
  type <- basic_type(parameter$type)
  if (stays && !is.raw(given)) return(resident_from(stored, type, what, shape_of(given)))
  `attributes<-`(if (is.raw(given)) stored_bytes(stored) else numbers_from(stored, type, what), shape_of(given))
}

#' @rdname bound_module
#' @export
bound_variable <- function(module, name, value) {
  here <- loaded(module)
  type <- module$variables[[name]]$type
  own_name <- as_utf8(module$variables[[name]]$name)
  bytes <- variable_bytes(here$handle, own_name)
  extents <- if (length(bytes) != c_size(type)) length(bytes) / c_size(type)
  if (missing(value)) return(value_of(bytes, type, extents, c(name, "value")))
  # Later than the last, even if the clock is not.
  time <- max(as.double(Sys.time()), here$settings[[own_name]]$time + 1e-6)
  apply_setting(here, list(name = own_name, bytes = bytes_of(value, type, extents, c(name, "value")), time = time))
  invisible()
}
