#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace fake_cuda {

// PTX text as words and marks of punctuation. A word includes its dots: `ld.global.f32`.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) { next(); }

  // Empty at the end.
  std::string_view peek() const { return current_; }
  std::string_view next();
  bool take(std::string_view token);
  void expect(std::string_view token);
  std::uint64_t integer();

  std::uint32_t line() const { return line_; }
  [[noreturn]] void fail(const std::string& message) const;

 private:
  std::string_view rest_, current_;
  std::uint32_t line_ = 1, current_line_ = 1;  // of the token last taken, and of the one to come
};

std::optional<std::uint64_t> parse_digits(std::string_view digits, int base);

inline std::string quote(std::string_view text) { return "`" + std::string(text) + "`"; }

}  // namespace fake_cuda
