#include "ir/liveness.hpp"

namespace isokern::ir {
namespace {

// Values and then labels are the nodes. An edge says that if one is live, the other is too.
class DependenceGraph {
 public:
  DependenceGraph(const Function& function, Values& local_of)
      : value_count_(static_cast<std::uint32_t>(function.types.size())),
        local_of_(local_of),
        constructs_(function.label_count),
        first_edge_(value_count_ + function.label_count) {
    add_region(function.body, function_label);
  }

  std::vector<bool> reachable() const {
    std::vector<bool> live(first_edge_.size());
    std::vector<std::uint32_t> pending{node(function_label)};
    while (!pending.empty()) {
      const std::uint32_t next = pending.back();
      pending.pop_back();
      if (live[next]) continue;
      live[next] = true;
      for (std::uint32_t edge = first_edge_[next]; edge != 0; edge = edges_[edge].next)
        pending.push_back(edges_[edge].to);
    }
    return live;
  }

 private:
  struct Edge {
    std::uint32_t to = 0, next = 0;
  };

  std::uint32_t node(Label label) const { return value_count_ + label; }

  void needs(std::uint32_t from, std::uint32_t to) {
    edges_.push_back({to, first_edge_[from]});
    first_edge_[from] = static_cast<std::uint32_t>(edges_.size() - 1);
  }

  void needs_instruction(std::uint32_t from, const Instruction& instruction, Label parent) {
    needs(from, node(parent));
    for (const ValueId operand : instruction.operands) needs(from, operand);
  }

  void needs_each(const Values& from, const Values& to) {
    for (std::size_t i = 0; i < from.size(); ++i) needs(from[i], to[i]);
  }

  void add_region(const Region& region, Label parent) {
    for (const Instruction& instruction : region) {
      if (instruction.op == Op::local) local_of_[instruction.result()] = instruction.result();
      if (instruction.op == Op::offset) local_of_[instruction.result()] = local_of_[instruction.operands[0]];

      if (is_construct(instruction.op)) {
        add_construct(instruction, parent);
      } else if (is_jump(instruction.op) && instruction.label != function_label) {
        const Instruction& target = *constructs_[instruction.label];
        needs(node(target.label), node(parent));
        needs_each(instruction.op == Op::break_ ? target.results : target.parameters, instruction.operands);
      } else if (is_store(instruction.op) && local_of_[instruction.operands[0]] != 0) {
        needs_instruction(local_of_[instruction.operands[0]], instruction, parent);
      } else if (is_jump(instruction.op) || kind_of(instruction.op) == Kind::writes) {
        needs_instruction(node(function_label), instruction, parent);
      } else {
        for (const ValueId result : instruction.results) needs_instruction(result, instruction, parent);
      }
    }
  }

  void add_construct(const Instruction& construct, Label parent) {
    const std::uint32_t self = node(construct.label);
    constructs_[construct.label] = &construct;
    needs(self, node(parent));
    if (construct.op == Op::if_) needs(self, construct.operands[0]);
    for (const ValueId result : construct.results) needs(result, self);
    needs_each(construct.parameters, construct.operands);
    for (const Region& region : construct.regions) add_region(region, construct.label);
  }

  std::uint32_t value_count_;
  Values& local_of_;
  std::vector<const Instruction*> constructs_;
  std::vector<std::uint32_t> first_edge_;
  std::vector<Edge> edges_{Edge{}};
};

}  // namespace

Liveness::Liveness(const Function& function) : local_of(function.types.size()) {
  values = DependenceGraph(function, local_of).reachable();
  labels.assign(values.begin() + std::ssize(function.types), values.end());
  values.resize(function.types.size());
}

}  // namespace isokern::ir
