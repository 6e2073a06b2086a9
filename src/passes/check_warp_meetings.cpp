#include <set>
#include <span>

#include "passes/passes.hpp"
#include "passes/spine.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

// Finds warp operations of one kind that lanes may reach by different ways, with no barrier between them.
class RivalFinder {
 public:
  explicit RivalFinder(const Function& kernel)
      : divergence_(kernel, [is_source = sources_within_group(kernel)](const Instruction& instruction) {
          return is_source(instruction) || instruction.op == Op::index || instruction.op == Op::local;
        }) {
    visit(kernel.body, false);
  }

  std::set<const Instruction*> rivals;

 private:
  struct Site {
    const Instruction* operation;
    bool was_in_arm = false;     // of an `if` that parts lanes, and that arm has ended
    bool may_jump_away = false;  // and then what follows the `if` is in effect its other arm
  };

  void visit(const Region& region, bool lanes_parted) {
    for (const Instruction& instruction : region) {
      if (is_barrier(instruction.op)) since_barrier_ = sites_.size();
      if (is_warp_operation(instruction.op)) meet(instruction, lanes_parted);
      if (!is_construct(instruction.op)) continue;
      const bool parts = instruction.op == Op::if_ && divergence_.varying[instruction.operands[0]];
      for (const Region& inner : instruction.regions) {
        const std::size_t first = sites_.size();
        visit(inner, lanes_parted || parts);
        for (std::size_t i = first; parts && i < sites_.size(); ++i) {
          sites_[i].was_in_arm = true;
          sites_[i].may_jump_away = sites_[i].may_jump_away || divergence_.exits[instruction.label].leaky;
        }
      }
    }
  }

  void meet(const Instruction& operation, bool lanes_parted) {
    for (const auto& [earlier, was_in_arm, may_jump_away] : std::span(sites_).subspan(since_barrier_)) {
      if (was_in_arm && (lanes_parted || may_jump_away) && earlier->op == operation.op &&
          earlier->immediates == operation.immediates) {
        rivals.insert({earlier, &operation});
      }
    }
    sites_.push_back({&operation});
  }

  Divergence divergence_;
  std::vector<Site> sites_;
  std::size_t since_barrier_ = 0;
};

}  // namespace

bool check_warp_meetings(Module& module, Function& kernel) {
  const std::set<const Instruction*> rivals = RivalFinder(kernel).rivals;
  if (rivals.empty()) return false;
  module.messages.emplace_back(
      "other lanes of the warp named this one in a call in another branch, which only NVIDIA's GPUs can wait "
      "for; move the call out of the branches");

  constexpr Immediates in_group{static_cast<std::uint64_t>(Order::relaxed),
                                static_cast<std::uint64_t>(Scope::group)};
  Writer out(kernel);
  // Each warp has a word, with a bit for each lane that a call has named and not met.
  ValueId missed = 0, own_bit = 0;
  const auto word = [&](std::uint32_t bits) { return out.constant(Type::u32, bits); };
  const auto start = [&] {
    const ValueId item = item_in_group(out, kernel.rank);
    const ValueId words =
        out.emit(Op::shared, Type::shared_pointer, {}, {4 * limits::group_items / warp_size, 4});
    missed = out.emit(Op::offset, Type::shared_pointer,
                      {words, out.emit(Op::div, {item, out.constant(Type::i64, warp_size)})}, {4});
    own_bit = out.emit(Op::shl, {word(1), out.emit(Op::convert, Type::u32, {item})});
    out.emit(Op::atomic_store, Type::none, {missed, word(0)}, in_group);
    out.emit(Op::warp_sync, Type::none, {word(UINT32_MAX)});
  };
  out.rewrite([&](const Instruction& instruction) {
    if (missed == 0) start();
    if (!rivals.contains(&instruction)) return false;
    const ValueId members = instruction.operands[0];
    const ValueId met = out.emit(Op::ballot, Type::u32, {members, out.constant(Type::boolean, 1)});
    // With an atomic_load, a loop around it would look like a spin lock.
    const ValueId so_far = out.emit(Op::atomic_or, Type::u32, {missed, word(0)}, in_group);
    out.when(out.emit(Op::ne, {out.emit(Op::bit_and, {so_far, own_bit}), word(0)}),
             [&] { out.emit(Op::trap, Type::none, {}, {module.messages.size() - 1}); });
    const ValueId absent = out.emit(Op::bit_and, {members, out.emit(Op::bit_xor, {met, word(UINT32_MAX)})});
    out.when(out.emit(Op::ne, {absent, word(0)}),
             [&] { out.emit(Op::atomic_or, Type::u32, {missed, absent}, in_group); });
    return false;
  });
  return true;
}

}  // namespace isokern::passes
