// What a C header declares, as 64-bit Linux and Windows each see it.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <vector>

namespace isokern::pinvoke {

enum System : std::uint8_t { on_linux, on_windows };
constexpr std::array<System, 2> systems{on_linux, on_windows};
constexpr std::array<const char*, 2> system_names{"Linux", "Windows"};

template <class T>
using PerSystem = std::array<T, 2>;

struct Number {
  char kind = 'i';  // or 'u' or 'f'
  std::uint64_t size = 4;

  bool operator==(const Number&) const = default;
};

struct Enum;
struct Record;
struct Callback;

struct Type {
  // A handle is a pointer to a struct whose members are not known, and a callback is one to a function.
  enum class Kind { nothing, boolean, number, enumeration, record, handle, pointer, callback };
  // What a number's name says beyond its size.
  enum class Use { plain, character, wide_character, address_sized };

  Kind kind = Kind::nothing;
  bool is_const = false;
  bool is_named_pointer = false;  // to a struct, and only the pointer has a typedef
  PerSystem<Number> number{};
  Use use = Use::plain;
  const Enum* enumeration = nullptr;
  const Record* record =
      nullptr;  // of a handle too, and of a pointer to wchar_t or another number that varies
  const Callback* callback = nullptr;
  std::shared_ptr<const Type> target{};

  // Whether the two systems store it differently.
  bool varies() const;
  std::uint64_t size(System system) const;
  // The one that holds the values of both systems.
  const Number& wider() const { return number[number[on_windows].size > number[on_linux].size ? 1 : 0]; }
};

struct Enumerator {
  std::string name;
  std::string value;  // in decimal
};

struct Enum {
  std::string name;
  Number underlying;
  std::vector<Enumerator> enumerators{};
};

struct Field {
  std::string name;
  Type type;
  std::uint64_t count = 0;  // of an array's elements, over all its dimensions
  PerSystem<std::uint64_t> offset{};
  std::string helper{};  // names the byte behind a bool, or the type that holds an array
};

// A struct or a union. The members of an anonymous one within it are its own.
struct Record {
  std::string name;
  bool is_opaque = false;
  bool holds_a_number = false;  // made up, for pointers to a number that varies
  std::vector<Field> fields{};
  PerSystem<std::uint64_t> size{}, alignment{};
  bool varies = false;
  std::string why_not_by_value{};

  bool is_over_aligned() const { return alignment[on_linux] > 8 || alignment[on_windows] > 8; }
};

struct Parameter {
  std::string name;  // empty if the header has none
  Type type;
  bool is_array = false;    // it was declared with brackets
  std::uint64_t count = 0;  // which gave this many elements
};

struct Signature {
  Type result;
  std::vector<Parameter> parameters;

  bool varies() const;
};

struct Callback {
  std::string name;
  bool is_usable = false;
  Signature signature{};
};

struct Function {
  std::string name, symbol;
  Signature signature;
};

struct Constant {
  enum class Kind { number, address, text };

  std::string name;
  Kind kind = Kind::number;
  Number number{};
  std::string value{};  // in decimal, or the text itself
};

struct Skipped {
  std::string position, sentence;
};

// Types point into it, so it is never copied.
struct Header {
  std::deque<Enum> enums;
  std::deque<Record> records;
  std::deque<Callback> callbacks;
  std::vector<Constant> constants;
  std::vector<Function> functions;
  std::vector<Skipped> skipped;
};

inline bool Type::varies() const {
  return kind == Kind::record ? record->varies : number[on_linux].size != number[on_windows].size;
}

inline std::uint64_t Type::size(System system) const {
  switch (kind) {
    case Kind::nothing:
    case Kind::boolean: return 1;
    case Kind::number: return number[system].size;
    case Kind::enumeration: return enumeration->underlying.size;
    case Kind::record: return record->size[system];
    default: return 8;
  }
}

inline bool Signature::varies() const {
  bool any = result.varies();
  for (const Parameter& parameter : parameters) any = any || parameter.type.varies();
  return any;
}

}  // namespace isokern::pinvoke
