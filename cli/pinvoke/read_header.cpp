#include "pinvoke/read_header.hpp"

#include <algorithm>
#include <map>

#include "pinvoke/macros.hpp"
#include "pinvoke/type_reader.hpp"

namespace isokern::pinvoke {
namespace {

// What it is called in messages, or null if it is of no interest.
const char* noun_for(CXCursor cursor) {
  switch (cursor.kind) {
    case CXCursor_FunctionDecl: return "function";
    case CXCursor_VarDecl: return "variable";
    case CXCursor_TypedefDecl: return "type";
    case CXCursor_StructDecl: return "struct";
    case CXCursor_UnionDecl: return "union";
    case CXCursor_EnumDecl: return "enum";
    case CXCursor_EnumConstantDecl: return "enumerator";
    default: return nullptr;
  }
}

// Such as `function "f"`. It is the same on both systems.
std::string title_of(CXCursor cursor) { return noun_for(cursor) + (" \"" + name_of(cursor) + '"'); }

// In C, what a struct or an enum declares within it is global too.
void list_declarations(const std::vector<CXCursor>& cursors, std::vector<CXCursor>& list) {
  for (const CXCursor cursor : cursors) {
    if (noun_for(cursor) == nullptr) continue;
    if (!name_of(cursor).empty()) list.push_back(cursor);
    if (cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_UnionDecl ||
        cursor.kind == CXCursor_EnumDecl)
      list_declarations(children_of(cursor), list);
  }
}

class HeaderReader {
 public:
  HeaderReader(Header& header, const PerSystem<const Parse*>& parses)
      : header_(header), types_(header, parses[on_linux]->top_level()) {
    for (const System system : systems) {
      list_declarations(parses[system]->top_level(), declarations_[system]);
      for (const CXCursor cursor : declarations_[system]) by_title_[system][title_of(cursor)] = cursor;
    }
  }

  void read_declarations() {
    std::set<std::string> seen;
    for (const System system : systems) {
      for (const CXCursor cursor : declarations_[system]) {
        const std::string title = title_of(cursor);
        if (!is_users(cursor) || is_in_named_enum(cursor) || !seen.insert(title).second) continue;
        try {
          if (!by_title_[on_linux].contains(title) || !by_title_[on_windows].contains(title))
            throw Unbindable(std::string("only ") + system_names[system] + " has it");
          read({by_title_[on_linux][title], by_title_[on_windows][title]});
        } catch (const Unbindable& why) {
          header_.skipped.push_back({position_of(cursor), title + ": " + why.what()});
        }
        types_.finish();
      }
    }
  }

  void add_macros(const PerSystem<std::vector<Macro>>& macros) {
    // `#define A A` only tells the preprocessor of an enumerator.
    std::set<std::string> seen;
    for (const Constant& constant : header_.constants) seen.insert(constant.name);
    PerSystem<std::map<std::string, const Macro*>> by_name;
    for (const System system : systems) {
      for (const Macro& macro : macros[system]) by_name[system][macro.name] = &macro;
    }
    for (const System system : systems) {
      for (const Macro& macro : macros[system]) {
        if (!seen.insert(macro.name).second) continue;
        const Macro* twin = by_name[system == on_linux ? on_windows : on_linux][macro.name];
        const auto skip = [&](const std::string& why) {
          header_.skipped.push_back({macro.position, "macro \"" + macro.name + "\": " + why});
        };
        if (!macro.constant) {
          skip(macro.why_not);
        } else if (twin == nullptr) {
          skip(std::string("only ") + system_names[system] + " has it");
        } else if (!twin->constant || twin->constant->value != macro.constant->value) {
          skip("it differs between Linux and Windows");
        } else {
          header_.constants.push_back(*macro.constant);
        }
      }
    }
  }

 private:
  bool is_in_named_enum(CXCursor cursor) const {
    return cursor.kind == CXCursor_EnumConstantDecl &&
           !types_.name_of_type(clang_getCursorSemanticParent(cursor)).empty();
  }

  void read(const PerSystem<CXCursor>& cursors) {
    const auto [here, there] = cursors;
    const Types types{clang_getCursorType(here), clang_getCursorType(there)};
    const std::string name = name_of(here);
    if (here.kind == CXCursor_VarDecl) throw Unbindable("P/Invoke reaches only functions");
    if (here.kind == CXCursor_FunctionDecl) {
      if (clang_getCursorLinkage(here) != CXLinkage_External || clang_Cursor_isFunctionInlined(here) != 0)
        throw Unbindable("it is static or inline, so a library need not have it");
      const std::string symbol = text_of(clang_Cursor_getMangling(here));
      if (symbol != text_of(clang_Cursor_getMangling(there)))
        throw Unbindable("its symbol differs between Linux and Windows");
      header_.functions.push_back({name, symbol, types_.read_signature(types, name, here)});
    } else if (here.kind == CXCursor_EnumConstantDecl) {
      const std::optional<Number> number = number_of(types[on_linux]);
      if (!number || value_of_enumerator(here) != value_of_enumerator(there))
        throw Unbindable("it differs between Linux and Windows");
      header_.constants.push_back({name, Constant::Kind::number, *number, value_of_enumerator(here)});
    } else {
      types_.declare(types, here);
    }
  }

  Header& header_;
  TypeReader types_;
  PerSystem<std::vector<CXCursor>> declarations_;
  PerSystem<std::map<std::string, CXCursor>> by_title_;
};

}  // namespace

void read_header(const Source& source, bool is_linux_only, Header& header) {
  const Parse first(source, on_linux);
  if (const std::string errors = first.errors(); !errors.empty())
    throw std::runtime_error(source.path + " does not compile as C:" + errors);
  const System other = is_linux_only ? on_linux : on_windows;
  const Parse second(source, other);
  if (const std::string errors = second.errors(); !errors.empty()) {
    throw std::runtime_error(source.path + " does not compile for Windows:" + errors +
                             "\nInstall MinGW's headers if it needs the C library's (Debian's "
                             "mingw-w64-x86-64-dev), or pass --linux-only");
  }
  HeaderReader reader(header, {&first, &second});
  reader.read_declarations();
  reader.add_macros({read_macros(source, on_linux, first), read_macros(source, other, second)});
}

}  // namespace isokern::pinvoke
