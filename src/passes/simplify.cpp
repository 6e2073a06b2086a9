#include <algorithm>

#include "passes/algebra.hpp"
#include "passes/passes.hpp"

namespace isokern::passes {
namespace {

class Simplifier {
 public:
  explicit Simplifier(Function& kernel) : kernel_(kernel), out_(kernel), algebra_(out_) {}

  void run() {
    // Some facts are learnt after the code that they would simplify. Few kernels need a third round.
    for (int round = 0; round < 6 && std::exchange(worth_another_round_, false); ++round) {
      breaks_.assign(kernel_.label_count, {});
      continues_.assign(kernel_.label_count, {});
      Region body = simplified(kernel_.body);
      kernel_.body = algebra_.take_constants();
      std::ranges::move(body, std::back_inserter(kernel_.body));
    }
  }

 private:
  using Jumps = std::vector<Values>;

  Region simplified(Region& region) {
    const std::size_t scope = algebra_.enter_scope();
    Region result =
        out_.collect([&] { out_.take_each(region, [&](Instruction& instruction) { visit(instruction); }); });
    algebra_.leave_scope(scope);
    return result;
  }

  void visit(Instruction& instruction) {
    for (const ValueId result : instruction.results) note_depth(result);
    if (is_pure(instruction.op)) {
      std::array<ValueId, 3> operands{};
      std::ranges::copy(instruction.operands, operands.begin());
      out_.replace(instruction.result(), algebra_.build(instruction.op, out_.type(instruction.result()),
                                                        operands, instruction.immediates[0]));
    } else if (is_construct(instruction.op)) {
      visit_construct(instruction);
    } else if (is_access(instruction.op)) {
      visit_access(instruction);
    } else {
      if (is_jump(instruction.op))
        (instruction.op == Op::break_ ? breaks_ : continues_)[instruction.label].push_back(
            instruction.operands);
      out_.append(std::move(instruction));
    }
  }

  void visit_access(Instruction& access) {
    if ((access.op == Op::masked_load || access.op == Op::masked_store) &&
        out_.constant_bits(access.operands.back()) == 1) {
      access.op = is_load(access.op) ? Op::load : Op::store;
      access.operands.pop_back();
    }
    const ValueId first = access.unshared && access.results.size() == 1 ? algebra_.share_load(access) : 0;
    if (first != 0 && first != access.result()) {
      out_.replace(access.result(), first);
    } else {
      out_.append(std::move(access));
    }
  }

  void simplify_condition(Instruction& branch) {
    const Definition test = out_.definition(branch.operands[0]);
    if (test.op == Op::bit_xor && out_.constant_bits(test.operands[1]) == 1) {
      branch.operands[0] = test.operands[0];
      std::swap(branch.regions[0], branch.regions[1]);
    } else if (test.op == Op::constant) {
      branch.regions.erase(branch.regions.begin() + (test.immediate != 0 ? 1 : 0));
      branch.operands.clear();
      branch.op = Op::block;
    }
  }

  void visit_construct(Instruction& construct) {
    if (construct.op == Op::if_) simplify_condition(construct);
    const auto first_inner = static_cast<ValueId>(kernel_.types.size());
    ++depth_;
    for (const ValueId parameter : construct.parameters) note_depth(parameter);
    for (Region& region : construct.regions) region = simplified(region);
    --depth_;
    forward_unchanged_parameters(construct);

    const Jumps& exits = breaks_[construct.label];
    const Instruction& last = construct.regions[0].back();
    const bool falls_out = exits.size() == 1 && last.op == Op::break_ && last.label == construct.label;
    if (construct.op == Op::block && (exits.empty() || falls_out)) return splice(construct, falls_out);

    forward_common_results(construct, first_inner);
    // If nothing ends it, what follows cannot be reached, and any values will do.
    for (const ValueId result : exits.empty() ? std::exchange(construct.results, {}) : Values()) {
      out_.replace(result, algebra_.build(Op::constant, out_.type(result), {}));
    }
    out_.append(std::move(construct));
  }

  void splice(Instruction& block, bool falls_out) {
    Region& body = block.regions[0];
    if (falls_out) {
      for (std::size_t i = 0; i < block.results.size(); ++i) {
        if (out_.current(block.results[i]) == block.results[i])
          out_.replace(block.results[i], body.back().operands[i]);
      }
      body.pop_back();
    }
    worth_another_round_ = true;
    for (Instruction& instruction : body) out_.append(std::move(instruction));
  }

  void forward_unchanged_parameters(const Instruction& loop) {
    for (std::size_t i = 0; i < loop.parameters.size(); ++i) {
      const ValueId parameter = loop.parameters[i], initial = loop.operands[i];
      const auto is_unchanged = [&](const Values& next) {
        return next[i] == parameter || next[i] == initial;
      };
      if (out_.current(parameter) != parameter || !std::ranges::all_of(continues_[loop.label], is_unchanged))
        continue;
      out_.replace(parameter, initial);
      worth_another_round_ = true;
    }
  }

  void forward_common_results(const Instruction& construct, ValueId first_inner) {
    const Jumps& exits = breaks_[construct.label];
    for (std::size_t i = 0; i < construct.results.size() && !exits.empty(); ++i) {
      const ValueId value = out_.current(exits[0][i]);
      const bool common =
          std::ranges::all_of(exits, [&](const Values& given) { return out_.current(given[i]) == value; });
      if (common && out_.current(construct.results[i]) == construct.results[i] &&
          is_outside(value, first_inner)) {
        out_.replace(construct.results[i], value);
      }
    }
  }

  void note_depth(ValueId value) {
    depths_.resize(kernel_.types.size());
    depths_[value] = depth_;
  }

  // Pure values are written anew, so their numbers tell. The others keep their numbers.
  bool is_outside(ValueId value, ValueId first_inner) const {
    const Op op = out_.definition(value).op;
    if (is_pure(op)) return op == Op::constant || value < first_inner;
    return value >= depths_.size() || depths_[value] <= depth_;
  }

  Function& kernel_;
  Writer out_;
  Algebra algebra_;
  std::vector<Jumps> breaks_, continues_;
  std::vector<unsigned> depths_;
  unsigned depth_ = 0;
  bool worth_another_round_ = true;
};

}  // namespace

void simplify(Function& kernel) { Simplifier(kernel).run(); }

}  // namespace isokern::passes
