// After Norman Ramsey, "Beyond Relooper" (2022): each block is written inside or after its dominator.
#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "ir/flow_graph.hpp"

namespace isokern::ir {
namespace {

// Past this, a chain of else-ifs is written as a row of ifs.
constexpr unsigned comfortable_height = 24;
// Of branches inside branches, most of which are flattened. It bounds the recursion.
constexpr unsigned deepest_branch = 2000;

struct Tree {
  Region code;
  unsigned height = 0;

  void append(Tree more) {
    std::ranges::move(more.code, std::back_inserter(code));
    height = std::max(height, more.height);
  }
  void add_construct(Instruction construct, unsigned inner_height) {
    if (inner_height >= limits::nesting) throw TooDeep();
    code.push_back(std::move(construct));
    height = std::max(height, inner_height + 1);
  }
};

class TreeWriter {
 public:
  TreeWriter(FlowGraph& graph, const LoopNest& loops)
      : graph_(graph), loops_(loops), places_(graph.blocks.size()) {
    place_blocks();
  }

  Region run() { return written(0).code; }

 private:
  struct Place {
    bool is_inlined = true;           // where its only predecessor branches to it
    std::vector<BlockId> after_code;  // where its own branches meet again, in order
    std::vector<BlockId> after_loop;
    Label arrive = 0, repeat = 0;
    unsigned arrivals = 0;
  };

  void place_blocks() {
    const std::vector<BlockId> order = graph_.reverse_postorder();
    const auto predecessors = graph_.predecessors();
    std::vector<std::size_t> rank(graph_.blocks.size());
    for (std::size_t i = 0; i < order.size(); ++i) rank[order[i]] = i;

    // With one way into every loop, one pass over the forward edges finds the dominators.
    std::vector<BlockId> dominators(graph_.blocks.size());
    for (const BlockId block : std::span(order).subspan(1)) {
      BlockId dominator = 0;
      unsigned ways_in = 0;
      for (BlockId from : predecessors[block]) {
        if (rank[from] >= rank[block]) continue;
        if (ways_in++ == 0) dominator = from;
        while (dominator != from) {
          BlockId& later = rank[dominator] > rank[from] ? dominator : from;
          later = dominators[later];
        }
      }
      dominators[block] = dominator;

      // Left inside its loop, a barrier would be reached by each item in the round when it happens to leave.
      BlockId left = LoopNest::no_loop;
      for (BlockId loop = loops_.innermost(dominator); !loops_.contains(loop, block);
           loop = loops_.around(loop))
        left = loop;
      if (left == LoopNest::no_loop && ways_in == 1) continue;
      places_[block].is_inlined = false;
      (left != LoopNest::no_loop ? places_[left].after_loop : places_[dominator].after_code).push_back(block);
    }
  }

  // Labels are made from the outside in, so the greater is the nearer.
  void make_labels(std::span<const BlockId> followers) {
    for (auto next = followers.rbegin(); next != followers.rend(); ++next)
      places_[*next].arrive = graph_.function.add_label();
  }

  Tree written(BlockId block) {
    Tree tree;
    while (const std::optional<BlockId> next = write_start(block, tree)) block = *next;
    return tree;
  }

  // Each write_ function gives the block whose code comes next, if any, so that long rows need no recursion.
  std::optional<BlockId> write_start(BlockId block, Tree& tree) {
    if (!loops_.is_header(block)) return write_code(block, tree);
    Place& place = places_[block];
    make_labels(place.after_loop);
    const Label label =
        place.after_loop.empty() ? graph_.function.add_label() : places_[place.after_loop[0]].arrive;
    place.repeat = label;

    Tree body;
    if (const std::optional<BlockId> next = write_code(block, body)) body.append(written(*next));
    Instruction loop{.op = Op::loop, .label = label, .position = graph_.blocks[block].position};
    loop.regions.push_back(std::move(body.code));
    Tree inner;
    inner.add_construct(std::move(loop), body.height);
    if (place.after_loop.empty()) add_unreachable_return(inner.code);
    return write_followers(std::move(inner), place.after_loop, true, tree);
  }

