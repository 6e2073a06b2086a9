#include "pinvoke/parse.hpp"

#include <filesystem>
#include <stdexcept>

namespace isokern::pinvoke {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> flags_for(System system) {
  std::vector<std::string> flags{"-xc", "-std=gnu17", "-fsigned-char", "-w", "-ferror-limit=0"};
  if (fs::exists(ISOKERN_CLANG_RESOURCES)) flags.emplace_back("-resource-dir=" ISOKERN_CLANG_RESOURCES);
  // Freestanding, so that <stdint.h> and its like need no MinGW. Other libraries' headers are usually
  // portable.
  if (system == on_windows) {
    flags.insert(flags.end(), {"--target=x86_64-w64-mingw32", "-ffreestanding",
                               "-idirafter/usr/x86_64-w64-mingw32/include", "-idirafter/usr/local/include",
                               "-idirafter/usr/include"});
  }
  return flags;
}

template <class Visit>
void for_each_error(CXTranslationUnit unit, Visit visit) {
  for (unsigned i = 0; i < clang_getNumDiagnostics(unit); ++i) {
    CXDiagnostic diagnostic = clang_getDiagnostic(unit, i);
    if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) visit(diagnostic);
    clang_disposeDiagnostic(diagnostic);
  }
}

// Of the macro's use, if it is within one.
struct Place {
  explicit Place(CXSourceLocation location) {
    clang_getExpansionLocation(location, &file, &line, nullptr, nullptr);
  }

  CXFile file = nullptr;
  unsigned line = 0;
};

}  // namespace

Parse::Parse(const Source& source, System system, const std::string& probes)
    : index_(clang_createIndex(0, 0), clang_disposeIndex), unit_(nullptr, clang_disposeTranslationUnit) {
  std::vector<std::string> flags = flags_for(system);
  flags.insert(flags.end(), source.flags.begin(), source.flags.end());
  if (!probes.empty()) flags.insert(flags.end(), {"-include", source.path});
  std::vector<const char*> words(flags.size());
  for (std::size_t i = 0; i < flags.size(); ++i) words[i] = flags[i].c_str();
  CXUnsavedFile unsaved{"isokern-probes.c", probes.data(), probes.size()};
  unit_.reset(clang_parseTranslationUnit(
      index_.get(), probes.empty() ? source.path.c_str() : unsaved.Filename, words.data(),
      static_cast<int>(words.size()), &unsaved, 1,
      CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_SkipFunctionBodies));
  if (!unit_) throw std::runtime_error("Clang cannot read " + source.path + " with these flags");
}

std::vector<CXCursor> Parse::top_level() const { return children_of(clang_getTranslationUnitCursor(unit())); }

std::string Parse::errors() const {
  constexpr int most = 10;
  std::string lines;
  int count = 0;
  for_each_error(unit(), [&](CXDiagnostic error) {
    if (++count <= most)
      lines += '\n' + text_of(clang_formatDiagnostic(error, clang_defaultDiagnosticDisplayOptions()));
  });
  return lines;
}

std::set<unsigned> Parse::lines_with_errors() const {
  std::set<unsigned> lines;
  for_each_error(unit(),
                 [&](CXDiagnostic error) { lines.insert(Place(clang_getDiagnosticLocation(error)).line); });
  return lines;
}

std::string text_of(CXString string) {
  const char* letters = clang_getCString(string);
  std::string text = letters == nullptr ? "" : letters;
  clang_disposeString(string);
  return text;
}

std::string name_of(CXCursor cursor) {
  // Clang describes what has no name, as in "(unnamed at a.h:1:1)".
  const std::string name = text_of(clang_getCursorSpelling(cursor));
  return name.find('(') == std::string::npos ? name : "";
}

std::vector<CXCursor> children_of(CXCursor cursor) {
  std::vector<CXCursor> children;
  clang_visitChildren(
      cursor,
      [](CXCursor child, CXCursor /*parent*/, CXClientData list) {
        static_cast<std::vector<CXCursor>*>(list)->push_back(child);
        return CXChildVisit_Continue;
      },
      &children);
  return children;
}

std::string position_of(CXCursor cursor) {
  const Place place(clang_getCursorLocation(cursor));
  return text_of(clang_getFileName(place.file)) + ':' + std::to_string(place.line);
}

unsigned line_of(CXCursor cursor) { return Place(clang_getCursorLocation(cursor)).line; }

bool is_users(CXCursor cursor) {
  const CXSourceLocation location = clang_getCursorLocation(cursor);
  return Place(location).file != nullptr && clang_Location_isInSystemHeader(location) == 0;
}

}  // namespace isokern::pinvoke
