#include <algorithm>
#include <map>

#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

constexpr unsigned most_copies = 16, largest_unrolled_cost = 512;

// A loop that starts with `if (limit <= counter) break`, and adds 1 to the counter in each round.
struct CountedLoop {
  std::uint64_t rounds = 0;
  ValueId test = 0;
};

class Unroller {
 public:
  explicit Unroller(Function& kernel) : kernel_(kernel), out_(kernel) {
    // This changes nothing, but shows the writer every definition.
    out_.rewrite([](const Instruction&) { return false; });
  }

  void run() {
    out_.rewrite([&](Instruction& loop) {
      if (loop.op != Op::loop) return false;
      const CountedLoop counted = count_rounds(loop);
      const unsigned copies = choose_copies(loop, counted.rounds);
      if (copies > 1) unroll(loop, copies, counted.test);
      return false;
    });
  }

 private:
  CountedLoop count_rounds(const Instruction& loop) const {
    const Region& body = loop.regions[0];
    const Instruction& exit =
        *std::ranges::find_if(body, [](const Instruction& first) { return !is_pure(first.op); });
    if (exit.op != Op::if_ || exit.regions[0].size() != 1) return {};
    const Instruction& jump = exit.regions[0][0];
    const Definition test = out_.definition(exit.operands[0]);
    const auto place = static_cast<std::size_t>(std::ranges::find(loop.parameters, test.operands[1]) -
                                                loop.parameters.begin());
    if (jump.op != Op::break_ || jump.label != loop.label || test.op != Op::le ||
        place == loop.parameters.size())
      return {};
    if (!is_integer(out_.type(test.operands[1]))) return {};

    bool steps_by_one = true;
    for_each_instruction(body, [&](const Instruction& again) {
      if (again.op != Op::continue_ || again.label != loop.label) return;
      const Definition next = out_.definition(again.operands[place]);
      steps_by_one = steps_by_one && next.op == Op::add && next.operands[0] == test.operands[1] &&
                     out_.constant_bits(next.operands[1]) == 1;
    });
    const auto first = out_.integer_constant(loop.operands[place]),
               limit = out_.integer_constant(test.operands[0]);
    if (!steps_by_one || !first || !limit || *first < 0 || *limit <= *first) return {};
    return {static_cast<std::uint64_t>(*limit - *first), exit.operands[0]};
  }

  static unsigned choose_copies(const Instruction& loop, std::uint64_t rounds) {
    unsigned cost = 0;
    for_each_instruction(loop.regions[0], [&](const Instruction& inner) {
      const bool must_be_one = inner.op == Op::loop || kind_of(inner.op) == Kind::unique;
      cost += must_be_one ? largest_unrolled_cost : std::min(describe(inner.op).cost, 16U);
    });
    unsigned copies = rounds == 0 ? 1 : std::min(most_copies, largest_unrolled_cost / cost);
    while (copies > 1 && rounds % copies != 0) --copies;
    return copies;
  }

  // Each copy is a block, whose results are the next one's parameters. Only the first needs the test.
  void unroll(Instruction& loop, unsigned copies, ValueId test) {
    const Region body = std::move(loop.regions[0]);
    loop.regions[0] = out_.collect([&] {
      Values carried = loop.parameters;
      for (unsigned copy = 0; copy < copies; ++copy) {
        Instruction block{.op = Op::block, .label = kernel_.add_label(), .regions = {body}};
        std::map<ValueId, ValueId> values;
        for (std::size_t i = 0; i < carried.size(); ++i) {
          values[loop.parameters[i]] = carried[i];
          carried[i] = kernel_.add_value(kernel_.type(carried[i]));
        }
        block.results = carried;
        rename(block, loop.label, values, copy == 0 ? 0 : test);
        out_.append(std::move(block));
      }
      out_.jump(Op::continue_, loop.label, carried);
    });
  }

  void rename(Instruction& block, Label loop, std::map<ValueId, ValueId>& values, ValueId known_false) {
    std::map<Label, Label> labels;
    for_each_instruction(block.regions[0], [&](Instruction& copy) {
      if (!copy.results.empty() && copy.result() == known_false)
        copy = {.op = Op::constant, .results = copy.results};
      for (ValueId& operand : copy.operands) operand = values.contains(operand) ? values[operand] : operand;
      for (ValueId& result : copy.results) {
        const ValueId fresh = kernel_.add_value(kernel_.type(result));
        values[std::exchange(result, fresh)] = fresh;
      }
      if (is_construct(copy.op)) labels[copy.label] = kernel_.add_label();
      if (copy.op == Op::continue_ && copy.label == loop) {
        copy.op = Op::break_;
        copy.label = block.label;
      } else if (labels.contains(copy.label)) {
        copy.label = labels[copy.label];
      }
    });
  }

  Function& kernel_;
  Writer out_;
};

}  // namespace

void unroll_counted_loops(Function& kernel) { Unroller(kernel).run(); }

}  // namespace isokern::passes
