#include "ir/tokens.hpp"

#include <algorithm>

#include "platform/sha256.hpp"
#include "platform/text.hpp"

namespace isokern::ir {
namespace {

bool is_space(char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; }

// Floats are taken apart as integers, so that neither the float mode nor the C++ library affects them.
struct FloatFormat {
  explicit FloatFormat(Type type)
      : fraction_bits(type == Type::f32 ? 23 : 52),
        bias(type == Type::f32 ? 127 : 1023),
        digits((fraction_bits + 3) / 4),
        sign(std::uint64_t{1} << (width_of(type) - 1)),
        infinity(static_cast<std::uint64_t>(2 * bias + 1) << fraction_bits) {}

  int fraction_bits, bias, digits;
  std::uint64_t sign, infinity;
};

std::string spell_float(Type type, std::uint64_t bits) {
  const FloatFormat layout(type);
  const std::uint64_t magnitude = bits & ~layout.sign;
  const char* sign = (bits & layout.sign) != 0 ? "-" : "";
  if (magnitude > layout.infinity) return "nan:" + hex_digits(bits, 2 * static_cast<int>(size_of(type)));
  if (magnitude == layout.infinity) return format("$inf", sign);
  if (magnitude == 0) return format("$0x0p0", sign);

  const auto exponent = static_cast<int>(magnitude >> layout.fraction_bits);
  std::string fraction =
      "." + hex_digits(magnitude << (4 * layout.digits - layout.fraction_bits), layout.digits);
  fraction.erase(fraction.find_last_not_of('0') + 1);
  return format("$0x$$p$", sign, exponent == 0 ? 0 : 1, fraction == "." ? "" : fraction,
                std::max(exponent, 1) - layout.bias);
}

// Takes only what a float of this type holds exactly.
std::optional<std::uint64_t> parse_float(Type type, std::string_view word) {
  const FloatFormat layout(type);
  if (word.starts_with("nan:")) {
    const auto bits = parse_number<std::uint64_t>(word.substr(4), 16);
    return bits && (*bits & ~layout.sign) > layout.infinity ? bits : std::nullopt;
  }
  const std::uint64_t sign = word.starts_with('-') ? layout.sign : 0;
  word.remove_prefix(sign != 0 ? 1 : 0);
  if (word == "inf") return sign | layout.infinity;

  const std::size_t mark = word.find('p');
  const bool normal = word.starts_with("0x1");
  if ((!normal && !word.starts_with("0x0")) || mark == std::string_view::npos) return std::nullopt;
  if (mark > 3 && word[3] != '.') return std::nullopt;
  std::string digits(mark > 3 ? word.substr(4, mark - 4) : "");
  if (std::ssize(digits) > layout.digits) return std::nullopt;
  digits.resize(layout.digits, '0');
  const auto padded = parse_number<std::uint64_t>(digits, 16);
  const auto exponent =
      parse_number<std::int16_t>(word.substr(mark + (word.substr(mark).starts_with("p+") ? 2 : 1)));
  const int padding = 4 * layout.digits - layout.fraction_bits;
  if (!padded || !exponent || std::countr_zero(*padded) < padding) return std::nullopt;

  const std::uint64_t fraction = *padded >> padding;
  const int biased = *exponent + layout.bias;
  if (!normal) return fraction == 0 || biased == 1 ? std::optional(sign | fraction) : std::nullopt;
  if (biased < 1 || biased > 2 * layout.bias) return std::nullopt;
  return sign | static_cast<std::uint64_t>(biased) << layout.fraction_bits | fraction;
}

}  // namespace

std::vector<std::string_view> split_line(std::string_view line) {
  std::vector<std::string_view> words;
  words.reserve(8);
  while (true) {
    while (!line.empty() && is_space(line.front())) line.remove_prefix(1);
    if (line.empty() || line.front() == '#') return words;
    std::size_t end = line.front() == '"' ? line.find('"', 1) : 0;
    while (end < line.size() && !is_space(line[end])) ++end;
    words.push_back(line.substr(0, end));
    line.remove_prefix(words.back().size());
  }
}

std::string checksum(std::string_view text) {
  std::string words;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    for (const std::string_view word : split_line(line)) (words += word) += ' ';
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return sha256(words).substr(0, 16);
}

std::string quote(std::string_view text) {
  std::string out = "\"";
  for (const char letter : text) {
    const bool plain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
    out += plain ? std::string(1, letter) : "\\" + hex_digits(static_cast<std::uint8_t>(letter), 2);
  }
  return out + '"';
}

std::optional<std::string> unquote(std::string_view word) {
  if (word.size() < 2 || word.front() != '"' || word.back() != '"') return std::nullopt;
  std::string out;
  for (std::size_t i = 1; i + 1 < word.size(); ++i) {
    if (word[i] != '\\') {
      out += word[i];
      continue;
    }
    const auto byte = parse_number<std::uint8_t>(word.substr(i + 1, 2), 16);
    if (!byte) return std::nullopt;
    out += static_cast<char>(*byte);
    i += 2;
  }
  return out;
}

std::string spell_constant(Type type, std::uint64_t bits) {
  if (is_float(type)) return spell_float(type, bits);
  return is_signed(type) ? std::to_string(sign_extended(type, bits)) : std::to_string(bits);
}

std::optional<std::uint64_t> parse_constant(Type type, std::string_view word) {
  if (is_float(type)) return parse_float(type, word);
  if (!is_signed(type)) return parse_number<std::uint64_t>(word);
  const auto number = parse_number<std::int64_t>(word);
  if (!number || sign_extended(type, static_cast<std::uint64_t>(*number)) != *number) return std::nullopt;
  return static_cast<std::uint64_t>(*number) & all_ones(type);
}

}  // namespace isokern::ir
