// The min and max of floats. No x86 instruction both ignores every NaN and orders zeros.
#include <cmath>

#include "backends/cpu/body_writer.hpp"

namespace isokern::backends::cpu {
namespace {

constexpr unsigned register_bytes = 64;

std::string register_of(Type type) { return type == Type::f32 ? "<16 x float>" : "<8 x double>"; }

std::string lanes_from(unsigned first, unsigned count) {
  std::string text;
  for (unsigned lane = 0; lane < count; ++lane) text += format("$i32 $", lane == 0 ? "" : ", ", first + lane);
  return format("<$ x i32> <$>", count, text);
}

}  // namespace

Typed BodyWriter::float_extreme(const Instruction& instruction, const Typed& a, const Typed& b) {
  const bool least = instruction.op == Op::min;
  // This gives b for a tie or a NaN, and is one instruction on x86.
  Typed plain = select(test(least ? "fcmp olt" : "fcmp ogt", a, b), a, b);
  if (const auto bits = constant_bits(instruction.operands[1])) {
    const std::uint64_t sign = std::uint64_t{1} << (width_of(a.type) - 1);
    const std::uint64_t infinity = a.type == Type::f32 ? to_bits(HUGE_VALF) : to_bits(HUGE_VAL);
    if ((*bits & ~sign) <= infinity && *bits != (least ? 0 : sign)) return plain;
  }
  const auto [first, second] = std::pair(instruction.operands[0], instruction.operands[1]);
  if (options_.has_avx512 && a.vector && size_of(a.type) * options_.lane_count % register_bytes == 0 &&
      (is_quiet_for_free(first) || is_quiet_for_free(second))) {
    // `range` orders zeros and ignores quiet NaNs, but not signalling ones. 4 keeps the chosen one's sign.
    const std::string everywhere = format("i$ -1", register_bytes / size_of(a.type));
    return call_avx512("mask.range", {quiet(first), quiet(second)},
                       {least ? "i32 4" : "i32 5", register_of(a.type) + " poison", everywhere, "i32 4"});
  }
  const Type bits_type = unsigned_of_size(size_of(a.type));
  const Typed a_bits = cast("bitcast", a, bits_type), b_bits = cast("bitcast", b, bits_type);
  const Typed tie = cast("bitcast", binary(least ? "or" : "and", a_bits, b_bits), a.type);
  const Typed untied = select(test("fcmp uno", b, b), a, plain);
  return select(test("fcmp oeq", a, b), tie, untied);
}

bool BodyWriter::is_quiet_for_free(ValueId value) const {
  const Op op = definitions_[value] != nullptr ? definitions_[value]->op : Op::call;
  return op == Op::add || op == Op::sub || op == Op::mul || op == Op::fma;
}

// Arithmetic makes a NaN quiet, unless LLVM drops it, as it would x * 1. It leaves alone an instruction that
// names its rounding.
Typed BodyWriter::quiet(ValueId value) {
  const std::vector<std::string> to_nearest{"i32 8"};
  if (!is_quiet_for_free(value)) {
    const Typed number = operand(value, true);
    return call_avx512("mul", {number, real(number, 1)}, to_nearest);
  }
  const Instruction& made = *definitions_[value];
  std::vector<Typed> in;
  in.reserve(made.operands.size());
  for (const ValueId each : made.operands) in.push_back(operand(each, true));
  return call_avx512(made.op == Op::fma ? "vfmadd" : name_of(made.op), in, to_nearest);
}

// Once for each register of the vectors. The arguments in `more` follow those, each with its type.
Typed BodyWriter::call_avx512(std::string_view name, const std::vector<Typed>& in,
                              const std::vector<std::string>& more) {
  const Type type = in[0].type;
  const unsigned each = register_bytes / size_of(type);
  const std::string whole = spell(type, true), part = register_of(type);
  const std::string callee =
      format("$ @llvm.x86.avx512.$.$.512", part, name, type == Type::f32 ? "ps" : "pd");
  Typed result{type, true, "poison"};
  for (unsigned first = 0; first < options_.lane_count; first += each) {
    std::vector<std::string> arguments;
    arguments.reserve(in.size() + more.size());
    for (const Typed& vector : in) {
      arguments.push_back(format(
          "$ $", part,
          assign(type, true, "shufflevector $, $ poison, $", typed(vector), whole, lanes_from(first, each))
              .name));
    }
    arguments.insert(arguments.end(), more.begin(), more.end());
    out_.declarations.insert(format(
        "declare $($)\n", callee,
        join(arguments, ", ", [](const std::string& text) { return text.substr(0, text.rfind(' ')); })));
    const Typed piece = assign(type, true, "call $($)", callee,
                               join(arguments, ", ", [](const std::string& text) { return text; }));
    const std::string insert =
        format("$ @llvm.vector.insert.$.v$$", whole, suffix(type, true), each, suffix(type, false));
    out_.declarations.insert(format("declare $($, $, i64)\n", insert, whole, part));
    result = assign(type, true, "call $($, $ $, i64 $)", insert, typed(result), part, piece.name, first);
  }
  return result;
}

}  // namespace isokern::backends::cpu
