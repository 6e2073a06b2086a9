#pragma once

#include <span>

#include "ir/flow_graph.hpp"

namespace isokern::ir {

// Builds one function for a front end, and checks each step, so that an error has the user's line.
class FunctionBuilder {
 public:
  // `position` is the front end's current one, and outlives the builder.
  FunctionBuilder(const Module& module, const Position& position, Function header);

  [[noreturn]] void fail(const std::string& fault) const;

  ik_value parameter(Type type, Parameter details);
  void set_rank(std::uint32_t rank);
  std::vector<ik_value> instruction(Op op, std::span<const Type> results, std::span<const ik_value> operands,
                                    const Immediates& immediates);

  ik_variable variable(ik_value initial);
  ik_value read(ik_variable handle);
  void write(ik_variable handle, ik_value written);

  ik_label open(Op construct, std::span<const ik_value> operands);
  ik_label open_else(ik_label ended_if);
  void close(ik_label label);
  void jump(Op op, ik_label label);
  void add_return(std::span<const ik_value> results);

  std::uint64_t add_basic_block();
  void enter(std::uint64_t block);
  void branch(std::span<const ik_value> condition, std::span<const std::uint64_t> successors);

  Function finish(std::span<const ik_value> results);

 private:
  struct Origin {
    std::uint32_t scope = 0;
    Position position;
  };
  struct Variable {
    Type type = Type::none;
    Origin origin;
  };
  struct Scope {
    Instruction construct;
    std::size_t arm = 0;
    std::uint32_t number = 0;
  };

  std::uint64_t handle_for(std::size_t index) const;
  std::uint32_t index_of(std::uint64_t handle, std::size_t count) const;
  void require_in_scope(const Origin& origin) const;
  ValueId value(ik_value handle) const;
  Values values(std::span<const ik_value> handles) const;
  std::uint32_t variable_in_scope(ik_variable handle) const;
  ValueId add_value(Type type);

  BlockId basic_block(std::uint64_t handle) const;
  void require_no_open_scope() const;
  Region& region();
  bool region_has_ended();
  void append(Instruction added);
  ik_label push(Instruction construct, std::size_t arm);

  const Module& module_;
  const Position& position_;
  Function function_;
  std::uint32_t serial_;
  std::uint64_t instruction_count_ = 0;
  std::vector<BasicBlock> blocks_{1};
  BlockId entered_ = 0;
  std::vector<Scope> scopes_;
  std::vector<bool> scope_is_open_{true};
  std::vector<Origin> value_origins_{Origin{}};
  std::vector<Variable> variables_;
  Values pending_else_;  // by label: the condition of an ended `if` whose other arm is still empty
};

}  // namespace isokern::ir