  std::optional<BlockId> write_code(BlockId id, Tree& tree) {
    BasicBlock& block = graph_.blocks[id];
    tree.append({std::move(block.code)});
    if (block.successors.size() == 1 && places_[block.successors[0]].is_inlined &&
        !repeats(id, block.successors[0]))
      return block.successors[0];
    if (block.successors.size() == 1) tree.append(going(id, block.successors[0]));
    if (block.successors.size() != 2) return std::nullopt;

    make_labels(places_[id].after_code);
    return write_followers(branch(id), places_[id].after_code, false, tree);
  }

  std::optional<BlockId> write_followers(Tree inner, std::span<const BlockId> followers, bool after_loop,
                                         Tree& tree) {
    for (const BlockId& follower : followers) {
      if (!after_loop || &follower != followers.data()) enclose(inner, places_[follower]);
      if (&follower != &followers.back()) inner.append(written(follower));
    }
    tree.append(std::move(inner));
    return followers.empty() ? std::nullopt : std::optional(followers.back());
  }

  static void enclose(Tree& tree, const Place& follower) {
    if (follower.arrivals == 1 && tree.code.back().label == follower.arrive) return tree.code.pop_back();
    Instruction block{.op = Op::block, .label = follower.arrive};
    block.regions.push_back(std::exchange(tree.code, {}));
    tree.add_construct(std::move(block), tree.height);
  }

  bool repeats(BlockId from, BlockId to) const { return loops_.is_header(to) && loops_.contains(to, from); }

  Tree going(BlockId from, BlockId to) {
    Place& place = places_[to];
    const Position position = graph_.blocks[from].position;
    if (repeats(from, to)) return {{{.op = Op::continue_, .label = place.repeat, .position = position}}};
    if (place.is_inlined) return written(to);
    ++place.arrivals;
    arriving_.resize(graph_.function.label_count);
    arriving_[place.arrive] = to;
    return {{{.op = Op::break_, .label = place.arrive, .position = position}}};
  }

  // Masks are cheapest where the arms of an `if` end together, or one leaves and the code goes on.
  Tree branch(BlockId id) {
    if (++depth_ > deepest_branch) throw TooDeep();
    const BasicBlock& block = graph_.blocks[id];
    std::array arms{going(id, block.successors[0]), going(id, block.successors[1])};
    --depth_;
    Instruction choice{.op = Op::if_,
                       .label = graph_.function.add_label(),
                       .position = block.position,
                       .operands = {block.condition}};
    const Instruction end{.op = Op::break_, .label = choice.label, .position = block.position};
    const auto nearness = [&](std::size_t arm) {
      return std::pair(arms[arm].code.back().label, arms[arm].code.back().op == Op::continue_);
    };

    Tree after;
    if (std::max(arms[0].height, arms[1].height) >= comfortable_height) {
      after = std::exchange(arms[arms[0].height > arms[1].height ? 0 : 1], {{end}});
    } else if (nearness(0) != nearness(1) || !arms[0].code.back().operands.empty()) {
      after = std::exchange(arms[nearness(0) > nearness(1) ? 0 : 1], {{end}});
    } else {
      after.code.push_back(std::exchange(arms[0].code.back(), end));
      arms[1].code.back() = end;
      if (const Instruction& jump = after.code[0]; jump.op == Op::break_ && jump.label != function_label)
        --places_[arriving_[jump.label]].arrivals;
    }
    for (Tree& arm : arms) choice.regions.push_back(std::move(arm.code));
    Tree tree;
    tree.add_construct(std::move(choice), std::max(arms[0].height, arms[1].height));
    tree.append(std::move(after));
    return tree;
  }

