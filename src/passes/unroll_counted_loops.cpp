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

// A loop that starts with a test for its end.
struct TestedLoop {
  ValueId test = 0;
  bool goes_on_if = false;
  std::vector<Values> repeats;  // what each `continue` passes
};

using Bits = std::optional<std::uint64_t>;

class Unroller {
 public:
  Unroller(Function& kernel, bool any_count) : kernel_(kernel), out_(kernel), any_count_(any_count) {
    // This changes nothing, but shows the writer every definition.
    out_.rewrite([](const Instruction&) { return false; });
  }

  void run() {
    out_.rewrite([&](Instruction& loop) {
      if (loop.op != Op::loop) return false;
      const unsigned affordable = affordable_copies(loop);
      const std::optional<TestedLoop> tested = affordable > 1 ? find_test(loop) : std::nullopt;
      if (!tested) return false;
      const std::uint64_t rounds = count_rounds(loop, *tested);
      if (rounds == 0) {
        if (any_count_) unroll_towards_limit(loop, *tested, affordable);
        return false;
      }
      unsigned copies = affordable;
      while (rounds % copies != 0) --copies;
      if (copies == rounds) {
        unroll_wholly(loop, copies);
      } else if (copies > 1) {
        // Only the first copy needs the test.
        const Instruction original = loop;
        loop.regions[0] = out_.collect([&] {
          const Values carried = write_copies(original, loop.parameters, 1, nullptr);
          out_.jump(Op::continue_, loop.label, write_copies(original, carried, copies - 1, &*tested));
        });
      }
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

  static std::optional<TestedLoop> find_test(const Instruction& loop) {
    const Region& body = loop.regions[0];
    const Instruction& branch =
        *std::ranges::find_if(body, [](const Instruction& first) { return !is_pure(first.op); });
    if (branch.op != Op::if_) return std::nullopt;
    const auto leaves = [&](const Region& arm) {
      return !has_instruction(arm, [&](const Instruction& jump) {
        return (jump.op == Op::break_ && jump.label == branch.label) ||
               (jump.op == Op::continue_ && jump.label == loop.label);
      });
    };
    TestedLoop tested{branch.operands[0], !leaves(branch.regions[0]), {}};
    for_each_instruction(body, [&](const Instruction& again) {
      if (again.op == Op::continue_ && again.label == loop.label) tested.repeats.push_back(again.operands);
    });
    if (tested.repeats.empty() || (tested.goes_on_if && !leaves(branch.regions[1]))) return std::nullopt;
    return tested;
  }

  // Runs the loop on those of its parameters that are known. Gives 0 unless they decide its rounds.
  std::uint64_t count_rounds(const Instruction& loop, const TestedLoop& tested) const {
    std::map<ValueId, Bits> now, next;
    for (std::size_t i = 0; i < loop.parameters.size(); ++i)
      now[loop.parameters[i]] = out_.constant_bits(loop.operands[i]);
    for (std::uint64_t rounds = 0; rounds <= most_rounds_counted; ++rounds, now.swap(next)) {
      const Bits test = evaluate(tested.test, now);
      if (!test) break;
      if ((*test != 0) != tested.goes_on_if) return rounds;
      for (std::size_t i = 0; i < loop.parameters.size(); ++i) {
        Bits& value = next[loop.parameters[i]] = evaluate(tested.repeats[0][i], now);
        for (const Values& other : std::span(tested.repeats).subspan(1)) {
          if (evaluate(other[i], now) != value) value.reset();
        }
      }
    }
    return 0;
  }

  static unsigned affordable_copies(const Instruction& loop) {
    unsigned cost = 1;
    for_each_instruction(loop.regions[0], [&](const Instruction& inner) {
      const bool must_be_one = inner.op == Op::loop || kind_of(inner.op) == Kind::unique;
      cost += must_be_one ? largest_unrolled_cost : std::min(describe(inner.op).cost, 16U);
    });
    return std::min(most_copies, largest_unrolled_cost / cost);
  }

  Values fresh_like(const Values& values) {
    Values made;
    for (const ValueId value : values) made.push_back(kernel_.add_value(kernel_.type(value)));
    return made;
  }

  // Each is a block, whose results are the next one's parameters. They go without the test that is `passed`.
  Values write_copies(const Instruction& loop, Values carried, unsigned copies, const TestedLoop* passed) {
    for (unsigned copy = 0; copy < copies; ++copy) {
      Instruction block{.op = Op::block,
                        .label = kernel_.add_label(),
                        .results = fresh_like(carried),
                        .regions = loop.regions};
      std::map<ValueId, ValueId> values;
      for (std::size_t i = 0; i < carried.size(); ++i) values[loop.parameters[i]] = carried[i];
      carried = block.results;
      rename(block, loop.label, values, passed);
      out_.append(std::move(block));
    }
    return carried;
  }

  // Makes it a block. What `fill` writes always leaves.
  template <class Fill>
  void replace_by_block(Instruction& loop, Fill&& fill) {
    loop.regions[0] = out_.collect([&] {
      fill();
      Values never_given;
      for (const ValueId result : loop.results) never_given.push_back(out_.constant(out_.type(result), 0));
      out_.jump(Op::break_, loop.label, never_given);
    });
    loop.op = Op::block;
    loop.operands.clear();
    loop.parameters.clear();
  }

  // One more copy leaves.
  void unroll_wholly(Instruction& loop, unsigned rounds) {
    replace_by_block(loop, [&] { write_copies(loop, loop.operands, rounds + 1, nullptr); });
  }

  // For a counter that rises by a constant while it is below a limit. One loop takes several rounds at a time
  // while they all fit, and shorter ones take the rest.
  void unroll_towards_limit(Instruction& loop, const TestedLoop& tested, unsigned affordable) {
    const Definition test = out_.definition(tested.test);
    if (test.op != (tested.goes_on_if ? Op::lt : Op::le)) return;
    const ValueId counter = test.operands[tested.goes_on_if ? 0 : 1];
    const ValueId limit = test.operands[tested.goes_on_if ? 1 : 0];
    const Type type = out_.type(counter);
    const auto place =
        static_cast<std::size_t>(std::ranges::find(loop.parameters, counter) - loop.parameters.begin());
    if (place == loop.parameters.size() || !is_integer(type)) return;
    const ValueId next = tested.repeats[0][place];
    const Definition stepped = out_.definition(next);
    const std::int64_t step = stepped.op == Op::add && stepped.operands[0] == counter
                                  ? out_.integer_constant(stepped.operands[1]).value_or(0)
                                  : 0;

    bool suits =
        std::ranges::all_of(tested.repeats, [&](const Values& passed) { return passed[place] == next; }) &&
        std::ranges::count(loop.parameters, limit) == 0;
    bool loads = false, loads_from_far = false;
    for_each_instruction(loop.regions[0], [&](const Instruction& inner) {
      suits = suits && std::ranges::count(inner.results, limit) == 0 && !is_barrier(inner.op);
      loads = loads || is_load(inner.op);
      loads_from_far =
          loads_from_far || (is_load(inner.op) && kernel_.type(inner.operands[0]) == Type::global_pointer);
    });
    // Loads from far wait for each other in the rounds that are left over, so there should be few of those.
    const unsigned copies = std::min(affordable, loads_from_far ? 4U : 8U);
    if (!suits || !loads || step <= 0 || static_cast<std::uint64_t>(step) > highest(type) / copies) return;

    replace_by_block(loop, [&] {
      Values carried = loop.operands;
      for (unsigned rounds = copies; rounds > 0; rounds = rounds > 4 ? 3 : rounds > 1 ? 1 : 0) {
        Instruction part{.op = Op::loop,
                         .label = kernel_.add_label(),
                         .operands = carried,
                         .parameters = fresh_like(carried)};
        const bool is_last = rounds == 1;
        if (!is_last) carried = part.results = fresh_like(carried);
        const std::uint64_t reach = static_cast<std::uint64_t>(step) * (rounds - 1);
        const ValueId raised = out_.emit(Op::max, {limit, out_.constant(type, lowest(type) + reach)});
        const ValueId near_limit = out_.emit(Op::sub, {raised, out_.constant(type, reach)});
        part.regions.push_back(out_.collect([&] {
          if (!is_last) {
            out_.when(out_.emit(Op::le, {near_limit, part.parameters[place]}),
                      [&] { out_.jump(Op::break_, part.label, part.parameters); });
          }
          out_.jump(Op::continue_, part.label,
                    write_copies(loop, part.parameters, rounds, is_last ? nullptr : &tested));
        }));
        out_.append(std::move(part));
      }
    });
  }

  void rename(Instruction& block, Label loop, std::map<ValueId, ValueId>& values, const TestedLoop* passed) {
    std::map<Label, Label> labels;
    for_each_instruction(block.regions[0], [&](Instruction& copy) {
      if (passed != nullptr && !copy.results.empty() && copy.result() == passed->test)
        copy = {.op = Op::constant, .immediates = {passed->goes_on_if ? 1U : 0U}, .results = copy.results};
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
  bool any_count_;
};

}  // namespace

void unroll_counted_loops(Function& kernel, bool any_count) { Unroller(kernel, any_count).run(); }

}  // namespace isokern::passes
