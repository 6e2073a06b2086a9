#include "passes/pointer_tracker.hpp"

namespace isokern::passes {

PointerTracker::Numbers PointerTracker::numbers_of(ValueId pointer) {
  const auto found = known_.find(pointer);
  Numbers numbers{};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (found == known_.end()) {
      numbers[i] = out_.constant(Type::i64, static_cast<std::uint64_t>(unknown_[i]));
    } else if (const auto& variables = found->second.variables) {
      numbers[i] = out_.read((*variables)[i], Type::i64);
    } else {
      numbers[i] = found->second.numbers[i];
    }
  }
  return numbers;
}

void PointerTracker::declare(const Values& targets) {
  for (const ValueId target : targets) {
    if (!is_pointer(out_.type(target))) continue;
    std::array<std::uint64_t, 3> variables{};
    for (std::uint64_t& variable : variables) variable = out_.declare(out_.constant(Type::i64, 0));
    known_[target] = {.variables = variables};
  }
}

void PointerTracker::pass(const Values& sources, const Values& targets) {
  // All are read first, since a loop's pointers may trade places.
  std::vector<std::pair<std::uint64_t, ValueId>> writes;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (!is_pointer(out_.type(targets[i]))) continue;
    const Numbers numbers = numbers_of(sources[i]);
    const auto& variables = known_.at(targets[i]).variables;
    for (std::size_t k = 0; variables && k < numbers.size(); ++k)
      writes.emplace_back((*variables)[k], numbers[k]);
  }
  for (const auto& [variable, value] : writes) out_.write(variable, value);
}

void PointerTracker::follow(const Instruction& instruction) {
  const Op op = instruction.op;
  const Values& operands = instruction.operands;
  if (is_construct(op)) {
    receivers_[instruction.label] = {instruction.results, instruction.parameters};
    declare(instruction.results);
    declare(instruction.parameters);
    return pass(operands, instruction.parameters);
  }
  if (is_jump(op)) {
    const Receivers& target = receivers_[instruction.label];
    return pass(operands, op == Op::break_ ? target.results : target.parameters);
  }
  if (instruction.results.size() != 1 || !is_pointer(out_.type(instruction.result()))) return;

  if (op == Op::select && (may_know(operands[1]) || may_know(operands[2]))) {
    Numbers chosen = numbers_of(operands[1]);
    const Numbers other = numbers_of(operands[2]);
    for (std::size_t i = 0; i < chosen.size(); ++i)
      chosen[i] = out_.emit(Op::select, {operands[0], chosen[i], other[i]});
    known_[instruction.result()] = {chosen};
  } else if ((op == Op::offset || op == Op::convert) && may_know(operands[0])) {
    Known moved{numbers_of(operands[0]), {}, origin_of(operands[0])};
    if (op == Op::offset) {
      const ValueId bytes =
          out_.emit(Op::mul, {operands[1], out_.constant(Type::i64, instruction.immediates[0])});
      moved.numbers[0] = out_.emit(Op::add, {moved.numbers[0], bytes});
    }
    known_[instruction.result()] = moved;
  }
}

}  // namespace isokern::passes
