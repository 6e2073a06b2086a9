# Written by `isokern bind` from "kernels.cu". Do not edit it.
# Skipped: "kernel \"through_a_table\": parameter 1 (rows) leads to a pointer that no array can supply"
# Skipped: "enumerator \"all\" of \"Mask\": R has no number of that value"
# nolint start

.kernels_module <- local({
Phase <- list(basic = "i8", values = list(
  solid = -1,
  liquid = 0,
  next_ = 1
))
Point <- list(size = 4, members = list(
  x = list(type = "i16", offset = 0, count = 1),
  y = list(type = "i16", offset = 2, count = 1)
))
Body <- list(size = 40, members = list(
  alive = list(type = "bool", offset = 0, count = 1),
  height = list(type = "f64", offset = 8, count = 1),
  phase = list(type = Phase, offset = 16, count = 1),
  marks = list(type = "f32", offset = 20, count = 3),
  ends = list(type = Point, offset = 32, count = 2)
))
Mask <- list(basic = "u64", values = list(
  top = 9223372036854775808
))
isokern::bound_module(
  version = 1,
  origin = "kernels.cu",
  kernels = list(
    copy_bool_bool = list(name = "copy<bool, bool>", parameters = list(
      in_ = list(type = "bool", is_array = TRUE, rank = 0, is_written = FALSE),
      out = list(type = "bool", is_array = TRUE, rank = 0, is_written = TRUE),
      count = list(type = "i32", is_array = FALSE, rank = 0, is_written = FALSE)
    )),
    copy_char_char = list(name = "copy<char, char>", parameters = list(
      in_ = list(type = "char", is_array = TRUE, rank = 0, is_written = FALSE),
      out = list(type = "char", is_array = TRUE, rank = 0, is_written = TRUE),
      count = list(type = "i32", is_array = FALSE, rank = 0, is_written = FALSE)
    )),
    copy_unsigned_char_unsigned_char = list(name = "copy<unsigned char, unsigned char>", parameters = list(
      in_ = list(type = "u8", is_array = TRUE, rank = 0, is_written = FALSE),
      out = list(type = "u8", is_array = TRUE, rank = 0, is_written = TRUE),
      count = list(type = "i32", is_array = FALSE, rank = 0, is_written = FALSE)
    )),
    copy_short_short = list(name = "copy<short, short>", parameters = list(
      in_ = list(type = "i16", is_array = TRUE, rank = 0, is_written = FALSE),
      out = list(type = "i16", is_array = TRUE, rank = 0, is_written = TRUE),
      count = list(type = "i32", is_array = FALSE, rank = 0, is_written = FALSE)
    )),
    copy_int_int = list(name = "copy<int, int>", parameters = list(
      in_ = list(type = "i32", is_array = TRUE, rank = 0, is_written = FALSE),
      out = list(type = "i32", is_array = TRUE, rank = 0, is_written = TRUE),
      count = list(type = "i32", is_array = FALSE, rank = 0, is_written = FALSE)
    )),
    copy_unsigned_int_unsigned_int = list(name = "copy<unsigned int, unsigned int>", parameters = list(
      in_ = list(type = "u32", is_array = TRUE, rank = 0, is_written = FALSE),
      out = list(type = "u32", is_array = TRUE, rank = 0, is_written = TRUE),
      count = list(type = "i32", is_array = FALSE, rank = 0, is_written = FALSE)
    )),
    copy_long_long_long_long = list(name = "copy<long long, long long>", parameters = list(
      in_ = list(type = "i64", is_array = TRUE, rank = 0, is_written = FALSE),
      out = list(type = "i64", is_array = TRUE, rank = 0, is_written = TRUE),
      count = list(type = "i32", is_array = FALSE, rank = 0, is_written = FALSE)
    )),
    copy_float_float = list(name = "copy<float, float>", parameters = list(
      in_ = list(type = "f32", is_array = TRUE, rank = 0, is_written = FALSE),
      out = list(type = "f32", is_array = TRUE, rank = 0, is_written = TRUE),
      count = list(type = "i32", is_array = FALSE, rank = 0, is_written = FALSE)
    )),
    copy_double_double = list(name = "copy<double, double>", parameters = list(
      in_ = list(type = "f64", is_array = TRUE, rank = 0, is_written = FALSE),
      out = list(type = "f64", is_array = TRUE, rank = 0, is_written = TRUE),
      count = list(type = "i32", is_array = FALSE, rank = 0, is_written = FALSE)
    )),
    copy_half_float = list(name = "copy<__half, float>", parameters = list(
      in_ = list(type = "f16", is_array = TRUE, rank = 0, is_written = FALSE),
      out = list(type = "f32", is_array = TRUE, rank = 0, is_written = TRUE),
      count = list(type = "i32", is_array = FALSE, rank = 0, is_written = FALSE)
    )),
    copy_float_half = list(name = "copy<float, __half>", parameters = list(
      in_ = list(type = "f32", is_array = TRUE, rank = 0, is_written = FALSE),
      out = list(type = "f16", is_array = TRUE, rank = 0, is_written = TRUE),
      count = list(type = "i32", is_array = FALSE, rank = 0, is_written = FALSE)
    )),
    decrement = list(name = "decrement", parameters = list(
      narrow = list(type = "i32", is_array = TRUE, rank = 0, is_written = TRUE),
      wide = list(type = "i64", is_array = TRUE, rank = 0, is_written = TRUE),
      unwritten = list(type = "f64", is_array = TRUE, rank = 0, is_written = FALSE)
    )),
    step = list(name = "step", parameters = list(
      bodies = list(type = Body, is_array = TRUE, rank = 0, is_written = TRUE),
      change = list(type = Body, is_array = FALSE, rank = 0, is_written = FALSE)
    )),
    tally = list(name = "tally", parameters = list()),
    reverse_groups = list(name = "reverse_groups", parameters = list(
      out = list(type = "i32", is_array = TRUE, rank = 0, is_written = TRUE)
    )),
    function_ = list(name = "function", parameters = list(
      in_ = list(type = "void", is_array = TRUE, rank = 0, is_written = TRUE),
      grid_ = list(type = "i32", is_array = FALSE, rank = 0, is_written = FALSE),
      repeat_ = list(type = Mask, is_array = FALSE, rank = 0, is_written = FALSE),
      name = list(type = "u8", is_array = FALSE, rank = 0, is_written = FALSE),
      argument5 = list(type = "bool", is_array = FALSE, rank = 0, is_written = FALSE)
    )),
    list_ = list(name = "list", parameters = list(
      c = list(type = "i32", is_array = TRUE, rank = 0, is_written = TRUE)
    ))
  ),
  variables = list(
    gravity = list(name = "gravity", type = "f32"),
    corners = list(name = "corners", type = Point),
    launches = list(name = "launches", type = "u32")
  ),
  text = c(
    "isokern module 1",
    "file 1 \"kernels.cu\"",
    "variable 0 \"gravity\" constant f32 4 4 1 00002041",
    "variable 1 \"corners\" writable void 4 2 2 0100020003000400",
    "variable 2 \"launches\" writable i32 4 4 1",
    "kernel \"copy<bool, bool>\" fused rank 0 @1:27",
    "  parameter %1:ptr.global void 1 1",
    "  parameter %2:ptr.global void 1 1",
    "  parameter %3:i32",
    "  %4:i64 = local_index 0 @1:28",
    "  %5:i32 = convert %4 @1:28",
    "  %6:u32 = convert %5 @1:28",
    "  %7:u32 = convert %3 @1:28",
    "  %8:bool = lt %6 %7 @1:28",
    "  if ^1 %8 @1:28",
    "    %9:i64 = local_index 0 @1:28",
    "    %10:ptr.global = offset %1 %9 1 @1:28",
    "    %11:i8 = load %10 1 @1:28",
    "    %12:i8 = constant 0 @1:28",
    "    %13:i8 = constant 1 @1:28",
    "    %14:i8 = and %11 %13 @1:28",
    "    %15:bool = ne %14 %12 @1:28",
    "    %16:u8 = convert %15 @1:28",
    "    %17:i8 = convert %16 @1:28",
    "    %18:ptr.global = offset %2 %9 1 @1:28",
    "    store %18 %17 1 @1:28",
    "    break ^1 @1:28",
    "  else",
    "    break ^1 @1:28",
    "  end",
    "  return @1:29",
    "end",
    "kernel \"copy<char, char>\" fused rank 0 @1:27",
    "  parameter %1:ptr.global void 1 1",
    "  parameter %2:ptr.global void 1 1",
    "  parameter %3:i32",
    "  %4:i64 = local_index 0 @1:28",
    "  %5:i32 = convert %4 @1:28",
    "  %6:u32 = convert %5 @1:28",
    "  %7:u32 = convert %3 @1:28",
    "  %8:bool = lt %6 %7 @1:28",
    "  if ^1 %8 @1:28",
    "    %9:i64 = local_index 0 @1:28",
    "    %10:ptr.global = offset %1 %9 1 @1:28",
    "    %11:i8 = load %10 1 @1:28",
    "    %12:ptr.global = offset %2 %9 1 @1:28",
    "    store %12 %11 1 @1:28",
    "    break ^1 @1:28",
    "  else",
    "    break ^1 @1:28",
    "  end",
    "  return @1:29",
    "end",
    "kernel \"copy<unsigned char, unsigned char>\" fused rank 0 @1:27",
    "  parameter %1:ptr.global void 1 1",
    "  parameter %2:ptr.global void 1 1",
    "  parameter %3:i32",
    "  %4:i64 = local_index 0 @1:28",
    "  %5:i32 = convert %4 @1:28",
    "  %6:u32 = convert %5 @1:28",
    "  %7:u32 = convert %3 @1:28",
    "  %8:bool = lt %6 %7 @1:28",
    "  if ^1 %8 @1:28",
    "    %9:i64 = local_index 0 @1:28",
    "    %10:ptr.global = offset %1 %9 1 @1:28",
    "    %11:i8 = load %10 1 @1:28",
    "    %12:ptr.global = offset %2 %9 1 @1:28",
    "    store %12 %11 1 @1:28",
    "    break ^1 @1:28",
    "  else",
    "    break ^1 @1:28",
    "  end",
    "  return @1:29",
    "end",
    "kernel \"copy<short, short>\" fused rank 0 @1:27",
    "  parameter %1:ptr.global void 1 1",
    "  parameter %2:ptr.global void 1 1",
    "  parameter %3:i32",
    "  %4:i64 = local_index 0 @1:28",
    "  %5:i32 = convert %4 @1:28",
    "  %6:u32 = convert %5 @1:28",
    "  %7:u32 = convert %3 @1:28",
    "  %8:bool = lt %6 %7 @1:28",
    "  if ^1 %8 @1:28",
    "    %9:i64 = local_index 0 @1:28",
    "    %10:ptr.global = offset %1 %9 2 @1:28",
    "    %11:i16 = load %10 2 @1:28",
    "    %12:ptr.global = offset %2 %9 2 @1:28",
    "    store %12 %11 2 @1:28",
    "    break ^1 @1:28",
    "  else",
    "    break ^1 @1:28",
    "  end",
    "  return @1:29",
    "end",
    "kernel \"copy<int, int>\" fused rank 0 @1:27",
    "  parameter %1:ptr.global void 1 1",
    "  parameter %2:ptr.global void 1 1",
    "  parameter %3:i32",
    "  %4:i64 = local_index 0 @1:28",
    "  %5:i32 = convert %4 @1:28",
    "  %6:u32 = convert %5 @1:28",
    "  %7:u32 = convert %3 @1:28",
    "  %8:bool = lt %6 %7 @1:28",
    "  if ^1 %8 @1:28",
    "    %9:i64 = local_index 0 @1:28",
    "    %10:ptr.global = offset %1 %9 4 @1:28",
    "    %11:i32 = load %10 4 @1:28",
    "    %12:ptr.global = offset %2 %9 4 @1:28",
    "    store %12 %11 4 @1:28",
    "    break ^1 @1:28",
    "  else",
    "    break ^1 @1:28",
    "  end",
    "  return @1:29",
    "end",
    "kernel \"copy<unsigned int, unsigned int>\" fused rank 0 @1:27",
    "  parameter %1:ptr.global void 1 1",
    "  parameter %2:ptr.global void 1 1",
    "  parameter %3:i32",
    "  %4:i64 = local_index 0 @1:28",
    "  %5:i32 = convert %4 @1:28",
    "  %6:u32 = convert %5 @1:28",
    "  %7:u32 = convert %3 @1:28",
    "  %8:bool = lt %6 %7 @1:28",
    "  if ^1 %8 @1:28",
    "    %9:i64 = local_index 0 @1:28",
    "    %10:ptr.global = offset %1 %9 4 @1:28",
    "    %11:i32 = load %10 4 @1:28",
    "    %12:ptr.global = offset %2 %9 4 @1:28",
    "    store %12 %11 4 @1:28",
    "    break ^1 @1:28",
    "  else",
    "    break ^1 @1:28",
    "  end",
    "  return @1:29",
    "end",
    "kernel \"copy<long long, long long>\" fused rank 0 @1:27",
    "  parameter %1:ptr.global void 1 1",
    "  parameter %2:ptr.global void 1 1",
    "  parameter %3:i32",
    "  %4:i64 = local_index 0 @1:28",
    "  %5:i32 = convert %4 @1:28",
    "  %6:u32 = convert %5 @1:28",
    "  %7:u32 = convert %3 @1:28",
    "  %8:bool = lt %6 %7 @1:28",
    "  if ^1 %8 @1:28",
    "    %9:i64 = local_index 0 @1:28",
    "    %10:ptr.global = offset %1 %9 8 @1:28",
    "    %11:i64 = load %10 8 @1:28",
    "    %12:ptr.global = offset %2 %9 8 @1:28",
    "    store %12 %11 8 @1:28",
    "    break ^1 @1:28",
    "  else",
    "    break ^1 @1:28",
    "  end",
    "  return @1:29",
    "end",
    "kernel \"copy<float, float>\" fused rank 0 @1:27",
    "  parameter %1:ptr.global void 1 1",
    "  parameter %2:ptr.global void 1 1",
    "  parameter %3:i32",
    "  %4:i64 = local_index 0 @1:28",
    "  %5:i32 = convert %4 @1:28",
    "  %6:u32 = convert %5 @1:28",
    "  %7:u32 = convert %3 @1:28",
    "  %8:bool = lt %6 %7 @1:28",
    "  if ^1 %8 @1:28",
    "    %9:i64 = local_index 0 @1:28",
    "    %10:ptr.global = offset %1 %9 4 @1:28",
    "    %11:f32 = load %10 4 @1:28",
    "    %12:ptr.global = offset %2 %9 4 @1:28",
    "    store %12 %11 4 @1:28",
    "    break ^1 @1:28",
    "  else",
    "    break ^1 @1:28",
    "  end",
    "  return @1:29",
    "end",
    "kernel \"copy<double, double>\" fused rank 0 @1:27",
    "  parameter %1:ptr.global void 1 1",
    "  parameter %2:ptr.global void 1 1",
    "  parameter %3:i32",
    "  %4:i64 = local_index 0 @1:28",
    "  %5:i32 = convert %4 @1:28",
    "  %6:u32 = convert %5 @1:28",
    "  %7:u32 = convert %3 @1:28",
    "  %8:bool = lt %6 %7 @1:28",
    "  if ^1 %8 @1:28",
    "    %9:i64 = local_index 0 @1:28",
    "    %10:ptr.global = offset %1 %9 8 @1:28",
    "    %11:f64 = load %10 8 @1:28",
    "    %12:ptr.global = offset %2 %9 8 @1:28",
    "    store %12 %11 8 @1:28",
    "    break ^1 @1:28",
    "  else",
    "    break ^1 @1:28",
    "  end",
    "  return @1:29",
    "end",
    "kernel \"copy<__half, float>\" fused rank 0 @1:27",
    "  parameter %1:ptr.global void 1 1",
    "  parameter %2:ptr.global void 1 1",
    "  parameter %3:i32",
    "  %4:i32 = constant 0 @1:27",
    "  %5:i64 = local_index 0 @1:28",
    "  %6:i32 = convert %5 @1:28",
    "  %7:u32 = convert %6 @1:28",
    "  %8:u32 = convert %3 @1:28",
    "  %9:bool = lt %7 %8 @1:28",
    "  %10:i32 = if ^1 %9 @1:28",
    "    %11:i64 = local_index 0 @1:28",
    "    %12:ptr.global = offset %1 %11 2 @1:28",
    "    %13:i16 = load %12 2 @1:28",
    "    %14:u16 = convert %13 @1:28",
    "    %15:u32 = convert %14 @1:28",
    "    %16:i32 = convert %15 @1:28",
    "    %17:i32 = constant 32767 @1:28",
    "    %18:i32 = and %16 %17 @1:28",
    "    %19:i32 = constant 13 @1:28",
    "    %20:i32 = shl %18 %19 @1:28",
    "    %21:i32 = constant 31744 @1:28",
    "    %22:u32 = convert %18 @1:28",
    "    %23:u32 = convert %21 @1:28",
    "    %24:bool = lt %22 %23 @1:28",
    "    %25:i32 = constant 939524096 @1:28",
    "    %26:i32 = constant 1879048192 @1:28",
    "    %27:i32 = select %24 %25 %26 @1:28",
    "    %28:i32 = add %20 %27 @1:28",
    "    %29:f32 = convert %18 @1:28",
    "    %30:f32 = constant 0x1p-24 @1:28",
    "    %31:f32 = mul %29 %30 @1:28",
    "    %32:i32 = bitcast %31 @1:28",
    "    %33:i32 = constant 1024 @1:28",
    "    %34:u32 = convert %18 @1:28",
    "    %35:u32 = convert %33 @1:28",
    "    %36:bool = lt %34 %35 @1:28",
    "    %37:i32 = if ^2 %36 @1:28",
    "      break ^2 %32 @1:28",
    "    else",
    "      break ^2 %28 @1:28",
    "    end",
    "    %38:i32 = constant 32768 @1:28",
    "    %39:i32 = and %16 %38 @1:28",
    "    %40:i32 = constant 16 @1:28",
    "    %41:i32 = shl %39 %40 @1:28",
    "    %42:i32 = or %37 %41 @1:28",
    "    %43:f32 = bitcast %42 @1:28",
    "    %44:ptr.global = offset %2 %11 4 @1:28",
    "    store %44 %43 4 @1:28",
    "    break ^1 %37 @1:28",
    "  else",
    "    break ^1 %4 @1:28",
    "  end",
    "  return @1:29",
    "end",
    "kernel \"copy<float, __half>\" fused rank 0 @1:27",
    "  parameter %1:ptr.global void 1 1",
    "  parameter %2:ptr.global void 1 1",
    "  parameter %3:i32",
    "  %4:i32 = constant 0 @1:27",
    "  %5:i32 = constant 0 @1:27",
    "  %6:i32 = constant 0 @1:27",
    "  %7:i32 = constant 0 @1:27",
    "  %8:i32 = constant 0 @1:27",
    "  %9:i64 = local_index 0 @1:28",
    "  %10:i32 = convert %9 @1:28",
    "  %11:u32 = convert %10 @1:28",
    "  %12:u32 = convert %3 @1:28",
    "  %13:bool = lt %11 %12 @1:28",
    "  %14:i32 %15:i32 %16:i32 %17:i32 %18:i32 = if ^1 %13 @1:28",
    "    %19:i64 = local_index 0 @1:28",
    "    %20:ptr.global = offset %1 %19 4 @1:28",
    "    %21:f32 = load %20 4 @1:28",
    "    %22:i32 = bitcast %21 @1:28",
    "    %23:i32 = constant 2147483647 @1:28",
    "    %24:i32 = and %22 %23 @1:28",
    "    %25:i32 = constant 16 @1:28",
    "    %26:u32 = convert %22 @1:28",
    "    %27:u32 = convert %25 @1:28",
    "    %28:u32 = shr %26 %27 @1:28",
    "    %29:i32 = convert %28 @1:28",
    "    %30:i32 = constant 32768 @1:28",
    "    %31:i32 = and %29 %30 @1:28",
    "    %32:i32 = constant 23 @1:28",
    "    %33:u32 = convert %24 @1:28",
    "    %34:u32 = convert %32 @1:28",
    "    %35:u32 = shr %33 %34 @1:28",
    "    %36:i32 = convert %35 @1:28",
    "    %37:i32 = constant 1 @1:28",
    "    %38:u32 = convert %36 @1:28",
    "    %39:u32 = convert %37 @1:28",
    "    %40:bool = lt %38 %39 @1:28",
    "    %41:i32 %42:i32 = if ^2 %40 @1:28",
    "      %43:i32 = constant 1 @1:28",
    "      break ^2 %4 %43 @1:28",
    "    else",
    "      %44:i32 = constant 113 @1:28",
    "      %45:u32 = convert %36 @1:28",
    "      %46:u32 = convert %44 @1:28",
    "      %47:bool = lt %45 %46 @1:28",
    "      %48:i32 = if ^3 %47 @1:28",
    "        break ^3 %36 @1:28",
    "      else",
    "        %49:i32 = constant 113 @1:28",
    "        break ^3 %49 @1:28",
    "      end",
    "      break ^2 %48 %48 @1:28",
    "    end",
    "    %50:i32 = constant 1 @1:28",
    "    %51:i32 = sub %42 %50 @1:28",
    "    %52:i32 = constant 23 @1:28",
    "    %53:i32 = shl %51 %52 @1:28",
    "    %54:i32 = sub %24 %53 @1:28",
    "    %55:i32 = constant 95 @1:28",
    "    %56:u32 = convert %42 @1:28",
    "    %57:u32 = convert %55 @1:28",
    "    %58:bool = lt %56 %57 @1:28",
    "    %59:i32 = if ^4 %58 @1:28",
    "      %60:i32 = constant 31 @1:28",
    "      break ^4 %60 @1:28",
    "    else",
    "      %61:i32 = constant 126 @1:28",
    "      %62:i32 = sub %61 %42 @1:28",
    "      break ^4 %62 @1:28",
    "    end",
    "    %63:i32 = constant 1 @1:28",
    "    %64:i32 = sub %59 %63 @1:28",
    "    %65:i32 = constant 31 @1:28",
    "    %66:i32 = and %64 %65 @1:28",
    "    %67:i32 = constant 1 @1:28",
    "    %68:i32 = shl %67 %64 @1:28",
    "    %69:i32 = constant 1 @1:28",
    "    %70:i32 = sub %68 %69 @1:28",
    "    %71:i32 = constant 31 @1:28",
    "    %72:i32 = and %59 %71 @1:28",
    "    %73:u32 = convert %54 @1:28",
    "    %74:u32 = convert %59 @1:28",
    "    %75:u32 = shr %73 %74 @1:28",
    "    %76:i32 = convert %75 @1:28",
    "    %77:i32 = constant 1 @1:28",
    "    %78:i32 = and %76 %77 @1:28",
    "    %79:i32 = add %70 %78 @1:28",
    "    %80:i32 = add %54 %79 @1:28",
    "    %81:u32 = convert %80 @1:28",
    "    %82:u32 = convert %59 @1:28",
    "    %83:u32 = shr %81 %82 @1:28",
    "    %84:i32 = convert %83 @1:28",
    "    %85:i32 = constant 2139095040 @1:28",
    "    %86:u32 = convert %85 @1:28",
    "    %87:u32 = convert %24 @1:28",
    "    %88:bool = lt %86 %87 @1:28",
    "    %89:i32 %90:i32 = if ^5 %88 @1:28",
    "      %91:i32 = constant 32767 @1:28",
    "      break ^5 %7 %91 @1:28",
    "    else",
    "      %92:i32 = constant 31744 @1:28",
    "      %93:u32 = convert %84 @1:28",
    "      %94:u32 = convert %92 @1:28",
    "      %95:bool = lt %93 %94 @1:28",
    "      %96:i32 = if ^6 %95 @1:28",
    "        break ^6 %84 @1:28",
    "      else",
    "        %97:i32 = constant 31744 @1:28",
    "        break ^6 %97 @1:28",
    "      end",
    "      %98:i32 = or %31 %96 @1:28",
    "      break ^5 %96 %98 @1:28",
    "    end",
    "    %99:i16 = convert %90 @1:28",
    "    %100:ptr.global = offset %2 %19 2 @1:28",
    "    store %100 %99 2 @1:28",
    "    break ^1 %41 %42 %59 %89 %90 @1:28",
    "  else",
    "    break ^1 %4 %5 %6 %7 %8 @1:28",
    "  end",
    "  return @1:29",
    "end",
    "kernel \"decrement\" fused rank 0 @1:42",
    "  parameter %1:ptr.global void 1 1",
    "  parameter %2:ptr.global void 1 1",
    "  parameter %3:ptr.global void 1 1",
    "  %4:f64 = load %3 8 @1:43",
    "  %5:i32 = convert %4 @1:43",
    "  %6:i32 = constant 1 @1:43",
    "  %7:i32 = add %6 %5 @1:43",
    "  %8:i32 = load %1 4 @1:43",
    "  %9:i32 = sub %8 %7 @1:43",
    "  store %1 %9 4 @1:43",
    "  %10:i64 = load %2 8 @1:44",
    "  %11:i64 = constant 1 @1:44",
    "  %12:i64 = sub %10 %11 @1:44",
    "  store %2 %12 8 @1:44",
    "  return @1:45",
    "end",
    "kernel \"step\" fused rank 0 @1:47",
    "  parameter %1:ptr.global void 1 1",
    "  parameter %2:ptr.parameter void 40 8",
    "  %3:ptr.global = variable 0 @1:47",
    "  %4:ptr.global = variable 1 @1:47",
    "  %5:i64 = local_index 0 @1:48",
    "  %6:i32 = convert %5 @1:48",
    "  %7:i64 = local_index 0 @1:48",
    "  %8:ptr.global = offset %1 %7 40 @1:49",
    "  %9:i8 = load %8 8 @1:49",
    "  %10:i8 = constant 0 @1:49",
    "  %11:i8 = constant 1 @1:49",
    "  %12:i8 = and %9 %11 @1:49",
    "  %13:bool = ne %12 %10 @1:49",
    "  %14:bool = constant 1 @1:49",
    "  %15:bool = xor %13 %14 @1:49",
    "  %16:u8 = convert %15 @1:49",
    "  %17:i8 = convert %16 @1:49",
    "  %18:ptr.global = offset %1 %7 40 @1:49",
    "  store %18 %17 8 @1:49",
    "  %19:f32 = load %3 4 @1:50",
    "  %20:f64 = convert %19 @1:50",
    "  %21:i64 = constant 8 @1:50",
    "  %22:ptr.parameter = offset %2 %21 1 @1:50",
    "  %23:f64 = load %22 8 @1:50",
    "  %24:f64 = mul %20 %23 @1:50",
    "  %25:ptr.global = offset %1 %7 40 @1:50",
    "  %26:i64 = constant 8 @1:50",
    "  %27:ptr.global = offset %25 %26 1 @1:50",
    "  %28:f64 = load %27 8 @1:50",
    "  %29:f64 = sub %28 %24 @1:50",
    "  %30:ptr.global = offset %1 %7 40 @1:50",
    "  %31:i64 = constant 8 @1:50",
    "  %32:ptr.global = offset %30 %31 1 @1:50",
    "  store %32 %29 8 @1:50",
    "  %33:i64 = constant 16 @1:51",
    "  %34:ptr.parameter = offset %2 %33 1 @1:51",
    "  %35:i8 = load %34 8 @1:51",
    "  %36:ptr.global = offset %1 %7 40 @1:51",
    "  %37:i64 = constant 16 @1:51",
    "  %38:ptr.global = offset %36 %37 1 @1:51",
    "  store %38 %35 8 @1:51",
    "  %39:ptr.global = offset %1 %7 40 @1:52",
    "  %40:i64 = constant 20 @1:52",
    "  %41:ptr.global = offset %39 %40 1 @1:52",
    "  %42:f32 = load %41 4 @1:52",
    "  %43:i64 = constant 24 @1:52",
    "  %44:ptr.parameter = offset %2 %43 1 @1:52",
    "  %45:f32 = load %44 4 @1:52",
    "  %46:f32 = mul %42 %45 @1:52",
    "  %47:ptr.global = offset %1 %7 40 @1:52",
    "  %48:i64 = constant 28 @1:52",
    "  %49:ptr.global = offset %47 %48 1 @1:52",
    "  %50:f32 = load %49 4 @1:52",
    "  %51:f32 = add %50 %46 @1:52",
    "  %52:ptr.global = offset %1 %7 40 @1:52",
    "  %53:i64 = constant 28 @1:52",
    "  %54:ptr.global = offset %52 %53 1 @1:52",
    "  store %54 %51 4 @1:52",
    "  %55:ptr.global = offset %1 %7 40 @1:53",
    "  %56:i64 = constant 34 @1:53",
    "  %57:ptr.global = offset %55 %56 1 @1:53",
    "  %58:i16 = load %57 2 @1:53",
    "  %59:i32 = convert %58 @1:53",
    "  %60:i64 = constant 38 @1:53",
    "  %61:ptr.parameter = offset %2 %60 1 @1:53",
    "  %62:i16 = load %61 2 @1:53",
    "  %63:i32 = convert %62 @1:53",
    "  %64:i32 = add %59 %63 @1:53",
    "  %65:i64 = constant 4 @1:53",
    "  %66:ptr.global = offset %4 %65 1 @1:53",
    "  %67:i16 = load %66 2 @1:53",
    "  %68:i32 = convert %67 @1:53",
    "  %69:i32 = add %64 %68 @1:53",
    "  %70:ptr.global = offset %1 %7 40 @1:53",
    "  %71:i64 = constant 36 @1:53",
    "  %72:ptr.global = offset %70 %71 1 @1:53",
    "  %73:i16 = load %72 4 @1:53",
    "  %74:i32 = convert %73 @1:53",
    "  %75:i32 = add %74 %69 @1:53",
    "  %76:i16 = convert %75 @1:53",
    "  %77:ptr.global = offset %1 %7 40 @1:53",
    "  %78:i64 = constant 36 @1:53",
    "  %79:ptr.global = offset %77 %78 1 @1:53",
    "  store %79 %76 4 @1:53",
    "  return @1:54",
    "end",
    "kernel \"tally\" fused rank 0 @1:56",
    "  %1:ptr.global = variable 2 @1:56",
    "  %2:i32 = constant 1 @1:56",
    "  %3:u32 = convert %2 @1:56",
    "  %4:u32 = atomic_add %1 %3 0 1 @1:56",
    "  %5:i32 = convert %4 @1:56",
    "  return @1:56",
    "end",
    "kernel \"reverse_groups\" fused rank 0 @1:58",
    "  parameter %1:ptr.global void 1 1",
    "  %2:ptr.shared = dynamic_shared @1:58",
    "  %3:i64 = group_index 1 @1:60",
    "  %4:i32 = convert %3 @1:60",
    "  %5:i64 = group_count 0 @1:60",
    "  %6:i32 = convert %5 @1:60",
    "  %7:i32 = mul %4 %6 @1:60",
    "  %8:i64 = group_index 0 @1:60",
    "  %9:i32 = convert %8 @1:60",
    "  %10:i32 = add %7 %9 @1:60",
    "  %11:i64 = group_size 0 @1:60",
    "  %12:i32 = convert %11 @1:60",
    "  %13:i32 = mul %10 %12 @1:60",
    "  %14:i32 = constant 100 @1:61",
    "  %15:i32 = mul %14 %4 @1:61",
    "  %16:i32 = constant 10 @1:61",
    "  %17:i32 = mul %16 %9 @1:61",
    "  %18:i32 = add %15 %17 @1:61",
    "  %19:i64 = local_index 0 @1:61",
    "  %20:i32 = convert %19 @1:61",
    "  %21:i32 = add %18 %20 @1:61",
    "  %22:i64 = local_index 0 @1:61",
    "  %23:ptr.shared = offset %2 %22 4 @1:61",
    "  store %23 %21 4 @1:61",
    "  barrier @1:62",
    "  %24:i32 = constant 1 @1:63",
    "  %25:i32 = sub %12 %24 @1:63",
    "  %26:i32 = sub %25 %20 @1:63",
    "  %27:u32 = convert %26 @1:63",
    "  %28:u64 = convert %27 @1:63",
    "  %29:i64 = convert %28 @1:63",
    "  %30:ptr.shared = offset %2 %29 4 @1:63",
    "  %31:i32 = load %30 4 @1:63",
    "  %32:i32 = add %13 %20 @1:63",
    "  %33:u32 = convert %32 @1:63",
    "  %34:u64 = convert %33 @1:63",
    "  %35:i64 = convert %34 @1:63",
    "  %36:ptr.global = offset %1 %35 4 @1:63",
    "  store %36 %31 4 @1:63",
    "  return @1:64",
    "end",
    "kernel \"function\" fused rank 0 @1:66",
    "  parameter %1:ptr.global void 1 1",
    "  parameter %2:i32",
    "  parameter %3:i64",
    "  parameter %4:i8",
    "  parameter %5:u8",
    "  %6:u8 = constant 0 @1:66",
    "  %7:u8 = constant 1 @1:66",
    "  %8:u8 = and %5 %7 @1:66",
    "  %9:bool = ne %8 %6 @1:66",
    "  %10:i64 = convert %2 @1:67",
    "  %11:i64 = constant 60 @1:67",
    "  %12:u64 = convert %3 @1:67",
    "  %13:u64 = convert %11 @1:67",
    "  %14:u64 = shr %12 %13 @1:67",
    "  %15:i64 = convert %14 @1:67",
    "  %16:i64 = add %10 %15 @1:67",
    "  %17:u8 = convert %4 @1:67",
    "  %18:u64 = convert %17 @1:67",
    "  %19:i64 = convert %18 @1:67",
    "  %20:i64 = add %16 %19 @1:67",
    "  %21:i8 = convert %20 @1:67",
    "  store %1 %21 1 @1:67",
    "  return @1:68",
    "end",
    "kernel \"list\" fused rank 0 @1:69",
    "  parameter %1:ptr.global void 1 1",
    "  %2:i32 = constant 7 @1:69",
    "  store %1 %2 4 @1:69",
    "  return @1:69",
    "end",
    "kernel \"through_a_table\" fused rank 0 @1:70",
    "  parameter %1:ptr.global void 1 1",
    "  %2:i64 = load %1 8 @1:70",
    "  %3:u64 = convert %2 @1:70",
    "  %4:ptr.global = convert %3 @1:70",
    "  %5:f32 = constant 0x1p0 @1:70",
    "  store %4 %5 4 @1:70",
    "  return @1:70",
    "end",
    "function \"all variables\" @1:70",
    "  %1:ptr.global = variable 0 @1:70",
    "  %2:ptr.global = variable 1 @1:70",
    "  %3:ptr.global = variable 2 @1:70",
    "  return @1:70",
    "end",
    "end module 2a29fa3c31f677f6"
  )
)
})

