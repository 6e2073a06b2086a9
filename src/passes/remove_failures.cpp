#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

class Remover {
 public:
  Remover(Function& kernel, const std::vector<bool>& reached)
      : kernel_(kernel),
        reached_(reached),
        end_is_unreached_(kernel.label_count),
        only_arm_(kernel.label_count) {}

  void run() {
    is_unreached(kernel_.body);
    Writer out(kernel_);
    out.rewrite([&](Instruction& instruction) {
      if (instruction.op == Op::if_) {
        if (const std::optional<bool> truth = only_arm_[instruction.label])
          instruction.operands[0] = out.constant(Type::boolean, *truth ? 1 : 0);
      }
      if (!is_failure(instruction.op) || reached_[instruction.immediates[0]]) return false;
      out.jump(Op::break_, function_label);
      return true;
    });
  }

 private:
  // A place is not reached if every path from it leads to one that is not.
  bool is_unreached(const Region& region) {
    bool unreached = false;
    for (std::size_t i = region.size(); i-- > 0;) {
      const Instruction& instruction = region[i];
      if (is_failure(instruction.op)) unreached = !reached_[instruction.immediates[0]];
      if (is_jump(instruction.op))
        unreached = instruction.op == Op::break_ && end_is_unreached_[instruction.label];
      if (!is_construct(instruction.op)) continue;
      end_is_unreached_[instruction.label] = unreached;
      unreached = is_unreached(instruction.regions[0]);
      if (instruction.op != Op::if_ || is_unreached(instruction.regions[1]) == unreached) continue;
      only_arm_[instruction.label] = !unreached;
      unreached = false;
    }
    return unreached;
  }

  Function& kernel_;
  const std::vector<bool>& reached_;
  std::vector<bool> end_is_unreached_;
  std::vector<std::optional<bool>> only_arm_;  // the condition that an `if` always has
};

}  // namespace

void remove_failures(Function& kernel, const std::vector<bool>& reached) { Remover(kernel, reached).run(); }

}  // namespace isokern::passes
