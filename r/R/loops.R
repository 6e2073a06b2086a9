# `start` runs at the top of each round, and is given a function that leaves the loop unless a bool holds.
compile_loop <- function(ctx, expr, frame, start) {
  names <- changed_by(ctx, expr, frame)
  loop <- list(heads = new_cells(ctx, names), exits = new_cells(ctx, names), state = new.env())
  put_variables(ctx, loop$heads, frame)
  key <- as.character(ctx$loop_count <- ctx$loop_count + 1)
  assumed <- assume_types(loop$heads, ctx$lessons[[key]])
  rounds <- ir_variable(ir_constant("i32", 0))
  outer <- list(loop = frame$loop, nesting = frame$nesting, variables = frame$variables)

  loop$label <- ir_loop()
  frame$loop <- loop
  frame$nesting <- frame$nesting + 1
  take_variables(ctx, loop$heads, frame)
  notice_interrupts(
    ctx, rounds, every = if (has_call_to(expr[[length(expr)]], c("for", "while", "repeat"))) 64 else 4096
  )
  reaches_end(ctx, {
    start(function(goes_on) when(not(goes_on), leave_loop(ctx, frame)))
    compile(ctx, expr[[length(expr)]], frame)
    put_variables(ctx, loop$heads, frame)
  })
  ir_end(loop$label)
  list2env(outer, frame)

  found <- lapply(loop$heads, describe_cell)
  if (!identical(found, assumed)) {
    ctx$lessons[[key]] <- found
    ctx$must_retry <- TRUE
  }
  if (is.null(loop$state$is_left)) dead_end()
  take_variables(ctx, loop$exits, frame)
  host_value(NULL)
}

describe_cell <- function(cell) if (is.null(cell$static)) cell$type else "none"

# What the variables hold at the top of a round, as far as earlier attempts have shown. Types only widen.
assume_types <- function(cells, learnt) {
  lapply(cells, function(cell) {
    known <- learnt[[cell$name]]
    if (!is.null(cell$static) || identical(known, "none")) {
      cell$static <- changing_kind(cell)
    } else {
      cell$type <- wider(cell$type %||% "logical", known)
    }
    cell$may_be_na <- TRUE
    describe_cell(cell)
  })
}

notice_interrupts <- function(ctx, rounds, every) {
  # The library's own loops are short.
  if (is.null(ctx$interrupt_flag) || ctx$is_in_library) return()
  count <- op("add", "i32", ir_read(rounds), ir_constant("i32", 1))
  ir_write(rounds, count)
  zero <- ir_constant("i32", 0)
  when(test("eq", op("and", "i32", count, ir_constant("i32", every - 1)), zero), {
    # Atomic, or the passes would take it that nothing changes the flag. The immediates say relaxed, and system-wide.
    flag <- ir_operation("atomic_load", "i32", ctx$interrupt_flag, c(0, 2))
    fault_if(ctx, test("ne", flag, zero), "the kernel was interrupted")
  })
}

leave_loop <- function(ctx, frame) {
  put_variables(ctx, frame$loop$exits, frame)
  frame$loop$state$is_left <- TRUE
  ir_break(frame$loop$label)
}

compile_for <- function(ctx, expr, frame) {
  sequence <- as_range(ctx, compile(ctx, expr[[3]], frame))
  counter <- ir_variable(i64(0))
  compile_loop(ctx, expr, frame, function(leave_unless) {
    place <- ir_read(counter)
    leave_unless(test("lt", place, sequence$count))
    frame$variables[[as.character(expr[[2]])]] <- sequence$item(place)
    ir_write(counter, op("add", "i64", place, i64(1)))
  })
}

compile_while <- function(ctx, expr, frame) {
  compile_loop(ctx, expr, frame, function(leave_unless) {
    condition <- compile_condition(ctx, expr[[2]], frame)
    if (!isTRUE(as.logical(condition$constant))) leave_unless(bool_id(condition))
  })
}

compile_repeat <- function(ctx, expr, frame) compile_loop(ctx, expr, frame, function(leave_unless) NULL)

compile_jump <- function(ctx, expr, frame) {
  if (is.null(frame$loop)) refuse(ctx, "it is not in a loop")
  if (is_call_to(expr, "break")) {
    leave_loop(ctx, frame)
  } else {
    put_variables(ctx, frame$loop$heads, frame)
    ir_continue(frame$loop$label)
  }
  dead_end()
}
