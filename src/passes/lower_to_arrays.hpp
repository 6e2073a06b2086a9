// Turns variables, `print`, `trap` and `fault` into operations on arrays that the runtime passes after the
// user's arguments, so that no back end knows of them.
#pragma once

#include "ir/module.hpp"

namespace isokern::passes {

// The status is u64 words: these two, then those of each failure. Items are numbered with x fastest.
inline constexpr std::uint64_t status_words_wanted = 0, status_dropped = 1, status_first_failure = 2;
// The log is records of u64 words: 1 + the index of the print, the item, then each argument's bits.
inline constexpr std::uint64_t record_header_words = 2, log_words = 1 << 19;

struct MessageSite {
  std::string text;
  std::string where;  // as Module::where gives it
  std::vector<ir::Type> types;
};

// A `trap` or `fault`. Its numbers are cut into pieces, lowest first, and each word is the greatest
// (~item << piece_bits | piece) of the items that got there, or 0. So all its words are one item's.
struct FailureSite : MessageSite {
  ik_status status = IK_ERROR_KERNEL;
  std::uint64_t first_word = 0;
};

// The widest pieces that leave room for the number of any of so many items.
constexpr unsigned piece_bits_for(std::uint64_t items) {
  return items >> 32 == 0 ? 32 : items >> 48 == 0 ? 16 : 1;
}

// The added parameters are the variables, then the status if there is any message, then the log if it prints.
struct LoweredKernel {
  ir::Module module;  // has one function
  std::vector<std::size_t> variables;
  std::vector<MessageSite> prints;
  std::vector<FailureSite> failures;
  std::uint64_t status_words = status_first_failure;
  unsigned piece_bits = 0;
};

LoweredKernel lower_to_arrays(const ir::Module& module, const ir::Function& kernel,
                              unsigned piece_bits = piece_bits_for(0));

}  // namespace isokern::passes
