#include "bind/names.hpp"

#include <algorithm>
#include <array>
#include <sstream>

namespace isokern::cli {
namespace {

// The bytes of the letter or digit that starts the text, or 0. Besides ASCII it knows the Latin, Greek,
// Cyrillic, Japanese, Chinese and Korean ones, which C++, C# and R all take.
std::size_t letter_size(std::string_view text) {
  // UTF-8 sorts as its code points do.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 13> ranges{{{"0", "9"},
                                                                                  {"A", "Z"},
                                                                                  {"a", "z"},
                                                                                  {"À", "Ö"},
                                                                                  {"Ø", "ö"},
                                                                                  {"ø", "ɏ"},
                                                                                  {"Α", "Ρ"},
                                                                                  {"Σ", "ω"},
                                                                                  {"Ѐ", "ҁ"},
                                                                                  {"ぁ", "ゖ"},
                                                                                  {"ァ", "ヺ"},
                                                                                  {"一", "龥"},
                                                                                  {"가", "힣"}}};
  for (const auto& [first, last] : ranges) {
    const std::string_view letter = text.substr(0, first.size());
    if (letter.size() == first.size() && first <= letter && letter <= last &&
        std::ranges::all_of(letter.substr(1), [](char byte) { return (byte & 0xc0) == 0x80; }))
      return letter.size();
  }
  return 0;
}

}  // namespace

std::string identifier(std::string_view text, std::string_view otherwise) {
  std::string name;
  const bool ends_in_underscore = text.ends_with('_');
  for (bool has_gap = false; !text.empty();) {
    const std::size_t size = letter_size(text);
    if (size != 0) name.append(has_gap && !name.empty() ? "_" : "").append(text.substr(0, size));
    // So that f<-1> and f<1> differ.
    if (text.size() > 1 && text[0] == '-' && text[1] >= '0' && text[1] <= '9' && has_gap) name += "_minus";
    has_gap = size == 0;
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  if (ends_in_underscore && !name.empty()) name += '_';
  return name.empty() || (name[0] >= '0' && name[0] <= '9') ? std::string(otherwise) + name : name;
}

Names::Names(std::string_view reserved) {
  std::istringstream words{std::string(reserved)};
  for (std::string word; words >> word;) reserved_.insert(word);
}

std::string Names::claim(const std::string& stem) {
  std::string name = reserved_.contains(stem) ? stem + '_' : stem;
  for (int number = 2; reserved_.contains(name) || !taken_.insert(name).second; ++number)
    name = stem + '_' + std::to_string(number);
  return name;
}

}  // namespace isokern::cli
