// The table of operations. It drives the printer, parser, verifier, folder and interpreter, and the tests of
// each operation. docs/ir.md says what each one means.
#pragma once

#include <optional>

#include "ir/type.hpp"

namespace isokern::ir {

// Each row: identifier, name in the text, form, types of T, immediates, kind, rough cost in vector slots.
// clang-format off

// semantics.hpp computes these.
#define ISOKERN_ARITHMETIC_OPERATIONS(X)                                      \
  X(add,         "add",         binary,  numbers,  0, commutes,  1)           \
  X(sub,         "sub",         binary,  numbers,  0, plain,     1)           \
  X(mul,         "mul",         binary,  numbers,  0, commutes,  1)           \
  X(div,         "div",         binary,  numbers,  0, plain,     16)          \
  X(rem,         "rem",         binary,  integers, 0, plain,     16)          \
  X(mul_high,    "mul_high",    binary,  integers, 0, commutes,  4)           \
  X(min,         "min",         binary,  numbers,  0, commutes,  2)           \
  X(max,         "max",         binary,  numbers,  0, commutes,  2)           \
  X(neg,         "neg",         unary,   numbers,  0, plain,     1)           \
  X(abs,         "abs",         unary,   numbers,  0, plain,     1)           \
  X(bit_and,     "and",         binary,  bits,     0, commutes,  1)           \
  X(bit_or,      "or",          binary,  bits,     0, commutes,  1)           \
  X(bit_xor,     "xor",         binary,  bits,     0, commutes,  1)           \
  X(shl,         "shl",         binary,  integers, 0, plain,     1)           \
  X(shr,         "shr",         binary,  integers, 0, plain,     1)           \
  X(popcount,    "popcount",    unary,   integers, 0, plain,     2)           \
  X(countl_zero, "countl_zero", unary,   integers, 0, plain,     2)           \
  X(fma,         "fma",         ternary, floats,   0, plain,     1)           \
  X(sqrt,        "sqrt",        unary,   floats,   0, plain,     16)          \
  X(floor,       "floor",       unary,   floats,   0, plain,     2)           \
  X(ceil,        "ceil",        unary,   floats,   0, plain,     2)           \
  X(trunc,       "trunc",       unary,   floats,   0, plain,     2)           \
  X(rint,        "rint",        unary,   floats,   0, plain,     2)           \
  X(copysign,    "copysign",    binary,  floats,   0, plain,     3)           \
  X(eq,          "eq",          compare, all,      0, commutes,  1)           \
  X(ne,          "ne",          compare, all,      0, commutes,  1)           \
  X(lt,          "lt",          compare, ordered,  0, plain,     1)           \
  X(le,          "le",          compare, ordered,  0, plain,     1)

// src/math defines these.
#define ISOKERN_LIBRARY_OPERATIONS(X)                                         \
  X(exp,             "exp",             unary,  floats, 0, library, 20)       \
  X(exp2,            "exp2",            unary,  floats, 0, library, 15)       \
  X(exp10,           "exp10",           unary,  floats, 0, library, 30)       \
  X(expm1,           "expm1",           unary,  floats, 0, library, 35)       \
  X(log,             "log",             unary,  floats, 0, library, 25)       \
  X(log2,            "log2",            unary,  floats, 0, library, 35)       \
  X(log10,           "log10",           unary,  floats, 0, library, 35)       \
  X(log1p,           "log1p",           unary,  floats, 0, library, 45)       \
  X(pow,             "pow",             binary, floats, 0, library, 80)       \
  X(cbrt,            "cbrt",            unary,  floats, 0, library, 35)       \
  X(hypot,           "hypot",           binary, floats, 0, library, 30)       \
  X(sin,             "sin",             unary,  floats, 0, library, 40)       \
  X(cos,             "cos",             unary,  floats, 0, library, 40)       \
  X(tan,             "tan",             unary,  floats, 0, library, 70)       \
  X(asin,            "asin",            unary,  floats, 0, library, 65)       \
  X(acos,            "acos",            unary,  floats, 0, library, 65)       \
  X(atan,            "atan",            unary,  floats, 0, library, 60)       \
  X(atan2,           "atan2",           binary, floats, 0, library, 70)       \
  X(sinh,            "sinh",            unary,  floats, 0, library, 35)       \
  X(cosh,            "cosh",            unary,  floats, 0, library, 35)       \
  X(tanh,            "tanh",            unary,  floats, 0, library, 65)       \
  X(asinh,           "asinh",           unary,  floats, 0, library, 110)      \
  X(acosh,           "acosh",           unary,  floats, 0, library, 110)      \
  X(atanh,           "atanh",           unary,  floats, 0, library, 70)       \
  X(round,           "round",           unary,  floats, 0, library, 5)        \
  X(logb,            "logb",            unary,  floats, 0, library, 8)        \
  X(ldexp,           "ldexp",           binary, floats, 0, library, 20)       \
  X(fdim,            "fdim",            binary, floats, 0, library, 3)        \
  X(nextafter,       "nextafter",       binary, floats, 0, library, 14)       \
  X(fmod,            "fmod",            binary, floats, 0, library, 45)       \
  X(remainder,       "remainder",       binary, floats, 0, library, 55)       \
  X(erf,             "erf",             unary,  floats, 0, library, 50)       \
  X(erfc,            "erfc",            unary,  floats, 0, library, 110)      \
  X(erfinv,          "erfinv",          unary,  floats, 0, library, 70)       \
  X(erfcinv,         "erfcinv",         unary,  floats, 0, library, 70)       \
  X(lgamma,          "lgamma",          unary,  floats, 0, library, 160)      \
  X(tgamma,          "tgamma",          unary,  floats, 0, library, 190)      \
  X(digamma,         "digamma",         unary,  floats, 0, library, 130)      \
  X(normal_pdf,      "normal_pdf",      unary,  floats, 0, library, 40)       \
  X(normal_log_pdf,  "normal_log_pdf",  unary,  floats, 0, library, 15)       \
  X(normal_cdf,      "normal_cdf",      unary,  floats, 0, library, 110)      \
  X(normal_log_cdf,  "normal_log_cdf",  unary,  floats, 0, library, 170)      \
  X(normal_quantile, "normal_quantile", unary,  floats, 0, library, 75)

#define ISOKERN_OTHER_OPERATIONS(X)                                           \
  X(constant,    "constant",    source,  all,      1, plain,     0)           \
  X(index,       "index",       source,  integers, 1, plain,     0)           \
  X(grid_size,   "grid_size",   source,  integers, 1, plain,     0)           \
  X(local_index, "local_index", source,  integers, 1, plain,     0)           \
  X(group_index, "group_index", source,  integers, 1, plain,     0)           \
  X(group_size,  "group_size",  source,  integers, 1, plain,     0)           \
  X(group_count, "group_count", source,  integers, 1, plain,     0)           \
  X(select,      "select",      special, all,      0, plain,     1)           \
  X(convert,     "convert",     special, all,      0, plain,     2)           \
  X(bitcast,     "bitcast",     special, numbers,  0, plain,     0)           \
  X(data,        "data",        source,  all,      1, plain,     0)           \
  X(local,       "local",       source,  all,      2, unique,    0)           \
  X(offset,      "offset",      special, all,      1, plain,     1)           \
  X(load,        "load",        special, all,      1, reads,     2)           \
  X(store,       "store",       special, all,      1, writes,    2)           \
  X(variable,    "variable",    source,  all,      1, plain,     0)           \
  X(print,       "print",       special, all,      1, writes,    64)          \
  X(trap,        "trap",        special, all,      1, writes,    64)          \
  X(fault,       "fault",       special, all,      2, writes,    64)          \
  X(abandon,     "abandon",     special, all,      0, writes,    0)           \
  X(call,        "call",        control, all,      1, writes,    0)           \
  X(if_,         "if",          control, all,      0, construct, 2)           \
  X(loop,        "loop",        control, all,      0, construct, 2)           \
  X(block,       "block",       control, all,      0, construct, 0)           \
  X(break_,      "break",       control, all,      0, jump,      0)           \
  X(continue_,   "continue",    control, all,      0, jump,      0)

// Work items cooperate through these. The atomic ones and `fence` take an order and a scope.
#define ISOKERN_GROUP_OPERATIONS(X)                                           \
  X(shared,          "shared",          source,  all,      2, unique, 0)      \
  X(dynamic_shared,  "dynamic_shared",  source,  all,      0, plain,  0)      \
  X(dynamic_size,    "dynamic_size",    source,  integers, 0, plain,  0)      \
  X(barrier,         "barrier",         special, all,      0, writes, 4)      \
  X(barrier_count,   "barrier_count",   special, all,      0, writes, 4)      \
  X(warp_sync,       "warp_sync",       special, all,      0, writes, 1)      \
  X(shuffle,         "shuffle",         special, numbers,  1, reads,  2)      \
  X(ballot,          "ballot",          special, all,      0, reads,  2)      \
  X(match,           "match",           special, integers, 0, reads,  32)     \
  X(fence,           "fence",           special, all,      2, writes, 8)      \
  X(atomic_load,     "atomic_load",     special, numbers,  2, writes, 8)      \
  X(atomic_store,    "atomic_store",    special, numbers,  2, writes, 8)      \
  X(atomic_exchange, "atomic_exchange", special, numbers,  2, writes, 64)     \
  X(atomic_cas,      "atomic_cas",      special, numbers,  2, writes, 64)     \
  X(atomic_add,      "atomic_add",      special, numbers,  2, writes, 64)     \
  X(atomic_min,      "atomic_min",      special, numbers,  2, writes, 64)     \
  X(atomic_max,      "atomic_max",      special, numbers,  2, writes, 64)     \
  X(atomic_and,      "atomic_and",      special, integers, 2, writes, 64)     \
  X(atomic_or,       "atomic_or",       special, integers, 2, writes, 64)     \
  X(atomic_xor,      "atomic_xor",      special, integers, 2, writes, 64)

// These are made and removed by the builder and the passes, and are never stored.
#define ISOKERN_INTERNAL_OPERATIONS(X)                                        \
  X(declare,      "declare",      control, all,      1, writes, 0)            \
  X(read,         "read",         control, all,      1, reads,  0)            \
  X(write,        "write",        control, all,      1, writes, 0)            \
  X(multiple_of,  "multiple_of",  unary,   all,      1, plain,  0)            \
  X(lane,         "lane",         source,  integers, 0, plain,  0)            \
  X(any,          "any",          unary,   bits,     0, plain,  1)            \
  X(count_lanes,  "count_lanes",  special, all,      0, reads,  2)            \
  X(warp_bits,    "warp_bits",    special, all,      0, plain,  2)            \
  X(permute,      "permute",      special, numbers,  0, plain,  2)            \
  X(first_lane,   "first_lane",   unary,   all,      0, plain,  1)            \
  X(masked_load,  "masked_load",  special, all,      1, reads,  2)            \
  X(masked_store, "masked_store", special, all,      1, writes, 2)            \
  X(vector_load,  "vector_load",  special, all,      1, reads,  2)            \
  X(vector_store, "vector_store", special, all,      1, writes, 2)            \
  X(packed_load,  "packed_load",  control, all,      1, reads,  2)            \
  X(packed_store, "packed_store", control, all,      1, writes, 2)            \
  X(pick_bytes,   "pick_bytes",   binary,  integers, 1, plain,  1)            \
  X(dot_bytes,    "dot_bytes",    ternary, integers, 1, plain,  1)            \
  X(approx_div,   "approx_div",   binary,  floats,   0, plain,  2)            \
  X(approx_sqrt,  "approx_sqrt",  unary,   floats,   0, plain,  2)            \
  X(approx_exp2,  "approx_exp2",  unary,   floats,   0, plain,  2)            \
  X(approx_log2,  "approx_log2",  unary,   floats,   0, plain,  2)
// clang-format on

#define ISOKERN_OPERATIONS(X)      \
  ISOKERN_ARITHMETIC_OPERATIONS(X) \
  ISOKERN_LIBRARY_OPERATIONS(X)    \
  ISOKERN_OTHER_OPERATIONS(X) ISOKERN_GROUP_OPERATIONS(X) ISOKERN_INTERNAL_OPERATIONS(X)

enum class Op : std::uint8_t {
#define ISOKERN_ROW(identifier, ...) identifier,
  ISOKERN_OPERATIONS(ISOKERN_ROW)
#undef ISOKERN_ROW
};

enum class Form : std::uint8_t {
  source,   // -> T
  unary,    // T -> T
  binary,   // T, T -> T
  ternary,  // T, T, T -> T
  compare,  // T, T -> bool
  special,  // the verifier has a rule for it
  control,  // its types depend on a label, function or variable, or it has several results
};

enum class Types : std::uint8_t { integers, floats, numbers, bits, ordered, all };

enum class Kind : std::uint8_t {
  plain,     // has no effect and cannot fault
  commutes,  // plain, and its operands may be swapped
  library,   // plain, and defined in src/math
  unique,    // plain, but no two are the same value
  reads,
  writes,
  construct,
  jump,
};

struct Operation {
  Op op;
  std::string_view name;
  Form form;
  Types types;
  unsigned immediates;
  Kind kind;
  unsigned cost;
};

inline constexpr std::array operations{
#define ISOKERN_ROW(identifier, name, form, types, immediates, kind, cost) \
  Operation{Op::identifier, name, Form::form, Types::types, immediates, Kind::kind, cost},
    ISOKERN_OPERATIONS(ISOKERN_ROW)
#undef ISOKERN_ROW
};

constexpr const Operation& describe(Op op) { return operations[static_cast<std::size_t>(op)]; }
constexpr std::string_view name_of(Op op) { return describe(op).name; }
constexpr Kind kind_of(Op op) { return describe(op).kind; }

constexpr bool is_arithmetic(Op op) { return op <= Op::le; }
constexpr bool is_internal(Op op) { return op >= Op::declare; }
constexpr bool is_pure(Op op) { return kind_of(op) <= Kind::library; }
constexpr bool is_construct(Op op) { return kind_of(op) == Kind::construct; }
constexpr bool is_jump(Op op) { return kind_of(op) == Kind::jump; }

// The address is the first operand of each of these.
constexpr bool is_load(Op op) {
  return op == Op::load || op == Op::masked_load || op == Op::vector_load || op == Op::packed_load;
}
constexpr bool is_store(Op op) {
  return op == Op::store || op == Op::masked_store || op == Op::vector_store || op == Op::packed_store;
}
constexpr bool is_access(Op op) { return is_load(op) || is_store(op); }

// So it is of these.
constexpr bool is_atomic(Op op) { return op >= Op::atomic_load && op <= Op::atomic_xor; }

// Each ends its item and fails the launch.
constexpr bool is_failure(Op op) { return op == Op::trap || op == Op::fault; }
// The first immediate of each is a message.
constexpr bool has_message(Op op) { return op == Op::print || is_failure(op); }

constexpr bool is_barrier(Op op) { return op == Op::barrier || op == Op::barrier_count; }
// The first operand of each is the mask of the lanes that take part.
constexpr bool is_warp_operation(Op op) { return op >= Op::warp_sync && op <= Op::match; }
// Whether it has a meaning only in a launch that names its groups.
constexpr bool needs_groups(Op op) {
  return (op >= Op::local_index && op <= Op::group_count) || (op >= Op::shared && op <= Op::match);
}

inline constexpr unsigned warp_size = 32;

// The immediates of `shuffle` and the atomic operations. Their numbers are those of build.h.
enum class ShuffleMode : std::uint8_t { from_lane, up, down, butterfly };
enum class Order : std::uint8_t { relaxed, acquire, release, acquire_release, sequential };
enum class Scope : std::uint8_t { group, device, system };

constexpr unsigned arity(Form form) {
  return form == Form::source ? 0 : form == Form::unary ? 1 : form == Form::ternary ? 3 : 2;
}

constexpr bool contains(Types types, Type type) {
  switch (types) {
    case Types::integers: return is_integer(type);
    case Types::floats: return is_float(type);
    case Types::numbers: return is_number(type);
    case Types::bits: return is_integer(type) || type == Type::boolean;
    case Types::ordered: return is_number(type) || is_pointer(type);
    default: return type != Type::none;
  }
}

constexpr std::optional<Op> find_operation(std::string_view name) {
  for (const Operation& operation : operations) {
    if (operation.name == name) return operation.op;
  }
  return std::nullopt;
}

}  // namespace isokern::ir
