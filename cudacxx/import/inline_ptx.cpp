// Reads an `asm` statement, and keeps its registers. It has no branches, so each register is one value.
#include "import/inline_ptx.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <regex>
#include <sstream>

#include "import/access.hpp"
#include "import/intrinsics.hpp"
#include "import/ptx_operations.hpp"
#include "isokern/c/print.h"

namespace isokern::cudacxx {
namespace {

constexpr std::size_t longest_text = 1 << 14;

using Words = std::vector<std::string>;

Words matches(const std::string& text, const std::regex& pattern) {
  return {std::sregex_token_iterator(text.begin(), text.end(), pattern), std::sregex_token_iterator()};
}

Words listed(const std::string& text) {
  static const std::regex word(R"([^{}\[\],|\s]+)");
  return matches(text, word);
}

template <class Number, class... Base>
std::optional<Number> whole_number(std::string_view text, Base... base) {
  Number number{};
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return fault == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<std::uint64_t> integer_literal(std::string_view text) {
  if (text.starts_with('-')) {
    const std::optional<std::uint64_t> magnitude = integer_literal(text.substr(1));
    return magnitude ? std::optional(0 - *magnitude) : std::nullopt;
  }
  if (text.ends_with('U')) text.remove_suffix(1);
  if (text.starts_with("0x") || text.starts_with("0X"))
    return whole_number<std::uint64_t>(text.substr(2), 16);
  if (text.starts_with("0b")) return whole_number<std::uint64_t>(text.substr(2), 2);
  return whole_number<std::uint64_t>(text, text.starts_with('0') ? 8 : 10);
}

Value literal(const std::string& text, ik_type type) {
  const int letter = text.size() > 2 && text[0] == '0' ? std::tolower(text[1]) : 0;
  if (letter == 'f' || letter == 'd') {
    if (const auto bits = whole_number<std::uint64_t>(std::string_view(text).substr(2), 16)) {
      const Value real = constant(letter == 'f' ? IK_F32 : IK_F64, *bits);
      return is_float(type) ? convert(real, type) : reinterpret(real, type);
    }
  } else if (is_float(type)) {
    if (const auto real = whole_number<double>(text)) return float_constant(type, *real);
  } else if (const auto bits = integer_literal(text)) {
    return constant(type, type == IK_BOOL ? *bits != 0 : *bits);
  }
  throw Refusal("the inline PTX operand " + text + " is not understood");
}

// A register may be wider than the instruction's type, or of another kind.
Value fitted(Value value, ik_type type, Sign sign = Sign::is_signed) {
  if (value.type == IK_BOOL || type == IK_BOOL) return convert(value, type);
  if (size_of(value.type) == size_of(type)) return reinterpret(value, type);
  return reinterpret(
      convert(reinterpret(value, integer_type(size_of(value.type))), integer_type(size_of(type)), sign),
      type);
}

class Machine {
 public:
  std::map<std::string, Value> registers;

  void run(const std::string& statement) {
    static const std::regex form(R"(^[{}\s]*(?:@(!?[%\w]+)\s+)?([^{}\s]*)\s*([^]*)$)"),
        operand(R"(\{[^}]*\}|\[[^\]]*\]|[^,\s]+)");
    std::smatch parts;
    std::regex_match(statement, parts, form);
    if (parts[2].length() == 0) return;
    if (parts[2].str().starts_with(".reg")) return declare(parts[2].str().substr(4) + " " + parts[3].str());
    operands_ = matches(parts[3], operand);
    guard_ = parts[1].matched ? std::optional(read(parts[1], IK_BOOL)) : std::nullopt;
    PtxOpcode opcode(parts[2]);
    execute(opcode);
    opcode.require_all_taken();
  }

 private:
  void declare(const std::string& text) {
    const Words words = listed(text);
    const std::optional<PtxType> type = words.empty() ? std::nullopt : ptx_type(words[0].substr(1));
    if (!type) throw Refusal("the inline PTX declaration .reg " + text + " is not supported");
    for (std::size_t i = 1; i < words.size(); ++i) {
      // Scopes are not kept, so a second register of one name could hide the first.
      if (!registers.emplace(words[i], constant(type->type, 0)).second)
        throw Refusal("inline PTX declares " + words[i] + " twice, which is not supported");
    }
  }

  const std::string& operand(std::size_t number) const {
    if (number >= operands_.size()) throw Refusal("an inline PTX instruction has too few operands");
    return operands_[number];
  }

  Value read(const std::string& text, ik_type type) const {
    if (text.starts_with('!')) return negation(read(text.substr(1), IK_BOOL));
    if (const auto found = registers.find(text); found != registers.end()) return fitted(found->second, type);
    if (text.starts_with('%')) return fitted(special_register(text.substr(1)), type);
    if (text == "WARP_SZ") return constant(type, 32);
    if (!text.starts_with('{')) return literal(text, type);
    const Words pieces = listed(text);
    const unsigned size = piece_size(pieces, type);
    Value whole = constant(type, 0);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      const Value piece = convert(read(pieces[i], integer_type(size)), type, Sign::is_unsigned);
      whole = apply("or", {whole, apply("shl", {piece, constant(type, 8 * size * i)})});
    }
    return whole;
  }

  static unsigned piece_size(const Words& pieces, ik_type whole) {
    if (pieces.empty() || size_of(whole) % pieces.size() != 0)
      throw Refusal("an inline PTX list does not fit its type");
    return size_of(whole) / static_cast<unsigned>(pieces.size());
  }

  void write(const std::string& text, Value value, Sign sign = Sign::is_signed) {
    if (text == "_") return;
    if (text.starts_with('{')) {
      const Words pieces = listed(text);
      const unsigned size = piece_size(pieces, value.type);
      for (std::size_t i = 0; i < pieces.size(); ++i)
        write(pieces[i],
              convert(apply("shr", {value, constant(value.type, 8 * size * i)}), integer_type(size)));
      return;
    }
    const auto found = registers.find(text);
    if (found == registers.end()) throw Refusal("the inline PTX operand " + text + " is not understood");
    value = fitted(value, found->second.type, sign);
    found->second = guard_ ? select(*guard_, value, found->second) : value;
  }

  void execute(PtxOpcode& opcode) {
    const std::string& name = opcode.name;
    const bool has_effect = name == "ld" || name == "st" || name == "bar" || name == "barrier" ||
                            name == "membar" || name == "trap" || name == "shfl" || name == "vote";
    if (!has_effect) {
      const Value result =
          compute_ptx(opcode, [&](std::size_t i, ik_type type) { return read(operand(i + 1), type); });
      return write(operand(0), result, opcode.types[0].sign);
    }
    if (guard_) throw Refusal("the inline PTX instruction " + name + " is not supported under a predicate");
    if (name == "ld" || name == "st") return access(opcode);
    if (name == "shfl") return shuffle(opcode);
    if (name == "trap") return check(ik_build_trap("trap"));
    if (name == "vote" && opcode.take("sync") && opcode.take("ballot"))
      return write(operand(0),
                   operation("ballot", IK_I32, {read(operand(2), IK_I32), read(operand(1), IK_BOOL)}, {},
                             Sign::is_unsigned));
    if (name == "membar") {
      const std::uint64_t scope = opcode.take("cta")  ? IK_SCOPE_GROUP
                                  : opcode.take("gl") ? IK_SCOPE_DEVICE
                                                      : IK_SCOPE_SYSTEM;
      opcode.take("sys");
      operation("fence", IK_VOID, {}, {IK_SEQUENTIAL, scope});
    } else if (name != "vote" && opcode.take("sync") && operands_ == Words{"0"}) {
      operation("barrier", IK_VOID, {});
    } else {
      opcode.refuse();
    }
  }

  void access(PtxOpcode& opcode) {
    const bool loads = opcode.name == "ld";
    // The first two skip the nearest cache, so they see what other groups write.
    const bool is_volatile = opcode.take("volatile") || opcode.take("cv") || (loads && opcode.take("cg"));
    const bool is_global = opcode.take("global");
    for (const char* hint : {"nc", "ca", "cg", "cs", "lu", "wb", "wt", "v2", "v4"}) opcode.take(hint);
    opcode.require_all_taken();
    std::string place = operand(loads ? 1 : 0);
    std::ranges::replace(place, '+', ' ');
    const Words address = listed(place), names = listed(operand(loads ? 0 : 1));
    const auto base = address.empty() ? registers.end() : registers.find(address[0]);
    if (opcode.types.size() != 1 || base == registers.end() || address.size() > 2) opcode.refuse();

    Value pointer = is_pointer(base->second.type) ? base->second
                                                  : fitted(base->second, is_global ? IK_PTR_GLOBAL : IK_PTR);
    if (address.size() == 2) pointer = offset(pointer, read(address[1], IK_I64), 1);
    const auto [type, sign] = opcode.types[0];
    const Access whole{pointer, size_of(type) * names.size(), is_volatile};
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (loads) {
        write(names[i], load(whole.at(i * size_of(type)), type), sign);
      } else {
        store(whole.at(i * size_of(type)), read(names[i], type));
      }
    }
  }

