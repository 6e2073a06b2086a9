#include <algorithm>
#include <map>

#include "ir/fold.hpp"
#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

constexpr unsigned most_copies = 16, largest_unrolled_cost = 512;
constexpr std::uint64_t most_rounds_counted = 4096;
constexpr int deepest_expression = 8;

// A loop that starts with a test, which fails after a number of rounds that constants decide.
struct CountedLoop {
  std::uint64_t rounds = 0;
  ValueId test = 0;
  bool goes_on_if = false;
};

using Bits = std::optional<std::uint64_t>;

class Unroller {
 public:
  explicit Unroller(Function& kernel) : kernel_(kernel), out_(kernel) {
    // This changes nothing, but shows the writer every definition.
    out_.rewrite([](const Instruction&) { return false; });
  }

  void run() {
    out_.rewrite([&](Instruction& loop) {
      if (loop.op != Op::loop) return false;
      const unsigned affordable = affordable_copies(loop);
      const CountedLoop counted = affordable > 1 ? count_rounds(loop) : CountedLoop();
      if (counted.rounds == 0) return false;
      unsigned copies = affordable;
      while (counted.rounds % copies != 0) --copies;
      if (copies > 1 || counted.rounds == 1) unroll(loop, copies, counted);
      return false;
    });
  }

 private:
  Bits evaluate(ValueId value, const std::map<ValueId, Bits>& parameters, int depth = 0) const {
    if (const auto found = parameters.find(value); found != parameters.end()) return found->second;
    const Definition made = out_.definition(value);
    if (made.op == Op::constant) return made.immediate;
    if (made.operands[0] == 0 || depth > deepest_expression) return std::nullopt;
    std::array<std::uint64_t, 3> bits{};
    std::size_t count = 0;
    for (; count < bits.size() && made.operands[count] != 0; ++count) {
      const Bits known = evaluate(made.operands[count], parameters, depth + 1);
      if (!known) return std::nullopt;
      bits[count] = *known;
    }
    return fold(made.op, out_.type(value), out_.type(made.operands[0]), {bits.data(), count});
  }

  // Runs the loop on those of its parameters that are known.
  CountedLoop count_rounds(const Instruction& loop) const {
    const Region& body = loop.regions[0];
    const Instruction& branch =
        *std::ranges::find_if(body, [](const Instruction& first) { return !is_pure(first.op); });
    if (branch.op != Op::if_) return {};
    const auto leaves = [&](const Region& arm) {
      bool stays = false;
      for_each_instruction(arm, [&](const Instruction& jump) {
        stays = stays || (jump.op == Op::break_ && jump.label == branch.label) ||
                (jump.op == Op::continue_ && jump.label == loop.label);
      });
      return !stays;
    };
    CountedLoop counted{0, branch.operands[0], !leaves(branch.regions[0])};
    std::vector<const Instruction*> repeats;
    for_each_instruction(body, [&](const Instruction& again) {
      if (again.op == Op::continue_ && again.label == loop.label) repeats.push_back(&again);
    });
    if (repeats.empty() || (counted.goes_on_if && !leaves(branch.regions[1]))) return {};

    std::map<ValueId, Bits> now, next;
    for (std::size_t i = 0; i < loop.parameters.size(); ++i)
      now[loop.parameters[i]] = out_.constant_bits(loop.operands[i]);
    for (; counted.rounds <= most_rounds_counted; ++counted.rounds, now.swap(next)) {
      const Bits test = evaluate(counted.test, now);
      if (!test) break;
      if ((*test != 0) != counted.goes_on_if) return counted;
      for (std::size_t i = 0; i < loop.parameters.size(); ++i) {
        Bits& value = next[loop.parameters[i]] = evaluate(repeats[0]->operands[i], now);
        for (const Instruction* other : std::span(repeats).subspan(1)) {
          if (evaluate(other->operands[i], now) != value) value.reset();
        }
      }
    }
    return {};
  }

  static unsigned affordable_copies(const Instruction& loop) {
    unsigned cost = 1;
    for_each_instruction(loop.regions[0], [&](const Instruction& inner) {
      const bool must_be_one = inner.op == Op::loop || kind_of(inner.op) == Kind::unique;
      cost += must_be_one ? largest_unrolled_cost : std::min(describe(inner.op).cost, 16U);
    });
    return std::min(most_copies, largest_unrolled_cost / cost);
  }

  // Each copy is a block, whose results are the next one's parameters. Only the first needs the test. If they
  // are all the rounds, one more copy leaves, and the loop is a loop no longer.
  void unroll(Instruction& loop, unsigned copies, const CountedLoop& counted) {
    const Region body = std::move(loop.regions[0]);
    const bool is_whole = copies == counted.rounds;
    loop.regions[0] = out_.collect([&] {
      Values carried = is_whole ? loop.operands : loop.parameters;
      for (unsigned copy = 0; copy < copies + (is_whole ? 1 : 0); ++copy) {
        Instruction block{.op = Op::block, .label = kernel_.add_label(), .regions = {body}};
        std::map<ValueId, ValueId> values;
        for (std::size_t i = 0; i < carried.size(); ++i) {
          values[loop.parameters[i]] = carried[i];
          carried[i] = kernel_.add_value(kernel_.type(carried[i]));
        }
        block.results = carried;
        rename(block, loop.label, values, copy == 0 || is_whole ? CountedLoop() : counted);
        out_.append(std::move(block));
      }
      if (!is_whole) return out_.jump(Op::continue_, loop.label, carried);
      Values never_given;
      for (const ValueId result : loop.results) never_given.push_back(out_.constant(out_.type(result), 0));
      out_.jump(Op::break_, loop.label, never_given);
    });
    if (!is_whole) return;
    loop.op = Op::block;
    loop.operands.clear();
    loop.parameters.clear();
  }

  void rename(Instruction& block, Label loop, std::map<ValueId, ValueId>& values, const CountedLoop& passed) {
    std::map<Label, Label> labels;
    for_each_instruction(block.regions[0], [&](Instruction& copy) {
      if (!copy.results.empty() && copy.result() == passed.test)
        copy = {.op = Op::constant, .immediates = {passed.goes_on_if ? 1U : 0U}, .results = copy.results};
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
