#include "ir/variables.hpp"

#include <algorithm>
#include <numeric>

namespace isokern::ir {
namespace {

using Variables = std::vector<std::uint64_t>;

class Promoter {
 public:
  Promoter(Function& function, std::size_t variable_count)
      : function_(function),
        declared_depth_(variable_count),
        current_(variable_count),
        carried_(function.label_count),
        replacement_(function.types.size()) {
    std::iota(replacement_.begin(), replacement_.end(), 0);
  }

  void run() {
    Variables written;
    find_carried(function_.body, 0, written);
    promote(function_.body);
  }

 private:
  void find_carried(const Region& region, unsigned depth, Variables& written) {
    for (const Instruction& instruction : region) {
      if (instruction.op == Op::declare) declared_depth_[instruction.immediates[0]] = depth;
      if (instruction.op == Op::write) written.push_back(instruction.immediates[0]);
      if (!is_construct(instruction.op)) continue;

      Variables& carried = carried_[instruction.label];
      for (const Region& inner : instruction.regions) find_carried(inner, depth + 1, carried);
      std::erase_if(carried, [&](std::uint64_t variable) { return declared_depth_[variable] > depth; });
      std::ranges::sort(carried);
      carried.erase(std::unique(carried.begin(), carried.end()), carried.end());
      written.insert(written.end(), carried.begin(), carried.end());
    }
  }

  void promote(Region& region) {
    for (Instruction& instruction : region) {
      for (ValueId& operand : instruction.operands) operand = replacement_[operand];
      if (instruction.op == Op::declare || instruction.op == Op::write) {
        current_[instruction.immediates[0]] = instruction.operands[0];
      } else if (instruction.op == Op::read) {
        replacement_[instruction.result()] = current_[instruction.immediates[0]];
      } else if (is_jump(instruction.op)) {
        append_current(carried_[instruction.label], instruction.operands);
      } else if (is_construct(instruction.op)) {
        promote_construct(instruction);
      }
    }
    std::erase_if(region, [](const Instruction& i) {
      return i.op == Op::declare || i.op == Op::read || i.op == Op::write;
    });
  }

  void promote_construct(Instruction& construct) {
    const Variables& carried = carried_[construct.label];
    if (construct.op == Op::loop) {
      append_current(carried, construct.operands);
      append_fresh(carried, construct.parameters);
    }
    Values on_entry;
    append_current(carried, on_entry);
    for (Region& region : construct.regions) {
      for (std::size_t i = 0; i < carried.size(); ++i) current_[carried[i]] = on_entry[i];
      promote(region);
    }
    append_fresh(carried, construct.results);
  }

  void append_current(const Variables& variables, Values& values) const {
    for (const std::uint64_t variable : variables) values.push_back(current_[variable]);
  }

  void append_fresh(const Variables& variables, Values& values) {
    for (const std::uint64_t variable : variables) {
      current_[variable] = function_.add_value(function_.type(current_[variable]));
      values.push_back(current_[variable]);
    }
  }

  Function& function_;
  std::vector<unsigned> declared_depth_;
  Values current_;
  std::vector<Variables> carried_;
  Values replacement_;
};

}  // namespace

void promote_variables(Function& function, std::size_t variable_count) {
  Promoter(function, variable_count).run();
}

}  // namespace isokern::ir
