#include "ir/pattern.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "ir/tokens.hpp"
#include "platform/text.hpp"

namespace isokern::ir {
namespace {

constexpr int widest = 1000;
constexpr std::size_t most_arguments = 64;
constexpr std::string_view integer_letters = "diuxXoc", float_letters = "fFeEgGaA";

bool is_among(char letter, std::string_view letters) { return letters.find(letter) != letters.npos; }

struct Conversion {
  // `rest` starts with its %.
  explicit Conversion(std::string_view rest) : text(rest) {
    rest.remove_prefix(1);
    const auto take = [&](std::string_view letters) {
      const std::string_view taken = rest.substr(0, rest.find_first_not_of(letters));
      rest.remove_prefix(taken.size());
      return taken;
    };
    const auto number = [&] {
      const std::string_view digits = take("0123456789");
      return digits.empty() ? 0 : parse_number<int>(digits).value_or(widest + 1);
    };
    flags = take("-+ #0");
    width = number();
    if (rest.starts_with('.')) {
      rest.remove_prefix(1);
      precision = number();
    }
    take("hlzjt");
    letter = rest.empty() ? '\0' : rest[0];
    text = text.substr(0, text.size() - rest.size() + 1);
  }

  bool has(char flag) const { return is_among(flag, flags); }
  std::string sign(bool negative) const { return negative ? "-" : has('+') ? "+" : has(' ') ? " " : ""; }

  std::string pad(const std::string& prefix, const std::string& body, bool allows_zeros) const {
    const std::size_t used = prefix.size() + body.size(), room = std::max<std::size_t>(width, used) - used;
    if (has('-')) return prefix + body + std::string(room, ' ');
    if (has('0') && allows_zeros) return prefix + std::string(room, '0') + body;
    return std::string(room, ' ') + prefix + body;
  }

