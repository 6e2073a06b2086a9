#include "proof/prover.hpp"

#include <algorithm>
#include <utility>

namespace isokern::proof {
namespace {

using namespace ir;

// A few milliseconds.
constexpr std::int64_t most_steps = 200'000;
constexpr unsigned most_widenings = 8;

}  // namespace

Prover::Prover(Function kernel)
    : slice_(std::move(kernel)), known_(slice_), targets_(slice_.code.label_count) {
  // The truth of a parameter or a load implies nothing.
  for (ValueId value = 0; value < slice_.is_flag.size(); ++value) {
    for (const bool truth : {false, true}) known_.implied_by(value, truth).is_reached = true;
  }
}

void Prover::find_reachable(std::span<const std::uint64_t> inputs, std::vector<bool>& reached) {
  inputs_ = inputs;
  reached_ = &reached;
  depth_ = guessing_depth_ = 0;
  known_.undo(0);
  known_.allow_steps(most_steps);
  run(slice_.code.body);
  if (!known_.is_exhausted()) return;
  for_each_instruction(slice_.code.body, [&](const Instruction& instruction) {
    if (is_failure(instruction.op)) reached[instruction.immediates[0]] = true;
  });
}

void Prover::run(const Region& region) {
  for (const Instruction& instruction : region) {
    if (!known_.take_step()) return;
    if (is_jump(instruction.op)) return arrive(instruction);
    if (is_failure(instruction.op)) {
      if (guessing_depth_ == 0) (*reached_)[instruction.immediates[0]] = true;
      return;
    }
    if (is_construct(instruction.op)) {
      if (!run_construct(instruction)) return;
    } else if (instruction.operands.empty()) {
      known_.define(instruction.result(), source_range(instruction));
    } else {
      known_.define_by_operands(instruction.result());
    }
  }
}

Range Prover::source_range(const Instruction& source) const {
  const Type type = slice_.code.type(source.result());
  if (source.op == Op::constant) return Range::only(type, source.immediates[0]);
  std::uint64_t number = inputs_[source.immediates[0]];
  if (source.op == Op::group_index || source.op == Op::group_count) number /= inputs_[source.immediates[1]];
  const bool is_index =
      source.op == Op::index || source.op == Op::local_index || source.op == Op::group_index;
  return is_index ? Range::arc(type, 0, number - 1) : Range::only(type, number);
}

// False if its end is not reached.
bool Prover::run_construct(const Instruction& construct) {
  if (construct.op == Op::if_) known_.range_of(construct.operands[0]);  // once for both arms
  Target& target = targets_[construct.label];
  target.construct = &construct;
  target.depth = ++depth_;
  target.mark = known_.mark();
  target.common.is_reached = false;
  for (const ValueId result : construct.results) {
    for (const bool truth : {false, true}) known_.implied_by(result, truth).is_reached = false;
  }

  if (construct.op == Op::loop) {
    run_loop(construct, target);
  } else {
    for (std::size_t arm = 0; arm < construct.regions.size(); ++arm) {
      if (construct.op == Op::block || known_.assume(construct.operands[0], arm == 0))
        run(construct.regions[arm]);
      known_.undo(target.mark);
    }
  }
  --depth_;

  if (!slice_.may_vanish[construct.label] && !known_.adopt(target.common)) return false;
  for (std::size_t i = 0; i < construct.results.size() && target.common.is_reached; ++i)
    known_.define(construct.results[i], target.results[i]);
  return true;
}

// Widens the parameters' ranges until a round stays within them. What that round passes on is then true of
// every round as well, and is usually much tighter.
void Prover::run_loop(const Instruction& loop, Target& target) {
  target.next_round.clear();
  for (const ValueId initial : loop.operands) target.next_round.push_back(known_.range_of(initial));
  target.this_round = target.next_round;

  const unsigned outer = std::exchange(guessing_depth_, depth_);
  bool has_grown = !loop.parameters.empty();
  for (unsigned widenings = 0; std::exchange(has_grown, false) && !known_.is_exhausted(); ++widenings) {
    run_round(loop, target);
    for (std::size_t i = 0; i < loop.parameters.size(); ++i) {
      Range& guess = target.this_round[i];
      if (guess.contains(target.next_round[i])) continue;
      const Type type = slice_.code.type(loop.parameters[i]);
      guess = widenings < most_widenings ? widen(type, guess, target.next_round[i]) : Range::whole(type);
      has_grown = true;
    }
  }
  guessing_depth_ = outer;
  target.this_round = target.next_round;
  run_round(loop, target);
}

void Prover::run_round(const Instruction& loop, Target& target) {
  for (std::size_t i = 0; i < loop.parameters.size(); ++i) {
    target.next_round[i] = known_.range_of(loop.operands[i]);
    known_.define(loop.parameters[i], target.this_round[i]);
  }
  run(loop.regions[0]);
  known_.undo(target.mark);
}

void Prover::arrive(const Instruction& jump) {
  Target& target = targets_[jump.label];
  if (jump.op == Op::continue_) {
    for (std::size_t i = 0; i < jump.operands.size() && target.depth >= guessing_depth_; ++i)
      target.next_round[i] = join(target.next_round[i], known_.range_of(jump.operands[i]));
    return;
  }
  if (target.depth <= guessing_depth_) return;  // as a return always is

  target.results.resize(jump.operands.size());
  for (std::size_t i = 0; i < jump.operands.size(); ++i) {
    const Range given = known_.range_of(jump.operands[i]);
    target.results[i] = target.common.is_reached ? join(target.results[i], given) : given;
    const ValueId result = target.construct->results[i];
    if (!slice_.is_flag[result]) continue;
    for (const bool truth : {false, true}) {
      const std::size_t mark = known_.mark();
      if (known_.assume(jump.operands[i], truth))
        known_.add_path(known_.implied_by(result, truth), target.mark);
      known_.undo(mark);
    }
  }
  known_.add_path(target.common, target.mark);
}

}  // namespace isokern::proof
