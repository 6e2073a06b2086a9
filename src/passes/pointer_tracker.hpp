// Carries a few numbers along with each pointer, through offsets, selects, branches and loops, while a
// function is rewritten. The first grows with the pointer's offset in bytes.
#pragma once

#include <unordered_map>

#include "passes/writer.hpp"

namespace isokern::passes {

class PointerTracker {
 public:
  using Numbers = std::array<ValueId, 3>;  // each an i64

  // `unknown` is for a pointer that comes from memory or from an integer.
  PointerTracker(Writer& out, std::array<std::int64_t, 3> unknown) : out_(out), unknown_(unknown) {}

  void start(ValueId pointer, Numbers numbers) { known_[pointer] = {numbers, {}, pointer}; }
  // Call it for each instruction, before that is appended. The writer's variables must then be promoted.
  void follow(const Instruction& instruction);

  bool may_know(ValueId pointer) const { return known_.contains(pointer); }
  Numbers numbers_of(ValueId pointer);
  // The one that was given to `start`, or 0 if that depends on the path.
  ValueId origin_of(ValueId pointer) const { return known_.at(pointer).origin; }

 private:
  struct Known {
    Numbers numbers{};
    // For what a construct takes or gives. They hold still wherever that value is visible.
    std::optional<std::array<std::uint64_t, 3>> variables{};
    ValueId origin = 0;
  };

  void declare(const Values& targets);
  void pass(const Values& sources, const Values& targets);

  Writer& out_;
  std::array<std::int64_t, 3> unknown_;
  std::unordered_map<ValueId, Known> known_;
  struct Receivers {
    Values results, parameters;
  };
  std::unordered_map<Label, Receivers> receivers_;
};

}  // namespace isokern::passes
