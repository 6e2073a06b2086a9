#include <utility>

#include "ir/liveness.hpp"
#include "passes/passes.hpp"

namespace isokern::passes {
namespace {

class Sweeper {
 public:
  explicit Sweeper(Function& kernel) : kernel_(kernel), live_(kernel), constructs_(kernel.label_count) {}

  void run() {
    sweep(kernel_.body);
    renumber();
  }

 private:
  bool is_dead(const Instruction& instruction) const {
    if (is_construct(instruction.op)) return !live_.labels[instruction.label];
    if (is_store(instruction.op)) {
      const ValueId local = live_.local_of[instruction.operands[0]];
      return local != 0 && !live_.values[local];
    }
    if (is_jump(instruction.op) || kind_of(instruction.op) == Kind::writes) return false;
    for (const ValueId result : instruction.results) {
      if (live_.values[result]) return false;
    }
    return true;
  }

  // Keeps each of `values` whose counterpart in `receivers` is live.
  void keep_received(Values& values, const Values& receivers) const {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < receivers.size(); ++i) {
      if (live_.values[receivers[i]]) values[kept++] = values[i];
    }
    values.resize(kept);
  }

  void sweep(Region& region) {
    std::erase_if(region, [&](const Instruction& instruction) { return is_dead(instruction); });
    for (Instruction& instruction : region) {
      if (is_jump(instruction.op) && instruction.label != function_label) {
        const Instruction& target = *constructs_[instruction.label];
        keep_received(instruction.operands,
                      instruction.op == Op::break_ ? target.results : target.parameters);
      } else if (is_construct(instruction.op)) {
        constructs_[instruction.label] = &instruction;
        for (Region& inner : instruction.regions) sweep(inner);
        if (instruction.op == Op::loop) keep_received(instruction.operands, instruction.parameters);
        keep_received(instruction.parameters, instruction.parameters);
        keep_received(instruction.results, instruction.results);
      }
    }
  }

  // Later passes size their tables by the number of values.
  void renumber() {
    const std::vector<Type> old_types = std::exchange(kernel_.types, {Type::none});
    Values renamed(old_types.size());
    const auto define = [&](ValueId& value) {
      renamed[value] = kernel_.add_value(old_types[value]);
      value = renamed[value];
    };
    for (Parameter& parameter : kernel_.parameters) define(parameter.value);
    for_each_instruction(kernel_.body, [&](Instruction& instruction) {
      for (ValueId& operand : instruction.operands) operand = renamed[operand];
      for (ValueId& parameter : instruction.parameters) define(parameter);
      for (ValueId& result : instruction.results) define(result);
    });
  }

  Function& kernel_;
  Liveness live_;
  std::vector<const Instruction*> constructs_;
};

}  // namespace

void remove_dead_code(Function& kernel) { Sweeper(kernel).run(); }

}  // namespace isokern::passes
