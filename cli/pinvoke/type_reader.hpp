// Walks a type as Linux has it and as Windows has it, side by side, and makes one Type of them.
#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <unordered_map>

#include "pinvoke/parse.hpp"

namespace isokern::pinvoke {

// Says why a declaration is skipped.
class Unbindable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using Types = PerSystem<CXType>;

// Of a number or an enum that C# has too.
std::optional<Number> number_of(CXType type);
std::string value_of_enumerator(CXCursor enumerator);

class TypeReader {
 public:
  // Adds the types that it meets to `header`. The typedefs among Linux's declarations name them.
  TypeReader(Header& header, const std::vector<CXCursor>& declarations);

  // Each throws Unbindable. `name` serves a type that has none, and `owner` is the declaration being read.
  Type read(const Types& types, const std::string& name, CXCursor owner);
  Signature read_signature(const Types& functions, const std::string& name, CXCursor owner);

  // Declares a struct, an enum or a callback though nothing uses it.
  void declare(const Types& types, CXCursor owner);
  // Reads what was put off because it is only pointed to, and so might lead in a circle.
  void finish();

  // Empty if neither it nor a typedef has one.
  std::string name_of_type(CXCursor declaration) const;

 private:
  struct CursorKey {
    std::size_t operator()(CXCursor cursor) const { return clang_hashCursor(cursor); }
    bool operator()(CXCursor a, CXCursor b) const { return clang_equalCursors(a, b) != 0; }
  };
  template <class T>
  using ByCursor = std::unordered_map<CXCursor, T, CursorKey, CursorKey>;

  Type read_pointer(const Types& pointers, const std::string& name, CXCursor owner);
  Type read_value(const Types& types, const std::string& name, CXCursor owner);
  const Enum& enum_for(const Types& types);
  Record& record_for(const Types& types, const std::string& name);
  const Record& holder_for(const Type& number);
  const Callback& callback_for(const Types& functions, const std::string& name, CXCursor owner);
  void read_fields(Record& record, const Types& types);
  void skip(CXCursor cursor, const std::string& what, const std::string& why);

  Header& header_;
  ByCursor<std::string> typedef_names_, pointer_names_;
  ByCursor<Enum*> enums_;
  ByCursor<Record*> records_;
  ByCursor<Callback*> callbacks_;
  std::set<const Record*> complete_;
  std::deque<std::function<void()>> put_off_;
};

}  // namespace isokern::pinvoke
