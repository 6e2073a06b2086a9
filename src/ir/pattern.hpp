// The patterns of `print`: C's conversions, with each argument's own type in place of a length modifier.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "ir/type.hpp"

namespace isokern::ir {

struct PrintArgument {
  Type type = Type::none;  // none for a string
  std::uint64_t bits = 0;
  std::string_view string{};
};

// Empty if the pattern takes arguments of these types. Otherwise it follows the name of a kernel.
std::string pattern_fault(std::string_view pattern, std::span<const Type> types);

// Both need a pattern without a fault. The first gives one that takes only the numbers.
std::string fill_in_strings(std::string_view pattern, std::span<const PrintArgument> arguments);
std::string fill_in(std::string_view pattern, std::span<const PrintArgument> arguments);

}  // namespace isokern::ir
