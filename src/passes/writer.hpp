// What passes use to write instructions, and to rewrite a function in one walk.
#pragma once

#include <optional>
#include <utility>

#include "ir/module.hpp"

namespace isokern::passes {

using namespace ir;

// How a pure value was made. Any other has the operation `call`.
struct Definition {
  Op op = Op::call;
  std::array<ValueId, 3> operands{};
  std::uint64_t immediate = 0;
};

class Writer {
 public:
  explicit Writer(Function& function) : function_(function) {}

  Type type(ValueId value) const { return function_.type(value); }
  Definition definition(ValueId value) const {
    return value < definitions_.size() ? definitions_[value] : Definition{};
  }
  std::optional<std::uint64_t> constant_bits(ValueId value) const;
  // Sign-extended, whatever its type.
  std::optional<std::int64_t> integer_constant(ValueId value) const;

  void append(Instruction instruction);
  ValueId emit(Op op, Type result, Values operands, Immediates immediates = {});
  // For an operation whose result has its first operand's type, or is a comparison's.
  ValueId emit(Op op, Values operands);
  ValueId constant(Type result, std::uint64_t bits);
  void jump(Op op, Label label, Values operands = {});

  ValueId read(std::uint64_t variable, Type result) { return emit(Op::read, result, {}, {variable}); }
  void write(std::uint64_t variable, ValueId value) { emit(Op::write, Type::none, {value}, {variable}); }
  std::uint64_t declare(ValueId initial);
  // Call it once, after the last rewrite, if any variable was declared.
  void promote_variables();

  // Makes later operands that name `old` name `replacement`.
  void replace(ValueId old, ValueId replacement);
  ValueId current(ValueId value) const;

  template <class Fill>
  void write_into(Region& region, Fill&& fill) {
    Region* const outer = std::exchange(region_, &region);
    const Position position = position_;
    fill();
    region_ = outer;
    position_ = position;
  }

  // The instructions that `fill` writes.
  template <class Fill>
  Region collect(Fill&& fill) {
    Region region;
    write_into(region, fill);
    return region;
  }

  // Hands each instruction over with its operands brought up to date, to be appended or replaced.
  template <class Visit>
  void take_each(Region& region, Visit&& visit) {
    if (region_->empty()) region_->reserve(region.size());
    for (Instruction& instruction : region) {
      if (has_jumped()) return;
      position_ = instruction.position;
      for (ValueId& operand : instruction.operands) operand = current(operand);
      visit(instruction);
    }
  }

  // Writes `if (condition) { body }`, with no results.
  template <class Body>
  void when(ValueId condition, Body&& body) {
    Instruction branch{.op = Op::if_, .label = function_.add_label(), .operands = {condition}};
    branch.regions.push_back(collect([&] {
      body();
      if (!has_jumped()) jump(Op::break_, branch.label);
    }));
    branch.regions.push_back(collect([&] { jump(Op::break_, branch.label); }));
    append(std::move(branch));
  }

  // Writes a loop that calls body(counter) for 0, step, ... below `limit`, which is at least 1. The counter
  // is a u16, so that its bound is plain to see.
  template <class Body>
  void count_up(ValueId limit, unsigned step, Body&& body) {
    const ValueId counter = function_.add_value(Type::u16);
    Instruction loop{.op = Op::loop,
                     .label = function_.add_label(),
                     .operands = {constant(Type::u16, 0)},
                     .parameters = {counter}};
    loop.regions.push_back(collect([&] {
      body(emit(Op::convert, Type::i64, {counter}));
      const ValueId next = emit(Op::add, {counter, constant(Type::u16, step)});
      when(emit(Op::le, {limit, next}), [&] { jump(Op::break_, loop.label); });
      jump(Op::continue_, loop.label, {next});
    }));
    append(std::move(loop));
  }

  // array[index], for an array of this type. A bool is kept as a byte.
  ValueId load_element(ValueId array, ValueId index, Type element);
  void store_element(ValueId array, ValueId index, ValueId value);

  // Walks the function. `visit` returns true if it has written something in place of the instruction.
  template <class Visit>
  void rewrite(Visit&& visit) {
    rewrite(function_.body, visit);
  }

  // Writes a copy of another function's body, which gives `results`. Its data is renumbered by
  // `data_indices`.
  void inline_function(const Function& callee, const Values& arguments, const Values& results,
                       const std::vector<std::size_t>* data_indices = nullptr);

  bool has_jumped() const { return !region_->empty() && is_jump(region_->back().op); }

 private:
  template <class Visit>
  void rewrite(Region& region, Visit& visit) {
    region = collect([&] {
      take_each(region, [&](Instruction& instruction) {
        if (visit(instruction)) return;
        for (Region& inner : instruction.regions) rewrite(inner, visit);
        append(std::move(instruction));
      });
    });
  }

  Function& function_;
  Region* region_ = nullptr;
  Position position_;
  std::vector<Definition> definitions_;
  Values replacements_;
  std::uint64_t variable_count_ = 0;
};

// An i64, counted with x fastest.
ValueId item_in_group(Writer& out, std::uint32_t rank);

}  // namespace isokern::passes
