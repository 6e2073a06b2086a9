#include "passes/writer.hpp"

#include <algorithm>

#include "ir/variables.hpp"

namespace isokern::passes {

std::optional<std::uint64_t> Writer::constant_bits(ValueId value) const {
  const Definition made = definition(value);
  return made.op == Op::constant ? std::optional(made.immediate) : std::nullopt;
}

std::optional<std::int64_t> Writer::integer_constant(ValueId value) const {
  const auto bits = constant_bits(value);
  return bits && is_integer(type(value)) ? std::optional(sign_extended(type(value), *bits)) : std::nullopt;
}

void Writer::append(Instruction instruction) {
  if (instruction.position.file == 0) instruction.position = position_;
  if (is_pure(instruction.op)) {
    definitions_.resize(function_.types.size());
    Definition& made = definitions_[instruction.result()] = {instruction.op, {}, instruction.immediates[0]};
    std::ranges::copy(instruction.operands, made.operands.begin());
  }
  region_->push_back(std::move(instruction));
}

ValueId Writer::emit(Op op, Type result, Values operands, Immediates immediates) {
  const ValueId value = result == Type::none ? 0 : function_.add_value(result);
  append({.op = op,
          .immediates = immediates,
          .operands = std::move(operands),
          .results = value == 0 ? Values{} : Values{value}});
  return value;
}

ValueId Writer::emit(Op op, Values operands) {
  const Type result =
      describe(op).form == Form::compare ? Type::boolean : type(operands[op == Op::select ? 1 : 0]);
  return emit(op, result, std::move(operands));
}

ValueId Writer::constant(Type result, std::uint64_t bits) {
  return emit(Op::constant, result, {}, {bits & all_ones(result)});
}

void Writer::jump(Op op, Label label, Values operands) {
  append({.op = op, .label = label, .operands = std::move(operands)});
}

ValueId Writer::load_element(ValueId array, ValueId index, Type element) {
  const ValueId address = emit(Op::offset, type(array), {array, index}, {size_of(element)});
  const ValueId loaded =
      emit(Op::load, element == Type::boolean ? Type::u8 : element, {address}, {size_of(element)});
  return element == Type::boolean ? emit(Op::ne, {loaded, constant(Type::u8, 0)}) : loaded;
}

void Writer::store_element(ValueId array, ValueId index, ValueId value) {
  const Type element = type(value);
  const ValueId address = emit(Op::offset, type(array), {array, index}, {size_of(element)});
  emit(Op::store, Type::none,
       {address, element == Type::boolean ? emit(Op::convert, Type::u8, {value}) : value},
       {size_of(element)});
}

std::uint64_t Writer::declare(ValueId initial) {
  emit(Op::declare, Type::none, {initial}, {variable_count_});
  return variable_count_++;
}

void Writer::promote_variables() { ir::promote_variables(function_, variable_count_); }

void Writer::replace(ValueId old, ValueId replacement) {
  replacements_.resize(function_.types.size());
  replacements_[old] = replacement;
}

ValueId Writer::current(ValueId value) const {
  while (value < replacements_.size() && replacements_[value] != 0) value = replacements_[value];
  return value;
}

void Writer::inline_function(const Function& callee, const Values& arguments, const Values& results,
                             const std::vector<std::size_t>* data_indices) {
  Values renamed(callee.types.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) renamed[callee.parameters[i].value] = arguments[i];
  // The callee's own label becomes that of the block, so its returns become breaks.
  const Label first_label = function_.label_count;
  function_.label_count += callee.label_count;

  Instruction block{.op = Op::block, .label = first_label, .results = results, .regions = {callee.body}};
  for_each_instruction(block.regions[0], [&](Instruction& copy) {
    for (ValueId& operand : copy.operands) operand = renamed[operand];
    for (Values* defined : {&copy.results, &copy.parameters}) {
      for (ValueId& value : *defined) {
        renamed[value] = function_.add_value(callee.type(value));
        value = renamed[value];
      }
    }
    if (is_construct(copy.op) || is_jump(copy.op)) copy.label += first_label;
    // Code from another module has positions that mean nothing in this one.
    if (data_indices != nullptr) copy.position = position_;
    if (data_indices != nullptr && copy.op == Op::data)
      copy.immediates[0] = (*data_indices)[copy.immediates[0]];
  });
  append(std::move(block));
}

ValueId item_in_group(Writer& out, std::uint32_t rank) {
  ValueId item = out.constant(Type::i64, 0);
  for (std::uint64_t axis = rank == 0 ? 3 : rank; axis-- != 0;) {
    const ValueId before = out.emit(Op::mul, {item, out.emit(Op::group_size, Type::i64, {}, {axis})});
    item = out.emit(Op::add, {before, out.emit(Op::local_index, Type::i64, {}, {axis})});
  }
  return item;
}

}  // namespace isokern::passes