  // The fourth operand has the last lane of a segment in its low byte, and the bits that number segments
  // above.
  void shuffle(PtxOpcode& opcode) {
    if (!opcode.take("sync")) opcode.refuse();
    const auto word = [](std::uint64_t bits) { return constant(IK_I32, bits); };
    const auto lanes = [&](Value value) { return apply("and", {value, word(31)}); };
    const Value own = lane_index(), given = lanes(read(operand(2), IK_I32)),
                limits = read(operand(3), IK_I32);
    const Value segment = lanes(apply("shr", {limits, word(8)})), first = apply("and", {own, segment});
    const auto in_segment = [&](Value lane) {
      return apply("or", {first, apply("and", {lane, apply("xor", {segment, word(31)})})});
    };
    const bool goes_up = opcode.take("up");
    const char* step = goes_up ? "sub" : opcode.take("down") ? "add" : opcode.take("bfly") ? "xor" : nullptr;
    if (step == nullptr && !opcode.take("idx")) opcode.refuse();
    const Value source = step != nullptr ? apply(step, {own, given}) : in_segment(given);
    const Value exists =
        goes_up ? compare("le", in_segment(limits), source) : compare("le", source, in_segment(limits));
    const Value taken = operation(
        "shuffle", IK_I32, {read(operand(4), IK_I32), read(operand(1), IK_I32), select(exists, source, own)},
        {IK_SHUFFLE_FROM_LANE}, Sign::is_unsigned);
    const Words results = listed(operand(0));
    for (std::size_t i = 0; i < results.size(); ++i) write(results[i], i == 0 ? taken : exists);
  }

