#include <algorithm>

#include "passes/divergence.hpp"
#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

class Splitter {
 public:
  Splitter(Function& kernel, unsigned lane_count)
      : kernel_(kernel),
        lane_count_(lane_count),
        varying_(Divergence(kernel).varying),
        out_(kernel),
        first_copy_(kernel.types.size()),
        constructs_(kernel.label_count) {}

  void run() { kernel_.body = split(kernel_.body); }

 private:
  // A varying value's copies have consecutive numbers.
  ValueId copy(ValueId value, unsigned lane) {
    if (!varying_[value]) return value;
    if (first_copy_[value] == 0) {
      first_copy_[value] = static_cast<ValueId>(kernel_.types.size());
      for (unsigned i = 0; i < lane_count_; ++i) kernel_.add_value(kernel_.type(value));
    }
    return first_copy_[value] + lane;
  }

  // `values`, with a copy for each lane wherever the receiver varies.
  Values copies(const Values& values, const Values& receivers) {
    Values result;
    for (std::size_t i = 0; i < receivers.size(); ++i) {
      for (unsigned lane = 0; lane < (varying_[receivers[i]] ? lane_count_ : 1); ++lane)
        result.push_back(copy(values[i], lane));
    }
    return result;
  }

  Region split(Region& region) {
    return out_.collect([&] {
      out_.take_each(region, [&](Instruction& instruction) {
        if (is_construct(instruction.op)) return split_construct(instruction);
        if (instruction.op == Op::any) return split_any(instruction);
        if (!is_jump(instruction.op)) return split_operation(instruction);
        if (const Instruction* target = constructs_[instruction.label]) {
          instruction.operands = copies(instruction.operands,
                                        instruction.op == Op::break_ ? target->results : target->parameters);
        }
        out_.append(std::move(instruction));
      });
    });
  }

  void split_construct(Instruction& construct) {
    constructs_[construct.label] = &construct;
    for (Region& region : construct.regions) region = split(region);
    if (construct.op == Op::loop) construct.operands = copies(construct.operands, construct.parameters);
    construct.parameters = copies(construct.parameters, construct.parameters);
    construct.results = copies(construct.results, construct.results);
    out_.append(std::move(construct));
  }

  void split_any(const Instruction& any) {
    ValueId earlier = out_.constant(Type::boolean, 0);
    for (unsigned lane = 0; lane + 1 < lane_count_; ++lane)
      earlier = out_.emit(Op::bit_or, {earlier, copy(any.operands[0], lane)});
    out_.append({.op = Op::bit_or,
                 .operands = {earlier, copy(any.operands[0], lane_count_ - 1)},
                 .results = any.results});
  }

  void split_operation(const Instruction& instruction) {
    const auto is_varying = [&](ValueId value) { return varying_[value]; };
    const bool varies = std::ranges::any_of(instruction.results, is_varying) ||
                        std::ranges::any_of(instruction.operands, is_varying);
    for (unsigned lane = 0; lane < (varies ? lane_count_ : 1); ++lane) {
      Instruction scalar = instruction;
      for (ValueId& operand : scalar.operands) operand = copy(operand, lane);
      for (ValueId& result : scalar.results) result = copy(result, lane);
      if (scalar.op == Op::lane) {
        scalar.op = Op::constant;
        scalar.immediates = {lane};
      }
      if (is_atomic(scalar.op)) {
        // It is that of an `abandon`, so nothing needs its result.
        const ValueId is_active = scalar.operands.back();
        scalar.operands.pop_back();
        out_.when(is_active, [&] { out_.append(std::move(scalar)); });
      } else {
        out_.append(std::move(scalar));
      }
    }
  }

  Function& kernel_;
  unsigned lane_count_;
  std::vector<bool> varying_;
  Writer out_;
  Values first_copy_;
  std::vector<const Instruction*> constructs_;
};

}  // namespace

void split_lanes(Function& kernel, unsigned lane_count) { Splitter(kernel, lane_count).run(); }

}  // namespace isokern::passes
