// Formatting and parsing that ignore the locale.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace isokern {

inline std::string_view as_text(std::string_view text) { return text; }
template <std::integral I>
std::string as_text(I number) {
  return std::to_string(number);
}

// Replaces each $ with the next argument. Braces stay free for PTX and LLVM IR.
template <class... Arguments>
std::string format(std::string_view pattern, const Arguments&... arguments) {
  std::string out;
  [[maybe_unused]] const auto substitute = [&](const auto& argument) {
    const std::size_t mark = pattern.find('$');
    out += pattern.substr(0, mark);
    out += as_text(argument);
    pattern.remove_prefix(mark + 1);
  };
  (substitute(arguments), ...);
  out += pattern;
  return out;
}

template <class Range, class Show>
std::string join(const Range& items, std::string_view separator, Show show) {
  std::string out;
  bool first = true;
  for (const auto& item : items) {
    if (!first) out += separator;
    out += show(item);
    first = false;
  }
  return out;
}

inline std::string hex_digits(std::uint64_t bits, int digits) {
  std::string out;
  for (int shift = 4 * (digits - 1); shift >= 0; shift -= 4) out += "0123456789abcdef"[bits >> shift & 15];
  return out;
}

// Empty unless all of `text` is the number.
template <class T, class... Base>
std::optional<T> parse_number(std::string_view text, Base... base) {
  T number{};
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  if (error != std::errc() || stop != text.data() + text.size()) return std::nullopt;
  return number;
}

// An ik_sink whose context is a std::optional<std::string>.
inline void collect_text(void* context, const char* bytes, std::size_t size) {
  static_cast<std::optional<std::string>*>(context)->emplace(bytes, size);
}

}  // namespace isokern
