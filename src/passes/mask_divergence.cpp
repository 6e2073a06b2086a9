// A jump to a masked target does not jump there. It adds the active lanes to those waiting at the target,
// saves their values, and goes to the nearest place where other lanes are waiting: the "resume" label.
#include <algorithm>

#include "passes/divergence.hpp"
#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

// Below this, running an arm with every lane off costs less than testing for that.
constexpr unsigned unguarded_cost = 8;

class Masker {
 public:
  explicit Masker(Function& kernel)
      : kernel_(kernel),
        facts_(kernel),
        out_(kernel),
        exits_(kernel.label_count),
        repeats_(kernel.label_count) {}

  void run(Lanes lanes, bool partial) {
    kernel_.body = out_.collect([&] {
      active_ = out_.declare(partial ? lanes_in_grid(lanes) : out_.constant(Type::boolean, 1));
      lower(kernel_.body);
    });
    out_.promote_variables();
  }

 private:
  // The lanes waiting at a masked target, and their values. All are variables.
  struct Waiting {
    std::uint64_t lanes = 0;
    std::vector<std::uint64_t> values;
    unsigned loop_depth = 0;
    bool has_arrivals = false;
  };

  ValueId lanes_in_grid(Lanes lanes) {
    const ValueId left = out_.emit(
        Op::sub, {out_.emit(Op::grid_size, Type::i64, {}, {0}), out_.emit(Op::index, Type::i64, {}, {0})});
    const ValueId capped =
        out_.emit(Op::min, {left, out_.constant(Type::i64, std::uint64_t{lanes.count} * lanes.spacing)});
    const ValueId step =
        out_.emit(Op::mul, {out_.emit(Op::lane, Type::i32, {}), out_.constant(Type::i32, lanes.spacing)});
    return out_.emit(Op::lt, {step, out_.emit(Op::convert, Type::i32, {capped})});
  }

  ValueId active() { return out_.read(active_, Type::boolean); }
  // Values that this pass makes replace the results of masked constructs, and so vary.
  bool varies(ValueId value) const { return value >= facts_.varying.size() || facts_.varying[value]; }

  void lower(Region& region) {
    out_.take_each(region, [&](Instruction& instruction) {
      if (instruction.op == Op::loop) return lower_loop(instruction);
      if (is_construct(instruction.op)) return lower_forward(instruction);
      if (is_jump(instruction.op) && facts_.target_of(instruction).masked)
        return lower_masked_jump(instruction);
      if (is_access(instruction.op) &&
          std::ranges::any_of(instruction.operands, [&](ValueId v) { return varies(v); })) {
        instruction.op = is_load(instruction.op) ? Op::masked_load : Op::masked_store;
        instruction.operands.push_back(active());
      }
      out_.append(std::move(instruction));
    });
  }

  template <class Fill>
  Region resuming_at(Label label, Fill&& fill) {
    const Label outer = std::exchange(resume_, label);
    Region region = out_.collect(fill);
    resume_ = outer;
    return region;
  }

  void begin_waiting(Waiting& waiting, const Values& received) {
    waiting.lanes = out_.declare(out_.constant(Type::boolean, 0));
    for (const ValueId value : received)
      waiting.values.push_back(out_.declare(out_.constant(out_.type(value), 0)));
    waiting.loop_depth = loop_depth_;
  }

  void lower_masked_jump(const Instruction& jump) {
    if (jump.label != function_label) {
      Waiting& waiting = (jump.op == Op::break_ ? exits_ : repeats_)[jump.label];
      // The first to arrive has no other lanes' values to preserve.
      const bool is_first = !std::exchange(waiting.has_arrivals, true) && waiting.loop_depth == loop_depth_;
      const ValueId lanes = active();
      out_.write(waiting.lanes, out_.emit(Op::bit_or, {out_.read(waiting.lanes, Type::boolean), lanes}));
      for (std::size_t i = 0; i < jump.operands.size(); ++i) {
        const ValueId value = jump.operands[i];
        out_.write(
            waiting.values[i],
            is_first ? value
                     : out_.emit(Op::select, {lanes, value, out_.read(waiting.values[i], out_.type(value))}));
      }
    }
    out_.jump(Op::break_, resume_);
  }

  // Goes on with the lanes that reached a target, and gives their values. `entered` set out for it.
  Values end_waiting(const JumpTarget& target, const Waiting& waiting, const Values& received,
                     ValueId entered) {
    out_.write(active_, target.leaky ? out_.read(waiting.lanes, Type::boolean) : entered);
    if (target.leaky) {
      const Label label = kernel_.add_label();
      const ValueId some = out_.emit(Op::any, {active()});
      out_.append(
          {.op = Op::if_, .label = label, .operands = {some}, .regions = {leaving(label), leaving(resume_)}});
    }
    Values values;
    for (std::size_t i = 0; i < received.size(); ++i)
      values.push_back(out_.read(waiting.values[i], out_.type(received[i])));
    return values;
  }

  Region leaving(Label label) {
    return out_.collect([&] { out_.jump(Op::break_, label); });
  }

  // Runs `lower_construct`, which appends the construct, with all that its exit needs around it.
  template <class Lower>
  void with_exit(Instruction& construct, Lower&& lower_construct) {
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

  void lower_forward(Instruction& construct) {
    with_exit(construct, [&](Label resume) {
      if (construct.op == Op::if_ && varies(construct.operands[0])) return lower_both_arms(construct);
      for (Region& region : construct.regions) region = resuming_at(resume, [&] { lower(region); });
      out_.append(std::move(construct));
    });
  }

  void lower_both_arms(Instruction& branch) {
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
        lowered.operands = {out_.emit(Op::any, {masks[arm]})};
        lowered.regions.push_back(leaving(label));
      }
      out_.append(std::move(lowered));
    }
  }

  static bool is_cheap(const Region& arm) {
    unsigned cost = 0;
    for (const Instruction& instruction : arm) {
      if (!is_pure(instruction.op) && !is_jump(instruction.op)) return false;
      cost += describe(instruction.op).cost;
    }
    return cost <= unguarded_cost;
  }

  void lower_loop(Instruction& loop) {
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

  Function& kernel_;
  Divergence facts_;
  Writer out_;
  std::vector<Waiting> exits_, repeats_;
  std::uint64_t active_ = 0;
  Label resume_ = function_label;
  unsigned loop_depth_ = 0;
};

}  // namespace

void mask_divergence(Function& kernel, Lanes lanes, bool partial) { Masker(kernel).run(lanes, partial); }

}  // namespace isokern::passes