copy_bool_bool <- local({
  .module <- .kernels_module
  function(grid, in_, out, count) isokern::launch_bound(.module, "copy_bool_bool", grid, in_, out, count)
})

copy_char_char <- local({
  .module <- .kernels_module
  function(grid, in_, out, count) isokern::launch_bound(.module, "copy_char_char", grid, in_, out, count)
})

copy_unsigned_char_unsigned_char <- local({
  .module <- .kernels_module
  function(grid, in_, out, count) isokern::launch_bound(.module, "copy_unsigned_char_unsigned_char", grid, in_, out, count)
})

copy_short_short <- local({
  .module <- .kernels_module
  function(grid, in_, out, count) isokern::launch_bound(.module, "copy_short_short", grid, in_, out, count)
})

copy_int_int <- local({
  .module <- .kernels_module
  function(grid, in_, out, count) isokern::launch_bound(.module, "copy_int_int", grid, in_, out, count)
})

copy_unsigned_int_unsigned_int <- local({
  .module <- .kernels_module
  function(grid, in_, out, count) isokern::launch_bound(.module, "copy_unsigned_int_unsigned_int", grid, in_, out, count)
})

copy_long_long_long_long <- local({
  .module <- .kernels_module
  function(grid, in_, out, count) isokern::launch_bound(.module, "copy_long_long_long_long", grid, in_, out, count)
})

