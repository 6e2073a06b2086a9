// Control flow as compilers leave it: basic blocks, and branches between any of them.
#pragma once

#include "ir/module.hpp"

namespace isokern::ir {

using BlockId = std::uint32_t;

struct BasicBlock {
  Region code;                      // with no successors, it ends in a return
  std::vector<BlockId> successors;  // with two, the first is taken if `condition` holds
  ValueId condition = 0;
  Position position;
};

// Block 0 is the entry, and nothing leads to it.
struct FlowGraph {
  Function& function;
  std::vector<BasicBlock> blocks;
  std::vector<Type> variables;  // the function's, by number
  std::vector<std::uint64_t> undeclared{};

  BlockId add_block(BasicBlock block);
  // It is declared, as zero, at the start of the function.
  std::uint64_t add_variable(Type type);
  ValueId add_constant(Region& region, Type type, std::uint64_t bits) const;
  // Only those that the entry reaches. Each comes after all that lead to it, except by a loop's way back.
  std::vector<BlockId> reverse_postorder() const;
  std::vector<std::vector<BlockId>> predecessors() const;
};

// A loop is named by its header, its only way in.
class LoopNest {
 public:
  static constexpr BlockId no_loop = 0;

  // Gives each cycle that has several ways in one header, which chooses between them by a variable.
  explicit LoopNest(FlowGraph& graph);

  bool is_header(BlockId block) const { return block != no_loop && innermost_[block] == block; }
  // The innermost loop around the block, not counting one that it heads.
  BlockId around(BlockId block) const { return is_header(block) ? outer_[block] : innermost_[block]; }
  BlockId innermost(BlockId block) const { return innermost_[block]; }
  bool contains(BlockId loop, BlockId block) const;
  unsigned depth(BlockId block) const;
  // A header takes its whole loop along.
  void move_into(BlockId block, BlockId loop) { (is_header(block) ? outer_ : innermost_)[block] = loop; }

 private:
  // False if it had to change the graph.
  bool find_loops(FlowGraph& graph, const std::vector<std::vector<BlockId>>& predecessors,
                  const std::vector<BlockId>& blocks, BlockId outer);

  std::vector<BlockId> innermost_, outer_;
};

// Thrown where a graph would nest too deeply.
struct TooDeep {};

// Under masks, a lane that has left a loop waits there for the others, so one that won a lock would never
// release it. This counts what follows such a loop as part of it, up to a group operation, at which every
// lane is needed. Blocks must have been split there, by the other function, before the loops were found.
void keep_exits_in_waiting_loops(const FlowGraph& graph, LoopNest& loops);
void split_before_group_operations(FlowGraph& graph);

// Sets the function's body to the same flow in ifs, loops and blocks. No code is copied.
void structurise(FlowGraph& graph);

}  // namespace isokern::ir