  void add_unreachable_return(Region& region) const {
    Values results;
    for (const Type type : graph_.function.result_types)
      results.push_back(graph_.add_constant(region, type, 0));
    region.push_back({.op = Op::break_, .label = function_label, .operands = results});
  }

  FlowGraph& graph_;
  const LoopNest& loops_;
  std::vector<Place> places_;
  std::vector<BlockId> arriving_;  // by label
  unsigned depth_ = 0;
};

// A value that is used outside the region where it was made travels in a variable.
class Carrier {
 public:
  explicit Carrier(FlowGraph& graph)
      : graph_(graph), visible_(graph.function.types.size()), variables_(visible_.size()) {
    for (const Parameter& parameter : graph.function.parameters) visible_[parameter.value] = true;
  }

  void run(Region& body) {
    add_reads(body);
    add_writes(body);
  }

 private:
  void add_reads(Region& region) {
    Region rewritten;
    Values made;
    for (Instruction& instruction : region) {
      for (ValueId& operand : instruction.operands) {
        if (visible_[operand]) continue;
        const Type type = graph_.function.type(operand);
        std::optional<std::uint64_t>& variable = variables_[operand];
        if (!variable) variable = graph_.add_variable(type);
        operand = graph_.function.add_value(type);
        rewritten.push_back({.op = Op::read, .immediates = {*variable}, .results = {operand}});
      }
      for (Region& inner : instruction.regions) add_reads(inner);
      for (const ValueId result : instruction.results) {
        made.push_back(result);
        visible_[result] = true;
      }
      rewritten.push_back(std::move(instruction));
    }
    for (const ValueId value : made) visible_[value] = false;
    region = std::move(rewritten);
  }

  void add_writes(Region& region) {
    for (Instruction& instruction : std::exchange(region, {})) {
      for (Region& inner : instruction.regions) add_writes(inner);
      const Values results = region.emplace_back(std::move(instruction)).results;
      for (const ValueId result : results) {
        if (result < variables_.size() && variables_[result])
          region.push_back({.op = Op::write, .immediates = {*variables_[result]}, .operands = {result}});
      }
    }
  }

  FlowGraph& graph_;
  std::vector<bool> visible_;
  std::vector<std::optional<std::uint64_t>> variables_;
};

// A block that only hands values on is part of the edge that leads to it. A loop's exits then mostly go to
// one place, where they need one mask.
void keep_edges_in_loops(const FlowGraph& graph, LoopNest& loops) {
  const auto predecessors = graph.predecessors();
  const auto hands_on = [](const Instruction& i) { return i.op == Op::write || i.op == Op::constant; };
  for (const BlockId id : graph.reverse_postorder()) {
    const BasicBlock& block = graph.blocks[id];
    if (predecessors[id].size() == 1 && block.successors.size() == 1 &&
        std::ranges::all_of(block.code, hands_on))
      loops.move_into(id, loops.innermost(predecessors[id][0]));
  }
}

}  // namespace

void structurise(FlowGraph& graph) {
  for (BasicBlock& block : std::span(graph.blocks).subspan(1)) {
    for (Instruction& instruction : block.code) {
      if (instruction.op != Op::declare) continue;
      instruction.op = Op::write;
      graph.undeclared.push_back(instruction.immediates[0]);
    }
  }
  split_before_group_operations(graph);
  LoopNest loops(graph);
  keep_edges_in_loops(graph, loops);
  keep_exits_in_waiting_loops(graph, loops);
  Region tree = TreeWriter(graph, loops).run();
  Carrier(graph).run(tree);

  Region& body = graph.function.body;
  for (const std::uint64_t variable : graph.undeclared) {
    const ValueId zero = graph.add_constant(body, graph.variables[variable], 0);
    body.push_back({.op = Op::declare, .immediates = {variable}, .operands = {zero}});
  }
  std::ranges::move(tree, std::back_inserter(body));
}

}  // namespace isokern::ir
