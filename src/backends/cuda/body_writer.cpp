#include "backends/cuda/body_writer.hpp"

namespace isokern::backends::cuda {
namespace {

struct RegisterClass {
  std::string_view type, prefix;
};
constexpr std::array<RegisterClass, 5> register_classes{
    {{"pred", "%p"}, {"b32", "%r"}, {"b64", "%rd"}, {"f32", "%f"}, {"f64", "%fd"}}};

std::size_t class_of(Type type) {
  return type == Type::boolean ? 0 : (is_float(type) ? 3 : 1) + (size_of(type) == 8 ? 1 : 0);
}

}  // namespace

std::string EntryText::new_register(Type type) {
  return format("$$", register_classes[class_of(type)].prefix, register_counts_[class_of(type)]++);
}

std::string EntryText::register_declarations() const {
  std::string text;
  for (std::size_t i = 0; i < register_classes.size(); ++i) {
    if (register_counts_[i] != 0)
      text += format("  .reg .$ $<$>;\n", register_classes[i].type, register_classes[i].prefix,
                     register_counts_[i]);
  }
  return text;
}

std::string_view register_type(Type type) {
  if (type == Type::boolean || is_float(type)) return register_classes[class_of(type)].type;
  return size_of(type) == 8 ? (is_signed(type) ? "s64" : "u64") : (is_signed(type) ? "s32" : "u32");
}

std::string_view bits_type(Type type) {
  return type == Type::boolean ? "pred" : size_of(type) == 8 ? "b64" : "b32";
}

BodyWriter::BodyWriter(EntryText& out, const Function& kernel, std::array<std::string, 3> index,
                       std::array<std::string, 3> grid_size)
    : out_(out),
      kernel_(kernel),
      index_(std::move(index)),
      grid_size_(std::move(grid_size)),
      definitions_(find_definitions(kernel)),
      registers_(kernel.types.size()),
      exits_(kernel.label_count),
      repeats_(kernel.label_count) {}

std::string BodyWriter::constant(Type type, std::uint64_t bits) {
  if (type == Type::f32) return typed(type, "mov", "0f" + hex_digits(bits, 8));
  if (type == Type::f64) return typed(type, "mov", "0d" + hex_digits(bits, 16));
  if (type == Type::boolean) return out_.assign(type, "setp.ne.u32", bits, 0);
  const std::uint64_t extended =
      is_signed(type) ? static_cast<std::uint64_t>(sign_extended(type, bits)) : bits;
  return out_.assign(type, format("mov.$", bits_type(type)),
                     "0x" + hex_digits(extended, size_of(type) == 8 ? 16 : 8));
}

std::optional<std::uint64_t> BodyWriter::constant_bits(ValueId value) const {
  const Instruction* made = definitions_[value];
  return made != nullptr && made->op == Op::constant ? std::optional(made->immediates[0]) : std::nullopt;
}

}  // namespace isokern::backends::cuda
