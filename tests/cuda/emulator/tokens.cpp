#include "cuda/emulator/tokens.hpp"

#include <algorithm>
#include <charconv>

#include "cuda/emulator/fault.hpp"

namespace fake_cuda {

std::string_view Tokens::next() {
  const std::string_view taken = current_;
  line_ = current_line_;
  while (!rest_.empty()) {
    if (rest_.starts_with("//")) {
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    } else if (rest_[0] == ' ' || rest_[0] == '\t' || rest_[0] == '\n') {
      if (rest_[0] == '\n') ++current_line_;
      rest_.remove_prefix(1);
    } else {
      break;
    }
  }
  current_ = rest_.substr(0, std::max<std::size_t>(rest_.find_first_of(" \t\n,;:()[]{}<>@!=+-"), 1));
  rest_.remove_prefix(current_.size());
  return taken;
}

bool Tokens::take(std::string_view token) {
  if (current_ != token) return false;
  next();
  return true;
}

void Tokens::expect(std::string_view token) {
  if (!take(token)) fail("expected " + quote(token) + ", but found " + quote(current_));
}

std::uint64_t Tokens::integer() {
  const bool negative = take("-");
  const std::string_view word = next();
  const std::optional<std::uint64_t> value = word.starts_with("0x")
                                                 ? parse_digits(word.substr(2), 16)
                                                 : parse_digits(word, word.starts_with('0') ? 8 : 10);
  if (!value) fail("expected an integer, but found " + quote(word));
  return negative ? 0 - *value : *value;
}

void Tokens::fail(const std::string& message) const {
  throw Fault(invalid_ptx, "line " + std::to_string(line_) + ": " + message);
}

std::optional<std::uint64_t> parse_digits(std::string_view digits, int base) {
  std::uint64_t value = 0;
  const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  return error == std::errc() && stop == digits.data() + digits.size() ? std::optional(value) : std::nullopt;
}

}  // namespace fake_cuda
