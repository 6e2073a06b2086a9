// Where pointers come from, and what is done with the memory behind them.
#pragma once

#include "ir/module.hpp"

namespace isokern::ir {

struct MemoryUse {
  bool read = false;
  bool written = false;
  bool escapes = false;  // a pointer to it is used as something other than an address
};

struct Pointers {
  explicit Pointers(const Function& function);

  const MemoryUse& use_of(ValueId pointer) const { return uses[roots[pointer]]; }

  // The value that each one is an offset from, or else itself.
  Values roots;
  // Indexed by root. Memory that escapes counts as read and written.
  std::vector<MemoryUse> uses;
};

}  // namespace isokern::ir
