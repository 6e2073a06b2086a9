// Loads, stores and copies as C++ allows them, in those that the IR has.
#pragma once

#include <optional>

#include "import/build.hpp"

namespace isokern::cudacxx {

struct Access {
  Value pointer;
  std::uint64_t alignment = 1;
  bool is_volatile = false;

  Access at(std::uint64_t bytes) const;
};

Value load(const Access& from, ik_type type);
void store(const Access& to, Value value);

struct Length {
  Value bytes;
  std::optional<std::uint64_t> known;
};

void copy_memory(const Access& to, const Access& from, const Length& length, bool may_overlap);
void fill_memory(const Access& to, Value byte, const Length& length);

// Throws unless an atomic operation can go through it.
void require_atomic_space(Value pointer);

}  // namespace isokern::cudacxx
