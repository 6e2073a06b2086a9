// What each operation on numbers gives, from the manual and with none of the library's compiler.
#pragma once

#include <functional>

#include "random_kernels/program.hpp"

namespace random_kernels {

using Function = std::function<Bits(Bits a, Bits b, Bits c)>;

Function function_of(std::string_view op, ik_type operand, ik_type result);

bool is_nan(ik_type type, Bits bits);

// An edge case, a small number or any bits at all, as `noise` decides.
Bits sample_value(ik_type type, std::uint64_t noise);

// What an input array holds. Its key is its place among the program's arrays.
Bits input_value(ik_type type, std::size_t key, std::uint64_t index);

}  // namespace random_kernels