  Words operands_;
  std::optional<Value> guard_;
};

}  // namespace

Values translate_ptx(const std::string& text, const std::string& constraints,
                     const std::vector<ik_type>& outputs, const Values& inputs) {
  if (text.size() > longest_text) throw Refusal("an asm statement has more than 16 KiB of text");
  const auto name = [](std::size_t number) { return "$" + std::to_string(number); };
  Machine machine;
  std::size_t number = 0;
  for (const ik_type type : outputs) machine.registers[name(number++)] = constant(type, 0);
  // An input that is also an output has that output's number for its constraint.
  std::istringstream listing(constraints);
  auto input = inputs.begin();
  for (std::string constraint; std::getline(listing, constraint, ',');) {
    if (constraint.find('*') != constraint.npos)
      throw Refusal("inline PTX with a memory operand is not supported");
    if (constraint.starts_with('=') || constraint.starts_with('~')) continue;
    if (const auto tied = whole_number<std::size_t>(constraint)) machine.registers[name(*tied)] = *input;
    machine.registers[name(number++)] = *input++;
  }

  // LLVM writes braces as "$(" and "$)".
  static const std::regex comment(R"(//[^\n]*|/\*[^]*?\*/)"), opening(R"(\$\()"), closing(R"(\$\))");
  std::istringstream statements(std::regex_replace(
      std::regex_replace(std::regex_replace(text, comment, " "), opening, "{"), closing, "}"));
  for (std::string statement; std::getline(statements, statement, ';');) machine.run(statement);

  Values results;
  for (std::size_t i = 0; i < outputs.size(); ++i)
    results.push_back(fitted(machine.registers[name(i)], outputs[i]));
  return results;
}

}  // namespace isokern::cudacxx
