#pragma once

#include <set>
#include <string>
#include <string_view>

namespace isokern::cli {

// Any text as letters, digits and single underscores between them. `otherwise` serves if nothing is left, and
// goes before a leading digit.
std::string identifier(std::string_view text, std::string_view otherwise);

// The identifiers of one scope in the target language.
class Names {
 public:
  // Words with spaces between them.
  explicit Names(std::string_view reserved);

  // A reserved word gets an underscore after it, and a name that is taken gets a number.
  std::string add(std::string_view wanted, std::string_view otherwise) {
    return claim(identifier(wanted, otherwise));
  }
  // The same for what is already a valid name.
  std::string claim(const std::string& stem);
  void reserve(std::string name) { reserved_.insert(std::move(name)); }

 private:
  std::set<std::string> reserved_, taken_;
};

}  // namespace isokern::cli
