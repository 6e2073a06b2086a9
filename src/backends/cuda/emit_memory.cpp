#include "backends/cuda/body_writer.hpp"
#include "passes/addresses.hpp"

namespace isokern::backends::cuda {
namespace {

std::string memory_type(Type type) {
  return format("$$", is_float(type) ? "f" : is_signed(type) ? "s" : "u", width_of(type));
}

// Tables live in global memory, because the constant bank is slow when lanes read different entries.
std::string_view space_suffix(Type pointer) {
  switch (pointer) {
    case Type::global_pointer:
    case Type::constant_pointer: return ".global";
    case Type::shared_pointer: return ".shared";
    case Type::private_pointer: return ".local";
    case Type::parameter_pointer: return ".param";
    default: return "";
  }
}

}  // namespace

void BodyWriter::load_parameters() {
  const ParameterLayout layout(kernel_);
  for (std::size_t i = 0; i < kernel_.parameters.size(); ++i) {
    const ValueId value = kernel_.parameters[i].value;
    const Type type = kernel_.type(value);
    registers_[value] =
        type == Type::parameter_pointer
            ? typed(type, "add", typed(type, "mov", "parameters"), layout.offsets[i])
            : out_.assign(type, "ld.param." + memory_type(type), format("[parameters+$]", layout.offsets[i]));
  }
}

std::string BodyWriter::offset(const Instruction& instruction) {
  const std::string& base = registers_[instruction.operands[0]];
  const std::uint64_t stride = instruction.immediates[0];
  const Instruction* index = definitions_[instruction.operands[1]];
  if (index != nullptr && index->op == Op::convert && kernel_.type(index->operands[0]) == Type::i32 &&
      stride <= INT32_MAX) {
    return typed(Type::u64, "add", base,
                 out_.assign(Type::i64, "mul.wide.s32", registers_[index->operands[0]], stride));
  }
  return out_.assign(Type::u64, "mad.lo.u64", registers_[instruction.operands[1]],
                     "0x" + hex_digits(stride, 16), base);
}

std::string BodyWriter::declare_local(const Instruction& local) {
  const std::string name = format("local$", out_.local_count++);
  out_.local_declarations +=
      format("  .local .align $ .b8 $[$];\n", local.immediates[1], name, local.immediates[0]);
  return typed(Type::private_pointer, "mov", name);
}

std::string BodyWriter::address(ValueId pointer) const {
  const auto [base, displacement] = passes::split_address(definitions_, pointer);
  if (displacement == 0 || displacement < INT32_MIN || displacement > INT32_MAX)
    return format("[$]", registers_[pointer]);
  return format("[$+$]", registers_[base], displacement);
}

void BodyWriter::write_access(const Instruction& access) {
  const Type type = accessed_type(kernel_, access);
  const bool loads = is_load(access.op),
             masked = access.op == Op::masked_load || access.op == Op::masked_store;
  // A load that is off leaves its register as it was, which would keep it alive from the start of the kernel.
  for (const ValueId result : access.results)
    registers_[result] = masked ? constant(type, 0) : out_.new_register(type);

  const Values moved =
      loads ? access.results : Values(access.operands.begin() + 1, access.operands.end() - (masked ? 1 : 0));
  const std::string names = join(moved, ", ", [&](ValueId value) { return registers_[value]; });
  const std::string data = moved.size() == 1 ? names : "{" + names + "}";
  const std::string guard = masked ? format("@$ ", registers_[access.operands.back()]) : "";
  const std::string_view space = space_suffix(kernel_.type(access.operands[0]));
  const std::string kind = format("$$$.$", space, loads && access.unshared && space == ".global" ? ".nc" : "",
                                  moved.size() == 1 ? "" : format(".v$", moved.size()), memory_type(type));
  if (loads) {
    out_.line("$ld$ $, $", guard, kind, data, address(access.operands[0]));
  } else {
    out_.line("$st$ $, $", guard, kind, address(access.operands[0]), data);
  }
}

}  // namespace isokern::backends::cuda