  std::string_view text, flags;
  int width = 0, precision = -1;
  char letter = 0;
};

// Copies the pattern, with what `convert` gives for each conversion and `percent` for each %%.
template <class Convert>
std::string substitute(std::string_view pattern, std::string_view percent, Convert convert) {
  std::string out;
  for (std::size_t mark = pattern.find('%'); mark != pattern.npos; mark = pattern.find('%')) {
    const Conversion conversion(pattern.substr(mark));
    out += pattern.substr(0, mark);
    out += conversion.text == "%%" ? std::string(percent) : convert(conversion);
    pattern.remove_prefix(mark + conversion.text.size());
  }
  return out += pattern;
}

template <class... Arguments>
std::string to_chars(Arguments... arguments) {
  std::array<char, 320 + widest> room{};  // the largest double has 309 digits
  return {room.data(), std::to_chars(room.data(), room.data() + room.size(), arguments...).ptr};
}

std::string spell_integer(const Conversion& how, Type type, std::uint64_t bits) {
  if (how.letter == 'c') return how.pad("", std::string(1, static_cast<char>(bits)), false);
  const bool has_sign = is_among(how.letter, "di"), is_hex = is_among(how.letter, "xX");
  const bool negative = has_sign && is_signed(type) && sign_extended(type, bits) < 0;
  const std::uint64_t magnitude = (negative ? 0 - bits : bits) & all_ones(type);
  std::string digits = magnitude == 0 ? "" : to_chars(magnitude, is_hex ? 16 : how.letter == 'o' ? 8 : 10);
  const std::size_t least = how.precision < 0 ? 1 : how.precision;
  if (digits.size() < least) digits.insert(0, least - digits.size(), '0');
  if (how.letter == 'o' && how.has('#') && !digits.starts_with('0')) digits.insert(0, 1, '0');
  const bool marks_hex = is_hex && how.has('#') && magnitude != 0;
  return how.pad(has_sign ? how.sign(negative) : marks_hex ? "0x" : "", digits, how.precision < 0);
}

std::string float_digits(const Conversion& how, double magnitude) {
  using enum std::chars_format;
  const int precision = how.precision < 0 ? 6 : how.precision;
  if (is_among(how.letter, "fF")) return to_chars(magnitude, fixed, precision);
  if (is_among(how.letter, "eE")) return to_chars(magnitude, scientific, precision);
  if (is_among(how.letter, "aA"))
    return how.precision < 0 ? to_chars(magnitude, hex) : to_chars(magnitude, hex, precision);
  const int significant = std::max(precision, 1);
  if (!how.has('#')) return to_chars(magnitude, general, significant);
  // %#g keeps its trailing zeros.
  const std::string digits = to_chars(magnitude, scientific, significant - 1);
  const int exponent = std::stoi(digits.substr(digits.find('e') + 1));
  return exponent < -4 || exponent >= significant ? digits
                                                  : to_chars(magnitude, fixed, significant - 1 - exponent);
}

// By integer arithmetic where it is subnormal, as the host may be flushing those to zero.
double widened(std::uint32_t bits) {
  if ((bits & 0x7f80'0000) != 0) return std::bit_cast<float>(bits);
  const double magnitude = std::ldexp(static_cast<double>(bits & 0x7f'ffff), -149);
  return bits >> 31 != 0 ? -magnitude : magnitude;
}

std::string spell_float(const Conversion& how, Type type, std::uint64_t bits) {
  const double value =
      type == Type::f32 ? widened(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
  // Devices differ in the sign of a NaN.
  if (std::isnan(value)) return how.pad(how.sign(false), "nan", false);
  const std::string sign = how.sign(std::signbit(value));
  if (std::isinf(value)) return how.pad(sign, "inf", false);
  const bool is_hex = is_among(how.letter, "aA");
  std::string digits = float_digits(how, std::fabs(value));
  if (how.has('#') && !is_among('.', digits))
    digits.insert(std::min(digits.find(is_hex ? 'p' : 'e'), digits.size()), 1, '.');
  return how.pad(is_hex ? sign + "0x" : sign, digits, true);
}

std::string spell(const Conversion& how, const PrintArgument& argument) {
  if (how.letter == 's') {
    const std::size_t most = how.precision < 0 ? argument.string.size() : how.precision;
    return how.pad("", std::string(argument.string.substr(0, most)), false);
  }
  std::string text =
      (is_float(argument.type) ? spell_float : spell_integer)(how, argument.type, argument.bits);
  if (is_among(how.letter, "XFEGA")) {
    for (char& letter : text) letter = letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
  }
  return text;
}

std::string conversion_fault(const Conversion& how, std::size_t index, std::span<const Type> types) {
  const bool integer = is_among(how.letter, integer_letters), floating = is_among(how.letter, float_letters);
  if (!integer && !floating && how.letter != 's')
    return format("prints with the unknown conversion $", quote(how.text));
  if (std::max(how.width, how.precision) > widest)
    return format("prints with a width or precision above $", widest);
  if (index >= types.size()) return "";
  const Type type = types[index];
  if (integer ? is_integer(type) : floating ? is_float(type) : type == Type::none) return "";
  return format("prints argument $, of type $, with $, which takes $", index + 1,
                type == Type::none ? "string" : name_of(type), quote(how.text),
                integer    ? "an integer"
                : floating ? "a float"
                           : "a plain string");
}

}  // namespace

std::string pattern_fault(std::string_view pattern, std::span<const Type> types) {
  if (types.size() > most_arguments) return format("prints more than $ arguments at once", most_arguments);
  std::string fault;
  std::size_t count = 0;
  substitute(pattern, "", [&](const Conversion& how) {
    if (fault.empty()) fault = conversion_fault(how, count++, types);
    return std::string();
  });
  if (!fault.empty() || count == types.size()) return fault;
  return format("prints $ arguments with a format that takes $", types.size(), count);
}

std::string fill_in_strings(std::string_view pattern, std::span<const PrintArgument> arguments) {
  std::size_t next = 0;
  return substitute(pattern, "%%", [&](const Conversion& how) {
    const PrintArgument& argument = arguments[next++];
    if (how.letter != 's') return std::string(how.text);
    return join(spell(how, argument), "", [](char c) { return std::string(c == '%' ? 2 : 1, c); });
  });
}

std::string fill_in(std::string_view pattern, std::span<const PrintArgument> arguments) {
  std::size_t next = 0;
  return substitute(pattern, "%", [&](const Conversion& how) { return spell(how, arguments[next++]); });
}

}  // namespace isokern::ir
