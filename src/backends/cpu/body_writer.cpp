#include "backends/cpu/body_writer.hpp"

#include "passes/divergence.hpp"

namespace isokern::backends::cpu {
namespace {

// LLVM spells an f32 as the f64 of the same value, which a NaN's payload might not survive.
std::string spell_constant(Type type, std::uint64_t bits) {
  if (type == Type::f32) return format("bitcast (i32 $ to float)", sign_extended(type, bits));
  if (type == Type::f64) return "0x" + hex_digits(bits, 16);
  if (is_pointer(type)) return format("inttoptr (i64 $ to ptr)", static_cast<std::int64_t>(bits));
  return type == Type::boolean ? (bits != 0 ? "true" : "false") : std::to_string(sign_extended(type, bits));
}

}  // namespace

BodyWriter::BodyWriter(FunctionText& out, const Function& kernel, const EmitOptions& options)
    : out_(out),
      kernel_(kernel),
      options_(options),
      varying_(passes::Divergence(kernel).varying),
      definitions_(find_definitions(kernel)),
      values_(kernel.types.size()),
      spread_constants_(kernel.types.size()),
      exits_(kernel.label_count),
      repeats_(kernel.label_count) {}

std::string BodyWriter::spell(Type type, bool vector) const {
  if (type == Type::none) return "void";
  const std::string element = is_pointer(type)    ? "ptr"
                              : type == Type::f32 ? "float"
                              : type == Type::f64 ? "double"
                                                  : format("i$", width_of(type));
  return vector ? format("<$ x $>", options_.lane_count, element) : element;
}

std::string BodyWriter::suffix(Type type, bool vector) const {
  const std::string element =
      is_pointer(type) ? "p0" : format("$$", is_float(type) ? "f" : "i", width_of(type));
  return vector ? format("v$$", options_.lane_count, element) : element;
}

Typed BodyWriter::call(const std::string& intrinsic, Type type, bool vector,
                       const std::vector<Typed>& arguments) {
  const std::string callee = format("$ @llvm.$", spell(type, vector), intrinsic);
  out_.declarations.insert(
      format("declare $($)\n", callee, join(arguments, ", ", [&](const Typed& a) { return type_of(a); })));
  const std::string text =
      format("call $($)", callee, join(arguments, ", ", [&](const Typed& a) { return typed(a); }));
  if (type != Type::none) return assign(type, vector, "$", text);
  line("$", text);
  return {};
}

Typed BodyWriter::constant(Type type, std::uint64_t bits, bool vector) {
  if (vector && bits == 0) return {type, true, "zeroinitializer"};
  return spread({type, false, spell_constant(type, bits)}, vector);
}

Typed BodyWriter::real(const Typed& like, double number) {
  return constant(like.type, like.type == Type::f32 ? to_bits(static_cast<float>(number)) : to_bits(number),
                  like.vector);
}

Typed BodyWriter::spread(const Typed& value, bool vector) {
  if (value.vector || !vector) return value;
  const std::string all = spell(value.type, true);
  const Typed one = assign(value.type, true, "insertelement $ poison, $, i32 0", all, typed(value));
  return assign(value.type, true, "shufflevector $, $ poison, $ zeroinitializer", typed(one), all,
                spell(Type::i32, true));
}

Typed BodyWriter::operand(ValueId value, bool vector) {
  return vector && constant_bits(value) ? spread_constants_[value] : spread(values_[value], vector);
}

std::optional<std::uint64_t> BodyWriter::constant_bits(ValueId value) const {
  const Instruction* made = definitions_[value];
  return made != nullptr && made->op == Op::constant ? std::optional(made->immediates[0]) : std::nullopt;
}

Typed BodyWriter::binary(std::string_view instruction, const Typed& a, const Typed& b) {
  return assign(a.type, a.vector, "$ $, $", instruction, typed(a), b.name);
}

Typed BodyWriter::test(std::string_view instruction, const Typed& a, const Typed& b) {
  return assign(Type::boolean, a.vector, "$ $, $", instruction, typed(a), b.name);
}

Typed BodyWriter::select(const Typed& condition, const Typed& a, const Typed& b) {
  return assign(a.type, a.vector, "select $, $, $", typed(condition), typed(a), typed(b));
}

Typed BodyWriter::cast(std::string_view instruction, const Typed& value, Type to) {
  return assign(to, value.vector, "$ $ to $", instruction, typed(value), spell(to, value.vector));
}

}  // namespace isokern::backends::cpu
