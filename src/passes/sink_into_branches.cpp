#include <algorithm>

#include "passes/passes.hpp"

namespace isokern::passes {
namespace {

// Walks backwards, so that each value's uses are all known, and have moved, by the time that it is reached.
class Sinker {
 public:
  explicit Sinker(const Function& kernel) : common_(kernel.types.size(), unused) {}

  void sink(Region& region, std::size_t parent, bool is_arm) {
    const std::size_t self = scopes_.size();
    scopes_.push_back({parent, self == 0 ? 0 : scopes_[parent].depth + 1, is_arm, {}});
    std::vector<std::pair<Region*, std::size_t>> children;
    std::vector<bool> moved(region.size());
    for (std::size_t i = region.size(); i-- > 0;) {
      Instruction& instruction = region[i];
      for (Region& inner : instruction.regions) {
        children.emplace_back(&inner, scopes_.size());
        sink(inner, self, instruction.op == Op::if_);
      }
      const bool movable = is_pure(instruction.op) && instruction.op != Op::constant;
      const std::size_t home = movable ? arm_for(instruction.result(), self) : self;
      for (const ValueId operand : instruction.operands) common_[operand] = meet(common_[operand], home);
      moved[i] = home != self;
      if (moved[i]) scopes_[home].arrivals.push_back(std::move(instruction));
    }
    for (const auto& [inner, scope] : children) {
      Region& arrivals = scopes_[scope].arrivals;
      inner->insert(inner->begin(), std::make_move_iterator(arrivals.rbegin()),
                    std::make_move_iterator(arrivals.rend()));
    }
    std::erase_if(region,
                  [&](const Instruction& instruction) { return moved[&instruction - region.data()]; });
  }

 private:
  static constexpr std::size_t unused = SIZE_MAX;

  struct Scope {
    std::size_t parent, depth;
    bool is_arm;
    Region arrivals;  // in reverse
  };

  std::size_t meet(std::size_t a, std::size_t b) const {
    if (a == unused) return b;
    while (a != b) {
      std::size_t& deeper = scopes_[a].depth > scopes_[b].depth ? a : b;
      deeper = scopes_[deeper].parent;
    }
    return a;
  }

  // The arm directly inside `scope` that holds every use of the value, or else `scope`.
  std::size_t arm_for(ValueId value, std::size_t scope) const {
    std::size_t inner = common_[value];
    if (inner == unused || inner == scope) return scope;
    while (scopes_[inner].parent != scope) inner = scopes_[inner].parent;
    return scopes_[inner].is_arm ? inner : scope;
  }

  std::vector<Scope> scopes_;
  std::vector<std::size_t> common_;  // for each value, the innermost scope around its uses so far
};

}  // namespace

void sink_into_branches(Function& kernel) { Sinker(kernel).sink(kernel.body, 0, false); }

}  // namespace isokern::passes
