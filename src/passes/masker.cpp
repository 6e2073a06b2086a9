// A jump to a masked target does not jump there. It adds the active lanes to those waiting at the target,
// saves their values, and goes to the nearest place where other lanes are waiting: the "resume" label.
#include "passes/masker.hpp"

namespace isokern::passes {

Masker::Masker(Function& kernel, Divergence facts)
    : kernel_(kernel),
      out_(kernel),
      facts_(std::move(facts)),
      exits_(kernel.label_count),
      repeats_(kernel.label_count) {}

void Masker::run() {
  kernel_.body = out_.collect([&] {
    active_ = out_.declare(initial_mask());
    lower(kernel_.body);
  });
  out_.promote_variables();
}

void Masker::lower(Region& region) {
  out_.take_each(region, [&](Instruction& instruction) {
    if (take(instruction)) return;
    if (instruction.op == Op::loop) return lower_loop(instruction);
    if (is_construct(instruction.op)) return lower_forward(instruction);
    if (facts_.target_of(instruction).masked) return lower_masked_jump(instruction);
    out_.append(std::move(instruction));
  });
}

template <class Fill>
Region Masker::resuming_at(Label label, Fill&& fill) {
  const Label outer = std::exchange(resume_, label);
  Region region = out_.collect(fill);
  resume_ = outer;
  return region;
}

void Masker::begin_waiting(Waiting& waiting, const Values& received) {
  waiting.lanes = out_.declare(out_.constant(Type::boolean, 0));
  for (const ValueId value : received)
    waiting.values.push_back(out_.declare(out_.constant(out_.type(value), 0)));
  waiting.loop_depth = loop_depth_;
}

void Masker::lower_masked_jump(const Instruction& jump) {
  if (jump.label != function_label) {
    Waiting& waiting = (jump.op == Op::break_ ? exits_ : repeats_)[jump.label];
    // The first to arrive has no other lanes' values to preserve.
    const bool is_first = !std::exchange(waiting.has_arrivals, true) && waiting.loop_depth == loop_depth_;
    const ValueId lanes = active();
    out_.write(waiting.lanes, out_.emit(Op::bit_or, {out_.read(waiting.lanes, Type::boolean), lanes}));
    for (std::size_t i = 0; i < jump.operands.size(); ++i) {
      const ValueId value = jump.operands[i];
      out_.write(waiting.values[i],
                 is_first
                     ? value
                     : out_.emit(Op::select, {lanes, value, out_.read(waiting.values[i], out_.type(value))}));
    }
  }
  out_.jump(Op::break_, resume_);
}

// Goes on with the lanes that reached a target, and gives their values. `entered` set out for it.
Values Masker::end_waiting(const JumpTarget& target, const Waiting& waiting, const Values& received,
                           ValueId entered) {
  out_.write(active_, target.leaky ? out_.read(waiting.lanes, Type::boolean) : entered);
  if (target.leaky && !can_go_on_without_lanes()) {
    const Label label = kernel_.add_label();
    const ValueId some = any(active());
    out_.append(
        {.op = Op::if_, .label = label, .operands = {some}, .regions = {leaving(label), leaving(resume_)}});
  }
  Values values;
  for (std::size_t i = 0; i < received.size(); ++i)
    values.push_back(out_.read(waiting.values[i], out_.type(received[i])));
  return values;
}

Region Masker::leaving(Label label) {
  return out_.collect([&] { out_.jump(Op::break_, label); });
}

// Runs `lower_construct`, which appends the construct, with all that its exit needs around it.
template <class Lower>
void Masker::with_exit(Instruction& construct, Lower&& lower_construct) {
  const Label label = construct.label;
  const JumpTarget& exit = facts_.exits[label];
  const ValueId entered = active();
  if (!exit.masked) {
    lower_construct(resume_);
    if (!exit.leaky) out_.write(active_, entered);
    return;
  }
  const Values results = std::exchange(construct.results, {});
  begin_waiting(exits_[label], results);
  lower_construct(label);
  const Values values = end_waiting(exit, exits_[label], results, entered);
  for (std::size_t i = 0; i < results.size(); ++i) out_.replace(results[i], values[i]);
}

void Masker::lower_forward(Instruction& construct) {
  with_exit(construct, [&](Label resume) {
    if (construct.op == Op::if_ && varies(construct.operands[0])) return lower_both_arms(construct);
    for (Region& region : construct.regions) region = resuming_at(resume, [&] { lower(region); });
    out_.append(std::move(construct));
  });
}

void Masker::lower_both_arms(Instruction& branch) {
  const ValueId entered = active(), condition = branch.operands[0];
  const std::array masks{
      out_.emit(Op::bit_and, {entered, condition}),
      out_.emit(Op::bit_and,
                {entered, out_.emit(Op::bit_xor, {condition, out_.constant(Type::boolean, 1)})})};
  // The arm that always runs goes first, so that only the other one pays for merging.
  const std::size_t first = is_cheap(branch.regions[1]) ? 1 : 0;
  for (const std::size_t arm : {first, 1 - first}) {
    const bool cheap = is_cheap(branch.regions[arm]);
    const Label label = kernel_.add_label();
    Instruction lowered{.op = cheap ? Op::block : Op::if_, .label = label};
    lowered.regions.push_back(resuming_at(label, [&] {
      out_.write(active_, masks[arm]);
      lower(branch.regions[arm]);
    }));
    if (!cheap) {
      lowered.operands = {any(masks[arm])};
      lowered.regions.push_back(leaving(label));
    }
    out_.append(std::move(lowered));
  }
}

void Masker::lower_loop(Instruction& loop) {
  with_exit(loop, [&](Label resume) {
    const ValueId entered = active();
    const JumpTarget& repeat = facts_.repeats[loop.label];
    ++loop_depth_;
    loop.regions[0] = resuming_at(resume, [&] {
      if (!repeat.leaky) out_.write(active_, entered);
      if (!repeat.masked) return lower(loop.regions[0]);
      begin_waiting(repeats_[loop.label], loop.parameters);
      Instruction round{.op = Op::block, .label = kernel_.add_label()};
      round.regions.push_back(resuming_at(round.label, [&] { lower(loop.regions[0]); }));
      out_.append(std::move(round));
      out_.jump(Op::continue_, loop.label,
                end_waiting(repeat, repeats_[loop.label], loop.parameters, entered));
    });
    --loop_depth_;
    out_.append(std::move(loop));
  });
}

}  // namespace isokern::passes
