// C#'s own rules for names, literals and layout, which the writers of kernels and of P/Invoke share.
#pragma once

#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

#include "bind/names.hpp"

namespace isokern::cli {

// The identifiers of one scope.
class CSharpNames {
 public:
  // `reserved` has the words that the generated code needs, with spaces between them.
  explicit CSharpNames(const std::string& reserved = "");

  // As Names::add, but a valid name is kept as it is, behind an @ if it is a keyword.
  std::string add(std::string_view wanted, std::string_view otherwise = "unnamed");
  // The same, with the words that are keywords only where a type is expected.
  std::string add_type(std::string_view wanted);
  void reserve(std::string_view name);

 private:
  Names names_;
};

// Without its @, so that it can be part of a longer name.
std::string bare(std::string_view name);

// In ASCII and on one line, so it is safe in a comment too.
std::string csharp_literal(std::string_view text);
bool is_utf8(std::string_view text);

// "ushort" for 'u' and 2. The other kinds are 'i' and 'f'.
std::string csharp_number(char kind, std::uint64_t size);

std::string joined(const std::vector<std::string>& parts, std::string_view between = ", ");

// Indents by the braces that end and start its lines.
class CSharpCode {
 public:
  // Starts with the file's heading.
  CSharpCode(const std::string& origin, const std::vector<std::string>& skipped);

  // The parts may hold several lines.
  template <class... Parts>
  void line(const Parts&... parts) {
    std::ostringstream lines;
    (lines << ... << parts) << '\n';
    add(lines.str());
  }
  // An empty line, unless a block has just begun.
  void gap();
  void open_namespace(std::string_view scope);

  const std::string& text() const { return text_; }

 private:
  void add(std::string_view lines);

  std::string text_;
  std::size_t depth_ = 0;
};

}  // namespace isokern::cli
