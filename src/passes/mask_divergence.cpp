#include <algorithm>

#include "passes/abandon.hpp"
#include "passes/masker.hpp"
#include "passes/passes.hpp"

namespace isokern::passes {
namespace {

// Below this, running an arm with every lane off costs less than testing for that.
constexpr unsigned unguarded_cost = 8;

class LaneMasker final : public Masker {
 public:
  LaneMasker(Function& kernel, Lanes lanes, bool partial)
      : Masker(kernel, Divergence(kernel, gives_each_item_its_own)), lanes_(lanes), partial_(partial) {}

 private:
  ValueId initial_mask() override {
    if (!partial_) return out_.constant(Type::boolean, 1);
    const ValueId left = out_.emit(
        Op::sub, {out_.emit(Op::grid_size, Type::i64, {}, {0}), out_.emit(Op::index, Type::i64, {}, {0})});
    const ValueId capped =
        out_.emit(Op::min, {left, out_.constant(Type::i64, std::uint64_t{lanes_.count} * lanes_.spacing)});
    const ValueId step =
        out_.emit(Op::mul, {out_.emit(Op::lane, Type::i32, {}), out_.constant(Type::i32, lanes_.spacing)});
    return out_.emit(Op::lt, {step, out_.emit(Op::convert, Type::i32, {capped})});
  }

  ValueId any(ValueId mask) override { return out_.emit(Op::any, {mask}); }

  bool is_cheap(const Region& arm) const override {
    unsigned cost = 0;
    for (const Instruction& instruction : arm) {
      if (!is_pure(instruction.op) && !is_jump(instruction.op)) return false;
      cost += describe(instruction.op).cost;
    }
    return cost <= unguarded_cost;
  }

  bool take(Instruction& instruction) override {
    if (is_construct(instruction.op) || is_jump(instruction.op)) return false;
    if (instruction.op == Op::abandon) {
      write_abandon(out_, instruction, active());  // every lane takes its return
      return true;
    }
    Values& operands = instruction.operands;
    if (is_access(instruction.op) && std::ranges::any_of(operands, [&](ValueId v) { return varies(v); })) {
      instruction.op = is_load(instruction.op) ? Op::masked_load : Op::masked_store;
      operands.push_back(active());
    } else if (is_atomic(instruction.op)) {
      operands.push_back(active());
    } else if (instruction.op == Op::count_lanes) {
      operands[0] = out_.emit(Op::bit_and, {operands[0], active()});
    } else if (instruction.op == Op::ballot) {
      instruction.op = Op::bit_and;
      operands[1] = out_.emit(Op::warp_bits, Type::u32, {out_.emit(Op::bit_and, {operands[1], active()})});
    } else if (instruction.op == Op::shuffle) {
      instruction.op = Op::permute;
      operands.erase(operands.begin());
    }
    // Lanes are always in step.
    if (instruction.op != Op::warp_sync) out_.append(std::move(instruction));
    return true;
  }

  Lanes lanes_;
  bool partial_;
};

}  // namespace

void mask_divergence(Function& kernel, Lanes lanes, bool partial) {
  LaneMasker(kernel, lanes, partial).run();
}

}  // namespace isokern::passes
