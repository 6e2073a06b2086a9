#include "ir/function_builder.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "ir/variables.hpp"
#include "ir/verify.hpp"
#include "platform/text.hpp"

namespace isokern::ir {
namespace {
std::atomic<std::uint32_t> function_serials{0};
}

FunctionBuilder::FunctionBuilder(const Module& module, const Position& position, Function header)
    : module_(module), position_(position), function_(std::move(header)), serial_(++function_serials) {
  function_.position = position;
}

void FunctionBuilder::fail(const std::string& fault) const {
  throw InvalidIr(module_, function_, position_, fault);
}

std::uint64_t FunctionBuilder::handle_for(std::size_t index) const {
  return std::uint64_t{serial_} << 32 | index;
}

std::uint32_t FunctionBuilder::index_of(std::uint64_t handle, std::size_t count) const {
  if (handle >> 32 != serial_) fail("uses a traced value that belongs to another kernel");
  const auto index = static_cast<std::uint32_t>(handle);
  if (index >= count) fail("uses a handle of the wrong kind");
  return index;
}

void FunctionBuilder::require_in_scope(const Origin& origin) const {
  if (scope_is_open_[origin.scope]) return;
  fail(format(
      "uses a traced value outside the branch or loop that made it (near line $); declare it before that",
      origin.position.line));
}

ValueId FunctionBuilder::value(ik_value handle) const {
  const ValueId id = index_of(handle, value_origins_.size());
  require_in_scope(value_origins_[id]);
  return id;
}

Values FunctionBuilder::values(std::span<const ik_value> handles) const {
  Values ids;
  for (const ik_value handle : handles) ids.push_back(value(handle));
  return ids;
}

std::uint32_t FunctionBuilder::variable_in_scope(ik_variable handle) const {
  const std::uint32_t index = index_of(handle, variables_.size());
  require_in_scope(variables_[index].origin);
  return index;
}

ValueId FunctionBuilder::add_value(Type type) {
  value_origins_.push_back({scopes_.empty() ? 0 : scopes_.back().number, position_});
  return function_.add_value(type);
}

Region& FunctionBuilder::region() {
  return scopes_.empty() ? blocks_[entered_].code : scopes_.back().construct.regions[scopes_.back().arm];
}

bool FunctionBuilder::region_has_ended() {
  return !blocks_[entered_].successors.empty() || (!region().empty() && is_jump(region().back().op));
}

void FunctionBuilder::append(Instruction added) {
  if (region_has_ended()) fail("has code after a jump");
  if (!is_internal(added.op) && ++instruction_count_ > limits::instructions) {
    fail(format("has more than $ instructions; a plain C++ loop is unrolled, and ik::range is not",
                limits::instructions));
  }
  if (!is_construct(added.op)) added.position = position_;
  region().push_back(std::move(added));
}

ik_value FunctionBuilder::parameter(Type type, Parameter details) {
  details.value = add_value(type);
  value_origins_.back().scope = 0;
  function_.parameters.push_back(details);
  return handle_for(details.value);
}

void FunctionBuilder::set_rank(std::uint32_t rank) {
  if (function_.rank != 0 && function_.rank != rank) {
    fail(format("takes its grid to have both $ and $ dimensions", function_.rank, rank));
  }
  function_.rank = rank;
}

std::vector<ik_value> FunctionBuilder::instruction(Op op, std::span<const Type> results,
                                                   std::span<const ik_value> operands,
                                                   const Immediates& immediates) {
  Instruction added{.op = op, .position = position_, .immediates = immediates, .operands = values(operands)};
  std::vector<ik_value> handles;
  for (const Type type : results) {
    added.results.push_back(add_value(type));
    handles.push_back(handle_for(added.results.back()));
  }
  if (op != Op::call) verify_operation(module_, function_, added, Stage::stored);
  append(std::move(added));
  return handles;
}

ik_variable FunctionBuilder::variable(ik_value initial) {
  const ValueId id = value(initial);
  append({.op = Op::declare, .immediates = {variables_.size()}, .operands = {id}});
  variables_.push_back({function_.type(id), {scopes_.empty() ? 0 : scopes_.back().number, position_}});
  return handle_for(variables_.size() - 1);
}

ik_value FunctionBuilder::read(ik_variable handle) {
  const std::uint32_t index = variable_in_scope(handle);
  const ValueId result = add_value(variables_[index].type);
  append({.op = Op::read, .immediates = {index}, .results = {result}});
  return handle_for(result);
}

void FunctionBuilder::write(ik_variable handle, ik_value written) {
  const std::uint32_t index = variable_in_scope(handle);
  const Variable& target = variables_[index];
  const ValueId id = value(written);
  if (function_.type(id) != target.type) {
    fail(format("writes $ to a variable of type $", name_of(function_.type(id)), name_of(target.type)));
  }
  append({.op = Op::write, .immediates = {index}, .operands = {id}});
}

ik_label FunctionBuilder::push(Instruction construct, std::size_t arm) {
  if (scopes_.size() >= limits::nesting)
    fail(format("nests branches and loops more than $ deep", limits::nesting));
  const ik_label handle = handle_for(construct.label);
  scopes_.push_back({std::move(construct), arm, static_cast<std::uint32_t>(scope_is_open_.size())});
  scope_is_open_.push_back(true);
  return handle;
}

ik_label FunctionBuilder::open(Op construct, std::span<const ik_value> operands) {
  Instruction opened{
      .op = construct, .label = function_.add_label(), .position = position_, .operands = values(operands)};
  opened.regions.resize(construct == Op::if_ ? 2 : 1);
  pending_else_.resize(function_.label_count);
  if (construct == Op::if_) {
    if (function_.type(opened.operands[0]) != Type::boolean) fail("branches on a value that is not a bool");
    pending_else_[opened.label] = opened.operands[0];
  }
  return push(std::move(opened), 0);
}

ik_label FunctionBuilder::open_else(ik_label ended_if) {
  const Label label = index_of(ended_if, pending_else_.size());
  const ValueId condition = std::exchange(pending_else_[label], 0);
  if (condition == 0) fail("has an `else` without its `if`");
  if (!region_has_ended() && !region().empty() && region().back().op == Op::if_ &&
      region().back().label == label) {
    Instruction reopened = std::move(region().back());
    region().pop_back();
    reopened.regions[1].clear();
    return push(std::move(reopened), 1);
  }
  // Something came between, such as a lambda's captures. Test the same condition again.
  const ik_value condition_handle = handle_for(condition);
  const ik_label fresh = open(Op::if_, {&condition_handle, 1});
  pending_else_.back() = 0;
  scopes_.back().arm = 1;
  return fresh;
}

void FunctionBuilder::close(ik_label label) {
  if (scopes_.empty() || scopes_.back().construct.label != index_of(label, function_.label_count)) {
    fail("ends a branch or loop while one inside it is still open");
  }
  Instruction construct = std::move(scopes_.back().construct);
  scope_is_open_[scopes_.back().number] = false;
  scopes_.pop_back();
  for (Region& arm : construct.regions) {
    if (!arm.empty() && is_jump(arm.back().op)) continue;
    arm.push_back({.op = construct.op == Op::loop ? Op::continue_ : Op::break_,
                   .label = construct.label,
                   .position = construct.position});
  }
  append(std::move(construct));
}

void FunctionBuilder::jump(Op op, ik_label label) {
  const Label target = index_of(label, function_.label_count);
  const auto scope =
      std::ranges::find(scopes_, target, [](const Scope& open) { return open.construct.label; });
  if (scope == scopes_.end()) fail("jumps to a label that it is not inside");
  if (op == Op::continue_ && scope->construct.op != Op::loop) fail("continues what is not a loop");
  append({.op = op, .label = target});
}

void FunctionBuilder::add_return(std::span<const ik_value> results) {
  append({.op = Op::break_, .label = function_label, .operands = values(results)});
}

std::uint64_t FunctionBuilder::add_basic_block() {
  if (blocks_.size() > limits::instructions)
    fail(format("has more than $ basic blocks", limits::instructions));
  blocks_.emplace_back().position = position_;
  return handle_for(blocks_.size() - 1);
}

BlockId FunctionBuilder::basic_block(std::uint64_t handle) const {
  const BlockId block = index_of(handle, blocks_.size());
  if (block == 0) fail("uses a handle of the wrong kind");
  return block;
}

void FunctionBuilder::require_no_open_scope() const {
  if (!scopes_.empty()) fail("leaves a basic block while a branch or loop in it is still open");
}

void FunctionBuilder::enter(std::uint64_t block) {
  require_no_open_scope();
  entered_ = basic_block(block);
}

void FunctionBuilder::branch(std::span<const ik_value> condition, std::span<const std::uint64_t> successors) {
  require_no_open_scope();
  if (region_has_ended()) fail("has code after a jump");
  BasicBlock& block = blocks_[entered_];
  block.position = position_;
  for (const ValueId tested : values(condition)) {
    if (function_.type(tested) != Type::boolean) fail("branches on a value that is not a bool");
    block.condition = tested;
  }
  for (const std::uint64_t next : successors) block.successors.push_back(basic_block(next));
}

Function FunctionBuilder::finish(std::span<const ik_value> results) {
  if (!scopes_.empty()) fail("ends while a branch or loop is still open");
  if (!region_has_ended()) add_return(results);
  FlowGraph graph{function_, std::move(blocks_), {}};
  for (const Variable& variable : variables_) graph.variables.push_back(variable.type);
  if (graph.blocks.size() == 1) {
    function_.body = std::move(graph.blocks[0].code);
  } else {
    for (const BlockId reached : graph.reverse_postorder()) {
      const BasicBlock& block = graph.blocks[reached];
      if (block.successors.empty() && (block.code.empty() || !is_jump(block.code.back().op)))
        fail("has a basic block that neither branches nor returns");
    }
    try {
      structurise(graph);
    } catch (const TooDeep&) {
      fail(format("nests branches and loops more than $ deep", limits::nesting));
    }
  }
  promote_variables(function_, graph.variables.size());
  return std::move(function_);
}

}  // namespace isokern::ir
