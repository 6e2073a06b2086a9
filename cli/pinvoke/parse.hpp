// Runs Clang on a header, for one system.
#pragma once

#include <clang-c/Index.h>

#include <set>

#include "pinvoke/header.hpp"

namespace isokern::pinvoke {

struct Source {
  std::string path;
  std::vector<std::string> flags;
};

class Parse {
 public:
  // With `probes`, it parses that text, with the header included before it.
  Parse(const Source& source, System system, const std::string& probes = "");

  CXTranslationUnit unit() const { return unit_.get(); }
  std::vector<CXCursor> top_level() const;
  // Each on a line, with its position. Empty if there are none.
  std::string errors() const;
  std::set<unsigned> lines_with_errors() const;

 private:
  std::unique_ptr<void, decltype(&clang_disposeIndex)> index_;
  std::unique_ptr<CXTranslationUnitImpl, decltype(&clang_disposeTranslationUnit)> unit_;
};

// Frees the string.
std::string text_of(CXString string);
// Empty for an anonymous struct or enum.
std::string name_of(CXCursor cursor);
std::vector<CXCursor> children_of(CXCursor cursor);
// "file:line"
std::string position_of(CXCursor cursor);
unsigned line_of(CXCursor cursor);
// As opposed to the system's headers and the compiler's own macros.
bool is_users(CXCursor cursor);

}  // namespace isokern::pinvoke
