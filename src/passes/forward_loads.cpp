#include <map>

#include "passes/addresses.hpp"
#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

class Forwarder {
 public:
  explicit Forwarder(Function& kernel) : kernel_(kernel), out_(kernel), addresses_(split_addresses(kernel)) {}

  void run() {
    out_.rewrite([&](const Instruction& instruction) {
      if (is_pure(instruction.op)) return false;
      if (instruction.op != Op::load && instruction.op != Op::store) {
        known_.clear();
        return false;
      }
      if (instruction.unshared) return false;
      const auto [base, displacement] = addresses_[instruction.operands[0]];
      const Type type = accessed_type(kernel_, instruction);
      if (base != base_) known_.clear();
      base_ = base;
      if (instruction.op == Op::store) {
        std::erase_if(known_, [&, start = displacement](const auto& entry) {
          const auto distance = static_cast<std::uint64_t>(entry.first) - static_cast<std::uint64_t>(start);
          return distance < size_of(type) || 0 - distance < size_of(kernel_.type(entry.second));
        });
        return false;
      }
      if (known_.size() > most_known) known_.clear();
      const auto [found, is_new] = known_.emplace(displacement, instruction.result());
      if (is_new || kernel_.type(found->second) != type) return false;
      out_.replace(instruction.result(), found->second);
      return true;
    });
  }

 private:
  // Each keeps a register.
  static constexpr std::size_t most_known = 32;

  Function& kernel_;
  Writer out_;
  std::vector<Address> addresses_;
  ValueId base_ = 0;
  std::map<std::int64_t, ValueId> known_;  // what was loaded from it, by displacement
};

}  // namespace

void forward_loads(Function& kernel) { Forwarder(kernel).run(); }

}  // namespace isokern::passes
