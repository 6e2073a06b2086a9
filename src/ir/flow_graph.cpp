#include "ir/flow_graph.hpp"

#include <algorithm>
#include <unordered_set>

namespace isokern::ir {
namespace {

using Blocks = std::vector<BlockId>;

// Appends, in postorder, the blocks of `unvisited` that `start` reaches through them.
template <class Edges>
void search(BlockId start, std::unordered_set<BlockId>& unvisited, Edges edges, Blocks& postorder) {
  if (unvisited.erase(start) == 0) return;
  std::vector<std::pair<BlockId, std::size_t>> path{{start, 0}};
  while (!path.empty()) {
    auto& [block, taken] = path.back();
    const Blocks& next = edges(block);
    if (taken == next.size()) {
      postorder.push_back(block);
      path.pop_back();
    } else if (const BlockId to = next[next.size() - ++taken]; unvisited.erase(to) != 0) {
      path.emplace_back(to, 0);
    }
  }
}

// The strongly connected parts that have a cycle, by Kosaraju's two searches.
std::vector<Blocks> find_cycles(const FlowGraph& graph, const std::vector<Blocks>& predecessors,
                                const Blocks& blocks) {
  const auto forwards = [&](BlockId block) -> const Blocks& { return graph.blocks[block].successors; };
  const auto backwards = [&](BlockId block) -> const Blocks& { return predecessors[block]; };
  std::unordered_set<BlockId> unvisited(blocks.begin(), blocks.end());
  Blocks order;
  for (const BlockId block : blocks) search(block, unvisited, forwards, order);
  std::ranges::reverse(order);

  unvisited.insert(blocks.begin(), blocks.end());
  std::vector<Blocks> cycles;
  for (const BlockId block : order) {
    Blocks part;
    search(block, unvisited, backwards, part);
    if (part.size() > 1 || (part.size() == 1 && std::ranges::count(forwards(block), block) != 0))
      cycles.push_back(std::move(part));
  }
  return cycles;
}

// Copying blocks would also give one way in, but would copy barriers.
void add_dispatcher(FlowGraph& graph, const std::vector<Blocks>& predecessors, const Blocks& entries) {
  const std::uint64_t choice = graph.add_variable(Type::u32);
  const Position position = graph.blocks[entries[0]].position;

  BlockId header = entries[0];
  for (std::size_t i = 1; i < entries.size(); ++i) {
    BasicBlock test{{}, {entries[i], header}, graph.function.add_value(Type::boolean), position};
    const ValueId chosen = graph.function.add_value(Type::u32);
    test.code.push_back({.op = Op::read, .immediates = {choice}, .results = {chosen}});
    const ValueId number = graph.add_constant(test.code, Type::u32, i);
    test.code.push_back({.op = Op::eq, .operands = {chosen, number}, .results = {test.condition}});
    header = graph.add_block(std::move(test));
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    for (const BlockId from : predecessors[entries[i]]) {
      BasicBlock choose{{}, {header}, 0, position};
      const ValueId number = graph.add_constant(choose.code, Type::u32, i);
      choose.code.push_back({.op = Op::write, .immediates = {choice}, .operands = {number}});
      const BlockId added = graph.add_block(std::move(choose));
      *std::ranges::find(graph.blocks[from].successors, entries[i]) = added;
    }
  }
}

}  // namespace

BlockId FlowGraph::add_block(BasicBlock block) {
  blocks.push_back(std::move(block));
  return static_cast<BlockId>(blocks.size() - 1);
}

std::uint64_t FlowGraph::add_variable(Type type) {
  variables.push_back(type);
  return undeclared.emplace_back(variables.size() - 1);
}

ValueId FlowGraph::add_constant(Region& region, Type type, std::uint64_t bits) const {
  region.push_back({.op = Op::constant, .immediates = {bits}, .results = {function.add_value(type)}});
  return region.back().result();
}

Blocks FlowGraph::reverse_postorder() const {
  std::unordered_set<BlockId> unvisited;
  for (BlockId block = 0; block < blocks.size(); ++block) unvisited.insert(block);
  Blocks order;
  search(0, unvisited, [&](BlockId block) -> const Blocks& { return blocks[block].successors; }, order);
  std::ranges::reverse(order);
  return order;
}

std::vector<Blocks> FlowGraph::predecessors() const {
  std::vector<Blocks> found(blocks.size());
  for (const BlockId block : reverse_postorder()) {
    for (const BlockId next : blocks[block].successors) found[next].push_back(block);
  }
  return found;
}

// A dispatcher changes the graph, so the search starts again after each. They are rare.
LoopNest::LoopNest(FlowGraph& graph) {
  do {
    innermost_.assign(graph.blocks.size(), no_loop);
    outer_ = innermost_;
  } while (!find_loops(graph, graph.predecessors(), graph.reverse_postorder(), no_loop));
}

bool LoopNest::find_loops(FlowGraph& graph, const std::vector<Blocks>& predecessors, const Blocks& blocks,
                          BlockId outer) {
  if (depth(outer) > limits::nesting) throw TooDeep();
  for (Blocks& cycle : find_cycles(graph, predecessors, blocks)) {
    std::ranges::sort(cycle);
    const auto is_outside = [&](BlockId from) { return !std::ranges::binary_search(cycle, from); };
    Blocks entries;
    std::ranges::copy_if(cycle, std::back_inserter(entries),
                         [&](BlockId block) { return std::ranges::any_of(predecessors[block], is_outside); });
    if (entries.size() > 1) {
      add_dispatcher(graph, predecessors, entries);
      return false;
    }
    const BlockId header = entries[0];
    outer_[header] = outer;
    for (const BlockId block : cycle) innermost_[block] = header;
    std::erase(cycle, header);
    if (!find_loops(graph, predecessors, cycle, header)) return false;
  }
  return true;
}

bool LoopNest::contains(BlockId loop, BlockId block) const {
  BlockId found = innermost_[block];
  while (found != loop && found != no_loop) found = outer_[found];
  return found == loop;
}

unsigned LoopNest::depth(BlockId block) const {
  unsigned count = 0;
  for (BlockId loop = innermost_[block]; loop != no_loop; loop = outer_[loop]) ++count;
  return count;
}

}  // namespace isokern::ir
