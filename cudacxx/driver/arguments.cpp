#include "driver/arguments.hpp"

#include <stdexcept>

namespace isokern::cudacxx {

bool is_one_of(std::string_view word, std::string_view names) {
  return word.find(' ') == std::string_view::npos &&
         (' ' + std::string(names) + ' ').find(' ' + std::string(word) + ' ') != std::string::npos;
}

bool Arguments::take_switch(std::string_view names) {
  if (!is_one_of(peek(), names)) return false;
  ++next_;
  return true;
}

std::optional<std::string> Arguments::take_name(std::string_view names) {
  std::string name = peek().substr(0, peek().find('='));
  if (!is_one_of(name, names)) return std::nullopt;
  ++next_;
  return name;
}

std::optional<std::string> Arguments::take_value(std::string_view names) {
  const std::string word = peek();
  std::string value;
  if (const auto name = take_name(names)) {
    if (*name != word) {
      value = word.substr(name->size() + 1);
    } else if (!done()) {
      value = take();
    }
  } else if (is_one_of(word.substr(0, 2), names)) {
    value = take().substr(2);
  } else {
    return std::nullopt;
  }
  if (value.empty()) throw std::runtime_error(word + " needs a value");
  return value;
}

Words split_list(std::string_view text) {
  Words items(1);
  int depth = 0;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (text.substr(i).starts_with("\\,")) {
      items.back() += text[++i];
    } else if (c == ',' && depth == 0 && quote == 0) {
      items.emplace_back();
    } else {
      if (c == '"' || c == '\'') quote = quote == 0 ? c : quote == c ? '\0' : quote;
      if (quote == 0) depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
      items.back() += c;
    }
  }
  std::erase(items, "");
  return items;
}

Words split_flags(std::string_view text) {
  Words flags(1);
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const bool has_own_list = flags.back() == "-Wl" || flags.back().starts_with("-Wl,");
    if (c == '\\' && i + 1 < text.size()) {
      flags.back() += text[++i];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else if (quote == 0 && (c == ' ' || (c == ',' && !has_own_list))) {
      flags.emplace_back();
    } else {
      flags.back() += c;
    }
  }
  std::erase(flags, "");
  return flags;
}

}  // namespace isokern::cudacxx
