#include <algorithm>

#include "ir/pattern.hpp"
#include "ir/verify.hpp"
#include "platform/text.hpp"

namespace isokern::ir {
namespace {

bool can_convert(Type from, Type to) {
  // GPUs keep arguments where no ordinary pointer reaches.
  if (from == Type::parameter_pointer || to == Type::parameter_pointer) return from == to;
  if (is_pointer(from) && is_pointer(to)) return from == to || from == Type::pointer || to == Type::pointer;
  if (is_pointer(from) || is_pointer(to)) return from == Type::u64 || to == Type::u64;
  return is_number(to) || from == to;
}

bool is_storable(Type type) { return is_number(type) || is_pointer(type); }

bool is_fault_status(std::uint64_t status) {
  return status == IK_ERROR_KERNEL || (status >= IK_ERROR_INDEX && status <= IK_ERROR_OVERFLOW);
}

bool is_atomic_type(Op op, Type pointer, Type value) {
  return (pointer == Type::global_pointer || pointer == Type::shared_pointer) &&
         contains(describe(op).types, value) && size_of(value) >= 4;
}

bool special_types_fit(Op op, const std::vector<Type>& in, Type out) {
  const auto are = [&](std::initializer_list<Type> types) { return std::ranges::equal(in, types); };
  const Type first = in.empty() ? Type::none : in[0], second = in.size() < 2 ? Type::none : in[1];
  const bool loads = is_pointer(first) && is_storable(out);
  const bool stores = is_pointer(first) && is_storable(second) && out == Type::none;
  switch (op) {
    case Op::select: return out != Type::none && are({Type::boolean, out, out});
    case Op::convert: return are({first}) && can_convert(first, out);
    case Op::bitcast:
      return are({first}) && is_number(first) && is_number(out) && size_of(first) == size_of(out);
    case Op::offset: return is_pointer(out) && are({out, Type::i64});
    case Op::load: return loads && are({first});
    case Op::store: return stores && are({first, second});
    case Op::masked_load:
    case Op::vector_load: return loads && are({first, Type::boolean});
    case Op::masked_store:
    case Op::vector_store: return stores && are({first, second, Type::boolean});
    case Op::print:
    case Op::fault: return std::ranges::all_of(in, is_number) && out == Type::none;
    case Op::abandon:
      return first == Type::global_pointer && std::ranges::count(in, Type::u64) + 1 == std::ssize(in) &&
             out == Type::none;
    case Op::trap:
    case Op::barrier:
    case Op::fence: return in.empty() && out == Type::none;
    case Op::barrier_count:
    case Op::count_lanes:
    case Op::warp_bits: return are({Type::boolean}) && out == Type::u32;
    case Op::warp_sync: return are({Type::u32}) && out == Type::none;
    case Op::shuffle: return is_number(out) && are({Type::u32, out, Type::u32});
    case Op::permute: return is_number(out) && are({out, Type::u32});
    case Op::ballot: return are({Type::u32, Type::boolean}) && out == Type::u32;
    case Op::match: return is_integer(second) && are({Type::u32, second}) && out == Type::u32;
    case Op::atomic_load: return is_atomic_type(op, first, out) && are({first});
    case Op::atomic_store:
      return is_atomic_type(op, first, second) && are({first, second}) && out == Type::none;
    case Op::atomic_cas: return is_atomic_type(op, first, out) && are({first, out, out});
    default: return is_atomic(op) && is_atomic_type(op, first, out) && are({first, out});
  }
}

bool types_fit(Op op, const std::vector<Type>& in, Type out) {
  const Operation& operation = describe(op);
  if (operation.form == Form::special) return special_types_fit(op, in, out);
  if (in.size() != arity(operation.form)) return false;
  if (operation.form == Form::source && operation.types == Types::integers && op != Op::lane)
    return out == Type::i64;
  if (op == Op::shared || op == Op::dynamic_shared) return out == Type::shared_pointer;
  if (op == Op::data) return out == Type::constant_pointer;
  if (op == Op::variable) return out == Type::global_pointer;
  if (op == Op::local) return out == Type::private_pointer;
  const Type common = in.empty() ? out : in[0];
  return contains(operation.types, common) && std::ranges::count(in, common) == std::ssize(in) &&
         out == (operation.form == Form::compare ? Type::boolean : common);
}

// Empty if the immediates are right.
std::string immediate_fault(const Module& module, const Function& function, const Instruction& instruction) {
  const auto [first, second] = instruction.immediates;
  const auto is_alignment = [](std::uint64_t n) { return std::has_single_bit(n) && n <= limits::alignment; };
  if (is_atomic(instruction.op) || instruction.op == Op::fence) {
    const bool known = first <= static_cast<std::uint64_t>(Order::sequential) &&
                       second <= static_cast<std::uint64_t>(Scope::system);
    return known ? "" : "has an unknown memory order or scope";
  }
  switch (instruction.op) {
    case Op::constant:
      return first > all_ones(function.type(instruction.result())) ? "has a constant too wide for its type"
                                                                   : "";
    case Op::shuffle:
      return first > static_cast<std::uint64_t>(ShuffleMode::butterfly) ? "has an unknown kind of shuffle"
                                                                        : "";
    case Op::shared:
      return first != 0 && first <= UINT32_MAX && is_alignment(second)
                 ? ""
                 : format("has a shared array of $ bytes, aligned to $", first, second);
    case Op::local_index:
    case Op::group_index:
    case Op::group_size:
    case Op::group_count:
    case Op::index:
    case Op::grid_size: return first > 2 ? format("asks for axis $ of the grid", first) : "";
    case Op::data:
      return first >= module.data.size() ? format("uses data $, which is not in the module", first) : "";
    case Op::variable:
      return first >= module.variables.size() ? format("uses variable $, which is not in the module", first)
                                              : "";
    case Op::print:
    case Op::trap:
    case Op::fault: {
      if (instruction.op == Op::fault && !is_fault_status(second))
        return format("has a fault with the status $, which is not one for a work item", second);
      if (first >= module.messages.size()) return format("uses message $, which is not in the module", first);
      std::vector<Type> types;
      for (const ValueId operand : instruction.operands) types.push_back(function.type(operand));
      return instruction.op != Op::trap ? pattern_fault(module.messages[first], types) : "";
    }
    case Op::local:
      if (first == 0 || first > UINT32_MAX) {
        return format("has a local array of $ bytes; the limits are 1 and $", first, limits::local_bytes);
      }
      return is_alignment(second) ? "" : format("has a local array with the alignment $", second);
    case Op::load:
    case Op::store: {
      const Type space = function.type(instruction.operands[0]);
      if (instruction.op == Op::store &&
          (space == Type::constant_pointer || space == Type::parameter_pointer)) {
        return "stores to read-only memory";
      }
      const Type type = accessed_type(function, instruction);
      return is_alignment(first) && first >= size_of(type)
                 ? ""
                 : format("accesses $ at the alignment $", name_of(type), first);
    }
    default: return "";
  }
}

}  // namespace

void verify_operation(const Module& module, const Function& function, const Instruction& instruction,
                      Stage stage) {
  std::vector<Type> in;
  in.reserve(instruction.operands.size());
  for (const ValueId operand : instruction.operands) in.push_back(function.type(operand));
  if (stage == Stage::lowered && is_masked_atomic(function, instruction)) in.pop_back();
  const Type out = instruction.results.empty() ? Type::none : function.type(instruction.result());

  const std::string fault =
      instruction.results.size() <= 1 && types_fit(instruction.op, in, out)
          ? immediate_fault(module, function, instruction)
          : format("uses `$` on ($) to give $, which is not defined", name_of(instruction.op),
                   join(in, ", ", [](Type type) { return name_of(type); }), name_of(out));
  if (!fault.empty()) throw InvalidIr(module, function, instruction.position, fault);
}

}  // namespace isokern::ir
