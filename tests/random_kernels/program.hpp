// A random kernel and its launch, as a tree that is both built into IR and evaluated directly.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "isokern/c/build.h"

namespace random_kernels {

// A number, zero-extended.
using Bits = std::uint64_t;

// An operation of docs/ir.md, or one of these, for which `immediate` says which:
//   "variable", "scalar"   its value
//   "element" %index       the address of that element of an array
struct Expression {
  std::string_view op;
  ik_type type = IK_VOID;
  std::vector<Expression> operands{};
  Bits immediate = 0;
};

struct Statement {
  enum class Kind {
    assign,  // `value` to `variable`
    effect,  // of `value`
    branch,
    block,
    loop,  // while `variable` < `value`, counting at the start of each round
    loop_counting_last,
    leave,  // the construct with this label
    repeat,
    finish,
  } kind;
  Expression value{};
  std::size_t variable = 0;
  std::size_t label = 0;
  std::vector<Statement> body{}, otherwise{};
};
using Kind = Statement::Kind;

struct Array {
  enum class Role {
    input,
    output,  // each item has `length` elements of its own
    tally,   // only atomics of one kind use it
    local,
    shared,
  } role;
  ik_type type;
  std::size_t length;
  bool is_planar = false;  // an item's elements are a grid apart, and not adjacent
  bool is_alias = false;   // of the array before it
  bool is_misaligned = false;
};
using Role = Array::Role;

struct Scalar {
  ik_type type;
  Bits bits;
};

struct Program {
  // The last two launch another number of items than there are, as CUDA code does.
  enum class Form { plain, guarded, strided } form = Form::plain;
  std::uint32_t rank = 1;
  std::array<std::uint64_t, 3> grid{1, 1, 1};
  std::array<std::uint32_t, 3> group{};
  std::vector<Scalar> scalars;
  std::vector<Array> arrays;
  std::vector<ik_type> variables;  // each starts as zero
  std::vector<Statement> body;

  std::uint64_t items() const { return grid[0] * grid[1] * grid[2]; }
  std::uint64_t length_of(const Array& array) const {
    if (array.role == Role::input) return array.length * items() + input_margin;
    return array.role == Role::output ? array.length * items() : array.length;
  }

  static constexpr std::uint64_t input_margin = 8;
};

constexpr bool is_float(ik_type type) { return type == IK_F32 || type == IK_F64; }
constexpr bool is_integer(ik_type type) { return type >= IK_I8 && type <= IK_U64; }
constexpr bool is_signed(ik_type type) { return is_integer(type) && (type - IK_I8) % 2 == 0; }
constexpr std::uint32_t size_of(ik_type type) {
  return is_integer(type) ? 1U << (type - IK_I8) / 2 : type == IK_BOOL ? 1 : type == IK_F32 ? 4 : 8;
}

// `wide_items` is a length at which the device uses its widest code.
Program generate(std::uint64_t seed, std::uint64_t wide_items);

}  // namespace random_kernels
