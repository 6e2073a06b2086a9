// Isokern's builder in C++, with integers as LLVM has them: the operation, not the type, has the sign.
#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "isokern/c/build.h"

namespace isokern::cudacxx {

// What cannot be imported. Whoever knows the user's line catches it and adds that.
class Refusal : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Between operations, every integer has the signed type of its width.
struct Value {
  ik_value id = 0;
  ik_type type = IK_VOID;
};
using Values = std::vector<Value>;
using Immediates = std::vector<std::uint64_t>;

enum class Sign { is_signed, is_unsigned };

// Throws a Refusal with the builder's message.
void check(ik_status status);

constexpr bool is_integer(ik_type type) { return type >= IK_I8 && type <= IK_U64; }
constexpr bool is_float(ik_type type) { return type == IK_F32 || type == IK_F64; }
constexpr bool is_pointer(ik_type type) { return type >= IK_PTR; }
unsigned size_of(ik_type type);
inline unsigned width_of(ik_type type) { return 8 * size_of(type); }
ik_type integer_type(std::uint64_t bytes);

Value operation(const char* name, ik_type result, const Values& operands, const Immediates& immediates = {},
                Sign sign = Sign::is_signed);
// For operations whose result has their operands' type.
Value apply(const char* name, const Values& operands, Sign sign = Sign::is_signed);
Value compare(const char* name, Value a, Value b, Sign sign = Sign::is_signed);
Value select(Value condition, Value if_true, Value if_false);
Value negation(Value condition);

Value constant(ik_type type, std::uint64_t bits);
Value float_constant(ik_type type, double number);
// `sign` is that of whichever side is an integer.
Value convert(Value value, ik_type type, Sign sign = Sign::is_signed);
// Between types of one size, pointers included. A pointer's bits are its address in the generic space.
Value reinterpret(Value value, ik_type type);
Value offset(Value pointer, Value index, std::uint64_t stride);
Value displaced(Value pointer, std::uint64_t bytes);

// With its groups of `unit` bits in the opposite order.
Value reversed(Value value, unsigned unit);
Value lane_index();

// Calls `body` once, to build a loop over the i64s below `count`.
void repeat(Value count, const std::function<void(Value index)>& body);

}  // namespace isokern::cudacxx
