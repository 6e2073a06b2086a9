// Seeded random graphs of basic blocks, most of them irreducible, against a direct walk of the same graph.
#include <optional>
#include <random>

#include "isokern/c/flow.h"
#include "support/each.hpp"

namespace {

using Word = std::uint32_t;
using ik::detail::check;
using ik::detail::make;

constexpr Word most_steps = 40;

// The last node returns. Every way back has a way forward beside it, which is taken once the steps run out.
struct Node {
  std::size_t forward;
  std::optional<std::size_t> other;
  std::size_t uses = 0;  // a node that dominates this one
  bool is_uniform = false, watches = false;
};
using Graph = std::vector<Node>;

std::vector<bool> reached_without(const Graph& graph, std::size_t removed) {
  std::vector<bool> reached(graph.size() + 1);
  std::vector<std::size_t> pending{0};
  while (!pending.empty()) {
    const std::size_t at = pending.back();
    pending.pop_back();
    if (at == removed || reached[at]) continue;
    reached[at] = true;
    if (at < graph.size()) pending.insert(pending.end(), {graph[at].forward, graph[at].other.value_or(at)});
  }
  return reached;
}

Graph random_graph(unsigned seed) {
  std::mt19937 random(seed);
  Graph graph(2 + random() % 14);
  for (std::size_t i = 0; i < graph.size(); ++i) {
    graph[i] = {std::min<std::size_t>(i + 1 + random() % 5 / 3, graph.size()), std::nullopt, 0,
                random() % 4 == 0, random() % 8 == 0};
    if (random() % 4 != 0) graph[i].other = random() % (graph.size() + 1);
  }
  for (std::size_t removed = 1; removed < graph.size(); ++removed) {
    const std::vector<bool> reached = reached_without(graph, removed);
    for (std::size_t i = removed + 1; i < graph.size(); ++i) {
      if (!reached[i] && random() % 3 != 0) graph[i].uses = removed;
    }
  }
  return graph;
}

template <class W>
W mixed(const W& state, const W& earlier, std::size_t node) {
  return (state ^ earlier >> 7U) * 2654435761U + static_cast<Word>(node);
}

Word walk(const Graph& graph, Word state) {
  std::vector<Word> made(graph.size());
  for (Word at = 0, steps = 1; at != graph.size(); ++steps) {
    const Node& node = graph[at];
    state = made[at] = mixed(state, at == 0 ? state : made[node.uses], at);
    const bool turns = steps < most_steps && ((node.is_uniform ? steps : state >> 20U) & 1U) != 0U;
    at = static_cast<Word>(node.other && turns ? *node.other : node.forward);
  }
  return state;
}

void trace(const Graph& graph, Value<Word>& state, View<Word> zero) {
  std::vector<ik_basic_block> blocks(graph.size() + 1);
  for (ik_basic_block& block : blocks) block = make(ik_build_basic_block);
  std::vector<ik_value> made;
  Value<Word> steps = 0U;
  check(ik_build_goto(blocks[0]));
  for (const Node& node : graph) {
    const std::size_t at = made.size();
    check(ik_build_enter(blocks[at]));
    // A loop that branches on an atomic load keeps its exits inside it.
    if (node.watches) state += ik::atomic_load(zero[0]);
    state = mixed(state, at == 0 ? state : Value<Word>(ik::detail::Computed{made[node.uses]}), at);
    made.push_back(state.current());
    const Value<bool> turns = ++steps < most_steps && ((node.is_uniform ? steps : state >> 20U) & 1U) != 0U;
    check(node.other ? ik_build_branch(turns.current(), blocks[*node.other], blocks[node.forward])
                     : ik_build_goto(blocks[node.forward]));
  }
  check(ik_build_enter(blocks.back()));
}

// --gtest_repeat=N goes on to new seeds.
TEST(FlowGraphs, AgreeWithADirectWalk) {
  static unsigned seed = 0;
  for (int count = 0; count < 25 && !HasFailure(); ++count) {
    const Graph graph = random_graph(++seed);
    const ik::Kernel kernel = [&](View<Word> zero, View<Word> out) {
      Value<Word> state = ik::index();
      trace(graph, state, zero);
      out[ik::index()] = state;
    };
    ik::Array<Word> zero(1), out(70);
    kernel.launch(out.size(), zero, out);
    const auto results = out.read();
    for (Word item = 0; item < results.size(); ++item)
      ASSERT_EQ(results[item], walk(graph, item)) << "seed " << seed << ", item " << item << "\n"
                                                  << kernel.module().text();
  }
}

TEST(FlowGraphs, ABlockThatIsNotEndedIsRefused) {
  const auto build = [] {
    const ik::Kernel kernel = [](View<Word> out) {
      const ik_basic_block left = make(ik_build_basic_block), right = make(ik_build_basic_block);
      check(ik_build_branch((out[0] == 0U).current(), left, right));
      check(ik_build_enter(right));
    };
    kernel.module();
  };
  EXPECT_THAT(build, testing::ThrowsMessage<ik::Error>(testing::HasSubstr("neither branches nor returns")));
}

}  // namespace