copy_float_float <- local({
  .module <- .kernels_module
  function(grid, in_, out, count) isokern::launch_bound(.module, "copy_float_float", grid, in_, out, count)
})

copy_double_double <- local({
  .module <- .kernels_module
  function(grid, in_, out, count) isokern::launch_bound(.module, "copy_double_double", grid, in_, out, count)
})

copy_half_float <- local({
  .module <- .kernels_module
  function(grid, in_, out, count) isokern::launch_bound(.module, "copy_half_float", grid, in_, out, count)
})

copy_float_half <- local({
  .module <- .kernels_module
  function(grid, in_, out, count) isokern::launch_bound(.module, "copy_float_half", grid, in_, out, count)
})

decrement <- local({
  .module <- .kernels_module
  function(grid, narrow, wide, unwritten) isokern::launch_bound(.module, "decrement", grid, narrow, wide, unwritten)
})

step <- local({
  .module <- .kernels_module
  function(grid, bodies, change) isokern::launch_bound(.module, "step", grid, bodies, change)
})

tally <- local({
  .module <- .kernels_module
  function(grid) isokern::launch_bound(.module, "tally", grid)
})

reverse_groups <- local({
  .module <- .kernels_module
  function(grid, out) isokern::launch_bound(.module, "reverse_groups", grid, out)
})

function_ <- local({
  .module <- .kernels_module
  function(grid, in_, grid_, repeat_, name, argument5) isokern::launch_bound(.module, "function_", grid, in_, grid_, repeat_, name, argument5)
})

list_ <- local({
  .module <- .kernels_module
  function(grid, c) isokern::launch_bound(.module, "list_", grid, c)
})

gravity <- local({
  .module <- .kernels_module
  function(value) isokern::bound_variable(.module, "gravity", value)
})

corners <- local({
  .module <- .kernels_module
  function(value) isokern::bound_variable(.module, "corners", value)
})

launches <- local({
  .module <- .kernels_module
  function(value) isokern::bound_variable(.module, "launches", value)
})
# nolint end
