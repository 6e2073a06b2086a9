# Written by `isokern bind` from "kernels.cu". Do not edit it.
# nolint start

.kernels_module <- local({
isokern::bound_module(
  version = 1,
  origin = "kernels.cu",
  kernels = list(
    window_mean = list(name = "window_mean", parameters = list(
      x = list(type = "f64", is_array = TRUE, rank = 0, is_written = FALSE),
      count = list(type = "i32", is_array = FALSE, rank = 0, is_written = FALSE),
      width = list(type = "i32", is_array = FALSE, rank = 0, is_written = FALSE),
      means = list(type = "f64", is_array = TRUE, rank = 0, is_written = TRUE)
    ))
  ),
  variables = list(),
  text = c(
    "isokern module 1",
    "file 1 \"kernels.cu\"",
    "kernel \"window_mean\" fused rank 0 @1:5",
    "  parameter %1:ptr.global void 1 1",
    "  parameter %2:i32",
    "  parameter %3:i32",
    "  parameter %4:ptr.global void 1 1",
    "  %5:f64 = constant 0x0p0",
    "  %6:f64 = constant 0x0p0 @1:5",
    "  %7:i32 = constant 0 @1:5",
    "  %8:i64 = group_index 0 @1:6",
    "  %9:i32 = convert %8 @1:6",
    "  %10:i64 = group_size 0 @1:6",
    "  %11:i32 = convert %10 @1:6",
    "  %12:i32 = mul %9 %11 @1:6",
    "  %13:i64 = local_index 0 @1:6",
    "  %14:i32 = convert %13 @1:6",
    "  %15:i64 = index 0 @1:6",
    "  %16:i32 = convert %15 @1:6",
    "  %17:u32 = convert %2 @1:7",
    "  %18:u32 = convert %16 @1:7",
    "  %19:bool = le %17 %18 @1:7",
    "  %20:f64 %21:i32 %22:f64 = if ^1 %19 @1:7",
    "    break ^1 %6 %7 %5 @1:7",
    "  else",
    "    %23:i32 = constant 1 @1:8",
    "    %24:i32 = add %16 %23 @1:8",
    "    %25:i32 = min %3 %24 @1:8",
    "    %26:f64 = constant 0x0p0 @1:10",
    "    %27:i32 = constant 0 @1:10",
    "    %28:f64 %29:i32 %30:f64 = loop ^2 %26 %27 %5 -> %31:f64 %32:i32 %33:f64 @1:10",
    "      %34:bool = lt %32 %25 @1:10",
    "      if ^3 %34 @1:10",
    "        break ^3 @1:10",
    "      else",
    "        break ^2 %31 %32 %31 @1:10",
    "      end",
    "      %35:i32 = sub %16 %32 @1:10",
    "      %36:u32 = convert %35 @1:10",
    "      %37:u64 = convert %36 @1:10",
    "      %38:i64 = convert %37 @1:10",
    "      %39:ptr.global = offset %1 %38 8 @1:10",
    "      %40:f64 = load %39 8 @1:10",
    "      %41:f64 = add %31 %40 @1:10",
    "      %42:i32 = constant 1 @1:10",
    "      %43:i32 = add %32 %42 @1:10",
    "      continue ^2 %41 %43 %31 @1:10",
    "    end",
    "    %44:f64 = convert %25 @1:11",
    "    %45:f64 = div %30 %44 @1:11",
    "    %46:u32 = convert %16 @1:11",
    "    %47:u64 = convert %46 @1:11",
    "    %48:i64 = convert %47 @1:11",
    "    %49:ptr.global = offset %4 %48 8 @1:11",
    "    store %49 %45 8 @1:11",
    "    break ^1 %28 %29 %30 @1:7",
    "  end",
    "  return @1:12",
    "end",
    "end module 6bd7504aa582c2ab"
  )
)
})

window_mean <- local({
  .module <- .kernels_module
  function(grid, x, count, width, means) isokern::launch_bound(.module, "window_mean", grid, x, count, width, means)
})
# nolint end
