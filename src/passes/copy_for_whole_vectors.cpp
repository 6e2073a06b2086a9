#include <algorithm>
#include <map>

#include "passes/divergence.hpp"
#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

// A larger kernel gains little from unmasked accesses, and would take long to compile once more.
constexpr std::size_t most_values = 4000;

bool only_leaves(const Region& arm) {
  return std::ranges::all_of(arm, [](const Instruction& i) { return is_pure(i.op) || is_jump(i.op); });
}

// An `if` that abandons the lanes or does nothing.
bool is_check(const Instruction& branch) {
  const auto abandons = [](const Region& arm) {
    return std::ranges::count(arm, Op::abandon, &Instruction::op) != 0;
  };
  const auto passes = [&](const Region& arm) { return only_leaves(arm) && arm.back().label == branch.label; };
  return branch.op == Op::if_ && std::ranges::any_of(branch.regions, abandons) &&
         std::ranges::any_of(branch.regions, passes);
}

// The arm that does the work, if the other only passes it by.
std::optional<std::size_t> working_arm(const Instruction& branch) {
  const auto goes_on = [&](std::size_t arm) {
    return !only_leaves(branch.regions[arm]) ? 2 : branch.regions[arm].back().label == branch.label ? 1 : 0;
  };
  if (goes_on(0) == goes_on(1) || is_check(branch)) return std::nullopt;
  return goes_on(0) > goes_on(1) ? 0 : 1;
}

class Copier {
 public:
  explicit Copier(Function& kernel)
      : kernel_(kernel), out_(kernel), facts_(kernel, gives_each_item_its_own) {}

  // Looks for guards at the start of a region that every lane enters.
  void search(Region& region) {
    const auto first =
        std::ranges::find_if_not(region, [&](const Instruction& i) { return can_restart_after(i); });
    if (is_guard(*first)) return add_copy(region);
    if (is_uniform_guard(*first)) return search(first->regions[*working_arm(*first)]);
    if (first->op == Op::block || (first->op == Op::loop && !facts_.exits[first->label].masked &&
                                   !facts_.exits[first->label].leaky && !facts_.repeats[first->label].masked))
      search(first->regions[0]);
  }

 private:
  // It has no effect, and what varies in it comes from the index alone, so that guards on it are predictable.
  bool can_restart_after(const Instruction& instruction) const {
    return is_pure(instruction.op) || is_check(instruction) ||
           (instruction.op == Op::load && !facts_.varying[instruction.operands[0]]);
  }

  bool is_guard(const Instruction& instruction) const {
    return instruction.op == Op::if_ && facts_.varying[instruction.operands[0]] && working_arm(instruction);
  }

  // As for the row in `y > 0 && x > 0`, where a compiler has made a branch of each part.
  bool is_uniform_guard(const Instruction& instruction) const {
    return instruction.op == Op::if_ && !facts_.varying[instruction.operands[0]] && working_arm(instruction);
  }

  void add_copy(Region& region) {
    Instruction attempt{.op = Op::block, .label = given_up_ = kernel_.add_label()};
    attempt.regions.push_back(copy(region));
    region.insert(region.begin(), std::move(attempt));
  }

  Region copy(const Region& region) {
    return out_.collect([&] {
      for (const Instruction& original : region) {
        Instruction made{original.op, original.unshared, original.label, original.position,
                         original.immediates};
        for (const ValueId operand : original.operands) made.operands.push_back(renamed(values_, operand));
        if (is_jump(made.op)) made.label = renamed(labels_, made.label);
        if (is_construct(made.op)) made.label = labels_[original.label] = kernel_.add_label();
        for (const ValueId parameter : original.parameters) made.parameters.push_back(fresh(parameter));
        if (is_check(original)) {
          const bool could_give_up = std::exchange(can_give_up_, false);
          for (const Region& inner : original.regions) made.regions.push_back(copy(inner));
          can_give_up_ = could_give_up;
        } else if (can_give_up_ && is_guard(original)) {
          assume_guard(original, made);
        } else {
          can_give_up_ = can_give_up_ &&
                         (can_restart_after(original) || is_jump(original.op) || is_uniform_guard(original));
          for (const Region& inner : original.regions) made.regions.push_back(copy(inner));
        }
        for (const ValueId result : original.results) made.results.push_back(fresh(result));
        out_.append(std::move(made));
      }
    });
  }

  void assume_guard(const Instruction& guard, Instruction& made) {
    const std::size_t arm = *working_arm(guard);
    const ValueId strays =
        out_.emit(Op::bit_xor, {made.operands[0], out_.constant(Type::boolean, arm == 0 ? 1 : 0)});
    out_.when(out_.emit(Op::any, {strays}), [&] { out_.jump(Op::break_, given_up_); });
    made.op = Op::block;
    made.operands.clear();
    made.regions.push_back(copy(guard.regions[arm]));
  }

  ValueId fresh(ValueId value) { return values_[value] = kernel_.add_value(kernel_.type(value)); }

  static std::uint32_t renamed(const std::map<std::uint32_t, std::uint32_t>& names, std::uint32_t name) {
    const auto found = names.find(name);
    return found != names.end() ? found->second : name;
  }

  Function& kernel_;
  Writer out_;
  const Divergence facts_;
  std::map<std::uint32_t, std::uint32_t> values_, labels_;
  Label given_up_ = 0;
  bool can_give_up_ = true;
};

}  // namespace

void copy_for_whole_vectors(Function& kernel) {
  if (!has_operation(kernel.body, Op::local) && kernel.types.size() <= most_values)
    Copier(kernel).search(kernel.body);
}

}  // namespace isokern::passes
