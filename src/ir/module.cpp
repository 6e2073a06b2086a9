#include "ir/module.hpp"

#include <algorithm>

#include "platform/failure.hpp"
#include "platform/text.hpp"

namespace isokern::ir {

std::string ModuleVariable::fault() const {
  if (!std::has_single_bit(alignment) || alignment > limits::alignment || element_size == 0 ||
      element_size % alignment != 0)
    return "has a size and an alignment that disagree";
  if (element != Type::none &&
      !(is_number(element) && size_of(element) == element_size && alignment == element_size))
    return "has a size and an element type that disagree";
  if (length == 0 || length > limits::variable_bytes / element_size)
    return format("has $ elements; the limits are 1 and $", length, limits::variable_bytes / element_size);
  if (!initial.empty() && initial.size() != size())
    return format("has $ bytes, and $ initial ones", size(), initial.size());
  return "";
}

const Function& Module::kernel(std::string_view name) const {
  std::string names;
  for (const Function& function : functions) {
    if (!function.is_kernel) continue;
    if (function.name == name) return function;
    names += format(" \"$\"", function.name);
  }
  throw Failure(IK_ERROR_ARGUMENT,
                format("the module has no kernel \"$\"; it has$", name, names.empty() ? " none" : names));
}

std::size_t Module::add_data(const Data& added) {
  const auto index = static_cast<std::size_t>(std::ranges::find(data, added) - data.begin());
  if (index == data.size()) data.push_back(added);
  return index;
}

std::string Module::where(const Function& function, const Position& position) const {
  const bool known = position.file != 0 && position.file <= files.size();
  return format("$$ \"$\"", known ? format("$:$: ", files[position.file - 1], position.line) : "",
                function.is_kernel ? "kernel" : "function", function.name);
}

ParameterLayout::ParameterLayout(const Function& kernel) {
  for (const Parameter& parameter : kernel.parameters) {
    const Type type = kernel.type(parameter.value);
    const bool is_struct = type == Type::parameter_pointer;
    size = round_up(size, is_struct ? parameter.alignment : size_of(type));
    offsets.push_back(static_cast<std::uint32_t>(size));
    sizes.push_back(is_struct ? parameter.size : size_of(type));
    size += sizes.back();
  }
  size = round_up(std::max<std::uint64_t>(size, 1), 16);
}

GroupNeeds::GroupNeeds(const Function& kernel) {
  for_each_instruction(kernel.body, [&](const Instruction& instruction) {
    groups = groups || needs_groups(instruction.op);
    warps = warps || is_warp_operation(instruction.op);
    dynamic_shared = dynamic_shared || instruction.op == Op::dynamic_shared;
    if (instruction.op == Op::shared) shared_bytes += round_up(instruction.immediates[0], 16);
  });
}

std::vector<const Instruction*> find_definitions(const Function& function) {
  std::vector<const Instruction*> definitions(function.types.size());
  for_each_instruction(function.body, [&](const Instruction& instruction) {
    for (const ValueId result : instruction.results) definitions[result] = &instruction;
  });
  return definitions;
}

}  // namespace isokern::ir
