# A kernel has a variant for each kind of input that it has met. src/call.cpp finds the one that fits, and runs it.

most_variants <- 32

add_variant <- function(state, variants, codes, call_frame) {
  kinds <- lapply(codes, kind_of)
  is_single <- state$precision == "single" || state$precision == "auto" && has_only_floats(kinds)
  ctx <- build_module(if (is_single) "f32" else "f64", call_frame, function(ctx) build_kernel(ctx, state, kinds))
  variant <- list(
    codes, is_single, ctx$guards, lapply(ctx$inputs, `[[`, "source"), kernel_of_module(ctx$module, "kernel"),
    ctx$modes, ctx$sites
  )
  c(list(variant), variants[seq_len(min(length(variants), most_variants - 1))])
}

has_only_floats <- function(kinds) {
  modes <- vapply(Filter(function(kind) kind$is_resident, kinds), `[[`, "", "mode")
  "float" %in% modes && !"double" %in% modes
}

build_kernel <- function(ctx, state, kinds) {
  ir_begin_kernel("kernel")
  # A launch covers a piece of the last axis.
  first <- ir_parameter("i64", FALSE)
  ctx$interrupt_flag <- ir_parameter("i32", TRUE)
  axes <- seq_len(max(state$rank, 1)) - 1
  indices <- vapply(axes, function(axis) ir_operation("index", "i64", integer(), axis), 0L)
  indices[length(axes)] <- op("add", "i64", indices[length(axes)], first)
  place <- indices[length(axes)]
  for (axis in rev(axes)[-1]) {
    place <- op(
      "add", "i64", op("mul", "i64", place, ir_operation("grid_size", "i64", integer(), axis)), indices[axis + 1]
    )
  }

  ctx$modes <- "logical"
  ctx$expr <- body(state$f)
  is_reached <- reaches_end(ctx, {
    given <- lapply(indices[seq_len(state$rank)], function(index) counting(NULL)$item(index))
    names(given) <- names(formals(state$f))[seq_len(state$rank)]
    for (k in seq_along(kinds)) {
      given[[as.character(state$symbols[[k]])]] <- argument_value(ctx, state, k, kinds[[k]], place)
    }
    store_results(ctx, inline(ctx, list(definition = state$f, scope = environment(state$f)), given), place)
  })
  if (!is_reached) ir_parameter("i32", TRUE)
  ir_end_function(integer())
}

argument_value <- function(ctx, state, number, kind, place) {
  if (kind$mode == "missing") return(NULL)
  symbol <- state$symbols[[number]]
  if (kind$mode == "none") return(capture(ctx, symbol, NULL))
  value <- input_value(ctx, number, kind, eval(symbol, ctx$call_frame), symbol)
  if (!kind$form %in% c("full", "recycled")) return(value)
  if (kind$form == "recycled") place <- op("rem", "i64", place, value$length)
  c(load_element(value, place), list(element_of = symbol))
}

store_results <- function(ctx, result, place) {
  values <- lapply(if (result$type == "list") result$items else list(result), as_scalar, ctx = ctx)
  if (length(values) == 0) refuse(ctx, "it gives nothing")
  ctx$modes <- vapply(
    values, function(value) if (value$type == "double" && ctx$real == "f32") "float" else value$type, ""
  )
  # Names, even empty ones, say that the result is a list.
  if (result$type == "list") names(ctx$modes) <- names(values) %||% character(length(values))
  for (k in seq_along(values)) {
    type <- storage_type(ctx$modes[[k]])
    size <- if (type == "f64") 8 else 4
    address <- ir_operation("offset", "ptr.global", c(ir_parameter(type, TRUE), place), size)
    ir_operation("store", "void", c(address, to_storage(ctx, values[[k]], ctx$modes[[k]])), size)
  }
}

# Gives the results of a call their shape, and makes residents and lists of them.
finish_results <- function(results, modes, call_frame, state, length) {
  shape <- if (state$rank == 0) {
    given <- Filter(function(symbol) !eval(call("missing", symbol), call_frame), state$symbols)
    common_shape(
      Filter(function(x) is_numbers(kind_of(kind_code(x))) || is.array(x), lapply(given, eval, call_frame)), length
    )
  } else if (state$rank > 1) {
    list(dim = as.integer(call_frame$.dim))
  }
  results <- Map(results, modes, f = function(result, mode) {
    if (typeof(result) == "externalptr") resident(stored_node(result, mode), shape) else `attributes<-`(result, shape)
  })
  if (is.null(names(modes))) results[[1]] else stats::setNames(results, if (any(nzchar(names(modes)))) names(modes))
}

shape_of <- function(x) attributes(x)[intersect(c("dim", "dimnames", "names"), names(attributes(x)))]

# As in R's arithmetic: the first of each attribute, among the operands that are as long as the result.
common_shape <- function(operands, length) {
  shapes <- lapply(Filter(function(x) length(x) == length, operands), shape_of)
  if (length(unique(Filter(Negate(is.null), lapply(shapes, `[[`, "dim")))) > 1) raise("non-conformable arrays")
  shape <- do.call(c, unname(shapes))
  shape <- shape[!duplicated(names(shape))]
  shape[intersect(if ("dim" %in% names(shape)) c("dim", "dimnames") else "names", names(shape))]
}
