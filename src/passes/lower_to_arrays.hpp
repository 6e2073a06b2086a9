// Turns variables, `print` and `trap` into ordinary operations on arrays that the runtime passes after the
// user's arguments, so that no back end knows of them.
#pragma once

#include "ir/module.hpp"

namespace isokern::passes {

// The status is u64 words: these two, then one for each trap, which holds the complement of the number of the
// first item to reach it, or 0. Items are numbered with x fastest.
inline constexpr std::uint64_t status_words_wanted = 0, status_dropped = 1, status_first_trap = 2;
// The log is records of u64 words: 1 + the index of the print, the item, then each argument's bits.
inline constexpr std::uint64_t record_header_words = 2, log_words = 1 << 19;

struct MessageSite {
  std::string text;
  std::string where;  // as Module::where gives it
  std::vector<ir::Type> types;
};

// The added parameters are the variables, then the status if there is any message, then the log if it prints.
struct LoweredKernel {
  ir::Module module;  // has one function
  std::vector<std::size_t> variables;
  std::vector<MessageSite> prints, traps;
};

LoweredKernel lower_to_arrays(const ir::Module& module, const ir::Function& kernel);

}  // namespace isokern::passes
