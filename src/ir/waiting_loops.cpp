// Finds the loops in which one item may wait for another, and what must stay inside them.
#include <algorithm>
#include <utility>

#include "ir/flow_graph.hpp"

namespace isokern::ir {
namespace {

// Locks that are taken in a row nest in one another. Past this they go after, as any other code does.
constexpr unsigned deepest_kept = 16;

bool needs_every_lane(const Instruction& instruction) {
  bool found = is_barrier(instruction.op) || is_warp_operation(instruction.op);
  for (const Region& region : instruction.regions)
    found = found || std::ranges::any_of(region, needs_every_lane);
  return found;
}

// The values that come from what another item may be writing.
class Watched {
 public:
  explicit Watched(const FlowGraph& graph)
      : values_(graph.function.types.size()),
        variables_(graph.variables.size()),
        constants_(graph.function.types.size()) {
    const std::vector<BlockId> order = graph.reverse_postorder();
    while (std::exchange(changed_, false)) {
      for (const BlockId block : order)
        for_each_instruction(graph.blocks[block].code, [&](const Instruction& next) { visit(next); });
    }
  }

  bool has(ValueId value) const { return values_[value]; }

 private:
  void learn(std::vector<bool>::reference fact, bool holds) {
    if (holds && !fact) fact = changed_ = true;
  }

  void visit(const Instruction& instruction) {
    const Values& operands = instruction.operands;
    if (instruction.op == Op::constant || (instruction.op == Op::convert && constants_[operands[0]]))
      constants_[instruction.result()] = true;
    // A swap that expects the value last seen is an update, which waits for nobody.
    const bool watches =
        is_atomic(instruction.op) && (instruction.op != Op::atomic_cas || constants_[operands[1]]);
    const bool derived = instruction.op == Op::read
                             ? variables_[instruction.immediates[0]]
                             : std::ranges::any_of(operands, [&](ValueId operand) { return has(operand); });
    if (instruction.op == Op::write || instruction.op == Op::declare)
      learn(variables_[instruction.immediates[0]], derived);
    for (const ValueId result : instruction.results) learn(values_[result], watches || derived);
  }

  std::vector<bool> values_, variables_, constants_;
  bool changed_ = true;
};

}  // namespace

void split_before_group_operations(FlowGraph& graph) {
  for (const BlockId id : graph.reverse_postorder()) {
    BasicBlock& block = graph.blocks[id];
    const auto first = std::ranges::find_if(block.code, needs_every_lane);
    if (first == block.code.begin() || first == block.code.end()) continue;
    BasicBlock rest{Region(std::make_move_iterator(first), std::make_move_iterator(block.code.end())),
                    std::move(block.successors), block.condition, block.position};
    block.code.erase(first, block.code.end());
    block.successors = {static_cast<BlockId>(graph.blocks.size())};
    graph.add_block(std::move(rest));
  }
}

void keep_exits_in_waiting_loops(const FlowGraph& graph, LoopNest& loops) {
  const std::vector<BlockId> order = graph.reverse_postorder();
  const Watched watched(graph);
  // A header's entry stands for its whole loop.
  std::vector<bool> gathers(graph.blocks.size()), tests(gathers), has_atomic(gathers);
  for (const BlockId id : order) {
    const BasicBlock& block = graph.blocks[id];
    const auto note = [&](std::vector<bool>& facts) {
      for (BlockId at = id; at != LoopNest::no_loop && !facts[at]; at = loops.around(at)) facts[at] = true;
    };
    if (std::ranges::any_of(block.code, needs_every_lane)) note(gathers);
    if (block.successors.size() == 2 && watched.has(block.condition)) note(tests);
    for_each_instruction(block.code, [&](const Instruction& instruction) {
      if (is_atomic(instruction.op)) note(has_atomic);
    });
  }

  const auto predecessors = graph.predecessors();
  for (auto header = order.begin(); header != order.end(); ++header) {
    if (!loops.is_header(*header) || !tests[*header] || !has_atomic[*header] || gathers[*header] ||
        loops.depth(*header) > deepest_kept)
      continue;
    for (auto later = header + 1; later != order.end(); ++later) {
      const auto is_inside = [&](BlockId from) {
        return loops.contains(*header, from) || (loops.is_header(*later) && loops.contains(*later, from));
      };
      if (!gathers[*later] && loops.around(*later) == loops.around(*header) &&
          std::ranges::all_of(predecessors[*later], is_inside))
        loops.move_into(*later, *header);
    }
  }
}

}  // namespace isokern::ir
