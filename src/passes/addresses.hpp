#pragma once

#include "ir/module.hpp"

namespace isokern::passes {

// A pointer as a base and a constant number of bytes, in the form that `simplify` leaves.
struct Address {
  ir::ValueId base = 0;
  std::int64_t displacement = 0;
};

// `definitions` is from find_definitions.
inline Address split_address(const std::vector<const ir::Instruction*>& definitions, ir::ValueId pointer) {
  const ir::Instruction* offset = definitions[pointer];
  if (offset == nullptr || offset->op != ir::Op::offset) return {pointer, 0};
  const ir::Instruction* count = definitions[offset->operands[1]];
  if (count == nullptr || count->op != ir::Op::constant) return {pointer, 0};
  return {offset->operands[0], static_cast<std::int64_t>(count->immediates[0] * offset->immediates[0])};
}

// Of every value, for a pass that goes on to move the instructions.
inline std::vector<Address> split_addresses(const ir::Function& function) {
  const std::vector<const ir::Instruction*> definitions = find_definitions(function);
  std::vector<Address> addresses(definitions.size());
  for (ir::ValueId value = 1; value < addresses.size(); ++value)
    addresses[value] = split_address(definitions, value);
  return addresses;
}

}  // namespace isokern::passes
