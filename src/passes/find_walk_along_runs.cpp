#include "passes/addresses.hpp"
#include "passes/divergence.hpp"
#include "passes/passes.hpp"

namespace isokern::passes {
namespace {

// With more arithmetic than this for each gather, vectors repay it.
constexpr unsigned most_work_for_a_gather = 6;

class WalkFinder {
 public:
  explicit WalkFinder(const Function& kernel)
      : kernel_(kernel),
        definitions_(find_definitions(kernel)),
        divergence_(kernel, [](const Instruction& source) { return source.op == Op::index; }) {}

  const Instruction* run() const {
    const Instruction* walk = nullptr;
    unsigned work = 0, gathers = 0;
    for_each_instruction(kernel_.body, [&](const Instruction& instruction) {
      const Op op = instruction.op;
      if (is_pure(op) && op != Op::offset && op != Op::convert && divergence_.varying[instruction.result()])
        work += describe(op).cost;
      if (op != Op::loop || !is_walk(instruction)) return;
      walk = &instruction;
      for_each_instruction(instruction.regions[0], [&](const Instruction& access) {
        if (is_access(access.op) && divergence_.varying[access.operands[0]]) ++gathers;
      });
    });
    return work <= most_work_for_a_gather * gathers ? walk : nullptr;
  }

 private:
  const Instruction* made_by(Op op, ValueId value) const {
    return definitions_[value] != nullptr && definitions_[value]->op == op ? definitions_[value] : nullptr;
  }

  bool counts_by_one(const Instruction& loop, std::size_t parameter) const {
    return has_instruction(loop.regions[0], [&](const Instruction& jump) {
      if (jump.op != Op::continue_ || jump.label != loop.label) return false;
      const Instruction* sum = made_by(Op::add, jump.operands[parameter]);
      const Instruction* step = sum != nullptr ? made_by(Op::constant, sum->operands[1]) : nullptr;
      return step != nullptr && step->immediates[0] == 1 && sum->operands[0] == loop.parameters[parameter];
    });
  }

  bool loads_at(const Instruction& loop, ValueId counter) const {
    return has_instruction(loop.regions[0], [&](const Instruction& load) {
      if (load.op != Op::load || kernel_.type(load.operands[0]) != Type::global_pointer) return false;
      const Instruction* element = made_by(Op::offset, split_address(definitions_, load.operands[0]).base);
      if (element == nullptr || !divergence_.varying[element->result()]) return false;
      const Instruction* widened = made_by(Op::convert, element->operands[1]);
      return (widened != nullptr ? widened->operands[0] : element->operands[1]) == counter;
    });
  }

  bool is_walk(const Instruction& loop) const {
    for (std::size_t i = 0; i < loop.parameters.size() && divergence_.exits[loop.label].masked; ++i) {
      if (counts_by_one(loop, i) && loads_at(loop, loop.parameters[i])) return true;
    }
    return false;
  }

  const Function& kernel_;
  std::vector<const Instruction*> definitions_;
  Divergence divergence_;
};

}  // namespace

const Instruction* find_walk_along_runs(const Function& kernel) {
  return GroupNeeds(kernel).groups ? nullptr : WalkFinder(kernel).run();
}

}  // namespace isokern::passes
