#include <map>

#include "ir/pointers.hpp"
#include "passes/addresses.hpp"
#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

struct Slot {
  Type type = Type::none;
  std::uint64_t variable = 0;
};

struct Local {
  std::map<std::int64_t, Slot> slots;  // by offset
  bool promotable = true;
};

bool slots_overlap(const Local& local) {
  std::int64_t free_from = 0;
  for (const auto& [offset, slot] : local.slots) {
    if (offset < free_from || offset > static_cast<std::int64_t>(limits::local_bytes)) return true;
    free_from = offset + size_of(slot.type);
  }
  return false;
}

}  // namespace

void promote_locals(Function& kernel) {
  const Pointers pointers(kernel);
  std::map<ValueId, Local> locals;
  std::vector<Address> addresses(kernel.types.size());
  const std::vector<const Instruction*> definitions = find_definitions(kernel);
  for_each_instruction(kernel.body, [&](const Instruction& instruction) {
    if (instruction.op == Op::local && !pointers.use_of(instruction.result()).escapes)
      locals[instruction.result()];
    const auto found =
        is_access(instruction.op) ? locals.find(pointers.roots[instruction.operands[0]]) : locals.end();
    if (found == locals.end()) return;
    const Address address = addresses[instruction.operands[0]] =
        split_address(definitions, instruction.operands[0]);
    const Type type = accessed_type(kernel, instruction);
    const Slot& slot = found->second.slots.try_emplace(address.displacement, Slot{type}).first->second;
    if (address.base != found->first || slot.type != type) found->second.promotable = false;
  });
  std::erase_if(locals,
                [](const auto& entry) { return !entry.second.promotable || slots_overlap(entry.second); });
  if (locals.empty()) return;

  Writer out(kernel);
  out.rewrite([&](const Instruction& instruction) {
    if (instruction.op == Op::local && locals.contains(instruction.result())) {
      for (auto& [offset, slot] : locals[instruction.result()].slots)
        slot.variable = out.declare(out.constant(slot.type, 0));
    }
    // A pointer that was itself loaded from a promoted array may be newer than the table.
    if (!is_access(instruction.op) || instruction.operands[0] >= addresses.size()) return false;
    const Address address = addresses[instruction.operands[0]];
    if (!locals.contains(address.base)) return false;
    const Slot& slot = locals[address.base].slots[address.displacement];
    if (is_load(instruction.op)) {
      out.replace(instruction.result(), out.read(slot.variable, slot.type));
    } else {
      out.write(slot.variable, instruction.operands[1]);
    }
    return true;
  });
  out.promote_variables();
}

}  // namespace isokern::passes
