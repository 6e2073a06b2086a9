#include "pinvoke/type_reader.hpp"

#include <algorithm>
#include <limits>

namespace isokern::pinvoke {
namespace {

using Kind = Type::Kind;

constexpr const char* differs = "its type differs between Linux and Windows";

// A type with its typedefs taken off.
struct Unwrapped {
  explicit Unwrapped(CXType wrapped) : type(wrapped) {
    while (type.kind == CXType_Elaborated || type.kind == CXType_Typedef) {
      if (type.kind == CXType_Typedef) typedefs.push_back(clang_getTypeDeclaration(type));
      type = type.kind == CXType_Typedef ? clang_getTypedefDeclUnderlyingType(typedefs.back())
                                         : clang_Type_getNamedType(type);
    }
    if (type.kind != clang_getCanonicalType(type).kind && !is_array() && !is_function())
      type = clang_getCanonicalType(type);
  }

  bool is_array() const {
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
           type.kind == CXType_VariableArray;
  }
  bool is_function() const {
    return type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto;
  }
  bool is_called(const std::set<std::string>& names) const {
    return std::ranges::any_of(typedefs, [&](CXCursor one) { return names.contains(name_of(one)); });
  }

  CXType type;
  std::vector<CXCursor> typedefs;  // the outermost first
};

// An array, over all its dimensions. The count is 0 if it is not fixed.
struct Elements {
  explicit Elements(CXType whole) : type(whole) {
    for (; Unwrapped(type).is_array(); type = clang_getArrayElementType(Unwrapped(type).type)) {
      count *= static_cast<std::uint64_t>(std::max(clang_getArraySize(Unwrapped(type).type), 0LL));
      is_array = true;
    }
  }

  CXType type;
  std::uint64_t count = 1;
  bool is_array = false;
};

CXCursor declaration_of(CXType type) {
  return clang_getCanonicalCursor(clang_getTypeDeclaration(clang_getCanonicalType(type)));
}

bool is_const(CXType type) { return clang_isConstQualifiedType(clang_getCanonicalType(type)) != 0; }

// What a pointer points to, or what a parameter declared as an array or a function stands for.
CXType target_of(CXType type) {
  const CXType bare = Unwrapped(type).type;
  return Elements(bare.kind == CXType_Pointer ? clang_getPointeeType(bare) : type).type;
}

Type read_number(const Types& types) {
  Type read{Kind::number};
  const Unwrapped first(types[on_linux]);
  for (const System system : systems) {
    const std::optional<Number> number = number_of(types[system]);
    if (!number && system == on_linux)
      throw Unbindable("C# has no " + text_of(clang_getTypeSpelling(clang_getUnqualifiedType(first.type))));
    if (!number) throw Unbindable(differs);
    read.number[system] = *number;
  }
  const auto [here, there] = read.number;
  if ((here.kind == 'f' || there.kind == 'f') && here != there) throw Unbindable(differs);
  if (first.type.kind == CXType_Char_S) {
    read.use = Type::Use::character;
    read.number.fill({'u', 1});
  } else if (first.is_called({"wchar_t"})) {
    read.use = Type::Use::wide_character;
  } else if (!read.varies() && first.is_called({"size_t", "ssize_t", "ptrdiff_t", "intptr_t", "uintptr_t"})) {
    read.use = Type::Use::address_sized;
  }
  return read;
}

struct Member {
  CXCursor cursor;
  std::uint64_t bit_offset;
};

void list_members(CXType record, std::uint64_t bit_offset, std::vector<Member>& members) {
  std::vector<CXCursor> fields;
  clang_Type_visitFields(
      clang_getCanonicalType(record),
      [](CXCursor field, CXClientData list) {
        static_cast<std::vector<CXCursor>*>(list)->push_back(field);
        return CXVisit_Continue;
      },
      &fields);
  for (const CXCursor field : fields) {
    const std::uint64_t offset =
        bit_offset + static_cast<std::uint64_t>(clang_Cursor_getOffsetOfField(field));
    if (name_of(field).empty() && clang_Cursor_isBitField(field) == 0) {
      list_members(clang_getCursorType(field), offset, members);
    } else {
      members.push_back({field, offset});
    }
  }
}

}  // namespace

std::optional<Number> number_of(CXType type) {
  type = clang_getCanonicalType(type);
  if (type.kind == CXType_Enum)
    return number_of(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)));
  const auto size = static_cast<std::uint64_t>(clang_Type_getSizeOf(type));
  if (type.kind >= CXType_Bool && type.kind <= CXType_ULongLong) return Number{'u', size};
  if (type.kind >= CXType_Char_S && type.kind <= CXType_LongLong) return Number{'i', size};
  if (type.kind == CXType_Float || type.kind == CXType_Double) return Number{'f', size};
  return std::nullopt;
}

std::string value_of_enumerator(CXCursor enumerator) {
  const std::optional<Number> number = number_of(clang_getCursorType(enumerator));
  return number && number->kind == 'u' ? std::to_string(clang_getEnumConstantDeclUnsignedValue(enumerator))
                                       : std::to_string(clang_getEnumConstantDeclValue(enumerator));
}

TypeReader::TypeReader(Header& header, const std::vector<CXCursor>& declarations) : header_(header) {
  for (const CXCursor cursor : declarations) {
    if (cursor.kind != CXCursor_TypedefDecl || name_of(cursor).starts_with("__")) continue;
    const CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
    const bool is_pointer = type.kind == CXType_Pointer;
    (is_pointer ? pointer_names_ : typedef_names_)
        .emplace(declaration_of(is_pointer ? clang_getPointeeType(type) : type), name_of(cursor));
  }
}

std::string TypeReader::name_of_type(CXCursor declaration) const {
  const auto found = typedef_names_.find(clang_getCanonicalCursor(declaration));
  return found == typedef_names_.end() ? name_of(declaration) : found->second;
}

void TypeReader::skip(CXCursor cursor, const std::string& what, const std::string& why) {
  header_.skipped.push_back({position_of(cursor), what + ": " + why});
}

Type TypeReader::read(const Types& types, const std::string& name, CXCursor owner) {
  const Unwrapped here(types[on_linux]), there(types[on_windows]);
  if (here.is_called({"__builtin_va_list"})) throw Unbindable("C# cannot make a va_list");
  const auto kind_of = [](const Unwrapped& one) {
    if (one.type.kind == CXType_Pointer || one.is_array() || one.is_function()) return Kind::pointer;
    if (one.type.kind == CXType_Void) return Kind::nothing;
    if (one.type.kind == CXType_Bool) return Kind::boolean;
    return one.type.kind == CXType_Record ? Kind::record : Kind::number;
  };
  Type read{kind_of(here)};
  if (read.kind != kind_of(there)) throw Unbindable(differs);
  if (read.kind == Kind::pointer) {
    read = read_pointer(types, name, owner);
  } else if (read.kind == Kind::record) {
    Record& record = record_for(types, name);
    if (record.is_opaque) throw Unbindable("the members of \"" + record.name + "\" are not known");
    read_fields(record, types);
    read.record = &record;
  } else if (here.type.kind == CXType_Enum && there.type.kind == CXType_Enum &&
             !name_of_type(declaration_of(here.type)).empty()) {
    read = {.kind = Kind::enumeration, .enumeration = &enum_for(types)};
  } else if (read.kind == Kind::number) {
    read = read_number(types);
  }
  read.is_const = is_const(types[on_linux]);
  return read;
}

Type TypeReader::read_pointer(const Types& pointers, const std::string& name, CXCursor owner) {
  const Types targets{target_of(pointers[on_linux]), target_of(pointers[on_windows])};
  const Unwrapped here(targets[on_linux]), there(targets[on_windows]);
  if (here.is_function() && there.is_function()) {
    const std::vector<CXCursor> typedefs =
        here.typedefs.empty() ? Unwrapped(pointers[on_linux]).typedefs : here.typedefs;
    return {.kind = Kind::callback,
            .callback = typedefs.empty() ? &callback_for(targets, name, owner)
                                         : &callback_for(targets, name_of(typedefs.back()), typedefs.back())};
  }
  Type pointer{Kind::pointer}, target;
  if (here.type.kind == CXType_Record && there.type.kind == CXType_Record) {
    target = {.kind = Kind::record, .record = &record_for(targets, name)};
    if (target.record->is_opaque) return {.kind = Kind::handle, .record = target.record};
    pointer.is_named_pointer = !Unwrapped(pointers[on_linux]).typedefs.empty() &&
                               !typedef_names_.contains(declaration_of(here.type));
  } else {
    try {
      target = read(targets, name, owner);
    } catch (const Unbindable&) {
      target = {};  // its address can still be passed, as void*
    }
    if (target.kind == Kind::number && (target.varies() || target.use == Type::Use::wide_character))
      pointer.record = &holder_for(target);
  }
  // Clang moves the const of an array's elements to the array.
  target.is_const = is_const(targets[on_linux]) ||
                    (Unwrapped(pointers[on_linux]).is_array() && is_const(pointers[on_linux]));
  pointer.target = std::make_shared<Type>(target);
  return pointer;
}

Type TypeReader::read_value(const Types& types, const std::string& name, CXCursor owner) {
  const Type type = read(types, name, owner);
  if (type.kind == Kind::record && !type.record->why_not_by_value.empty())
    throw Unbindable("it passes \"" + type.record->name + "\" by value, which " +
                     type.record->why_not_by_value);
  return type;
}

Signature TypeReader::read_signature(const Types& functions, const std::string& name, CXCursor owner) {
  const CXType here = Unwrapped(functions[on_linux]).type, there = Unwrapped(functions[on_windows]).type;
  for (const CXType function : {here, there}) {
    if (function.kind == CXType_FunctionProto && clang_isFunctionTypeVariadic(function) != 0)
      throw Unbindable("it is variadic");
    if (clang_getFunctionTypeCallingConv(function) != CXCallingConv_C)
      throw Unbindable("its calling convention is not the system's own");
  }
  if (clang_getNumArgTypes(here) != clang_getNumArgTypes(there)) throw Unbindable(differs);
  const auto count = static_cast<unsigned>(clang_getNumArgTypes(here));
  std::vector<CXCursor> declared = children_of(owner);
  std::erase_if(declared, [](CXCursor child) { return child.kind != CXCursor_ParmDecl; });
  // Those of a returned function come first.
  if (declared.size() > count) declared.erase(declared.begin(), declared.end() - count);
  if (declared.size() < count) declared.assign(count, clang_getNullCursor());

  Signature signature{read_value({clang_getResultType(here), clang_getResultType(there)}, name + "_result",
                                 clang_getNullCursor()),
                      {}};
  for (unsigned i = 0; i < count; ++i) {
    const Types types{clang_getArgType(here, i), clang_getArgType(there, i)};
    const std::string own = name_of(declared[i]);
    const Elements elements(types[on_linux]);
    signature.parameters.push_back(
        {own,
         read_value(types, name + '_' + (own.empty() ? "argument" + std::to_string(i + 1) : own),
                    declared[i]),
         elements.is_array, elements.is_array ? elements.count : 0});
  }
  return signature;
}

const Enum& TypeReader::enum_for(const Types& types) {
  const CXCursor declaration = declaration_of(types[on_linux]);
  if (enums_.contains(declaration)) return *enums_[declaration];
  const Type number = read_number(types);
  if (number.varies()) throw Unbindable(differs);
  Enum& made = header_.enums.emplace_back(Enum{name_of_type(declaration), number.number[on_linux]});
  std::unordered_map<std::string, std::string> on_windows_too;
  for (const CXCursor child : children_of(clang_getCursorDefinition(declaration_of(types[on_windows]))))
    on_windows_too[name_of(child)] = value_of_enumerator(child);
  bool fits_int = made.underlying.size == 4;
  for (const CXCursor child : children_of(clang_getCursorDefinition(declaration))) {
    if (child.kind != CXCursor_EnumConstantDecl) continue;
    const Enumerator enumerator{name_of(child), value_of_enumerator(child)};
    fits_int = fits_int && clang_getEnumConstantDeclUnsignedValue(child) >> 31 == 0;
    if (on_windows_too[enumerator.name] == enumerator.value) {
      made.enumerators.push_back(enumerator);
    } else {
      skip(child, "enumerator \"" + enumerator.name + '"', "it differs between Linux and Windows");
    }
    on_windows_too.erase(enumerator.name);
  }
  for (const CXCursor child : children_of(clang_getCursorDefinition(declaration_of(types[on_windows])))) {
    if (child.kind == CXCursor_EnumConstantDecl && on_windows_too.contains(name_of(child)))
      skip(child, "enumerator \"" + name_of(child) + '"', "only Windows has it");
  }
  if (fits_int) made.underlying.kind = 'i';
  return *(enums_[declaration] = &made);
}

Record& TypeReader::record_for(const Types& types, const std::string& name) {
  const CXCursor declaration = declaration_of(types[on_linux]);
  if (records_.contains(declaration)) return *records_[declaration];
  Record& made = header_.records.emplace_back(Record{name_of_type(declaration)});
  // The system's own, such as FILE, are not for others to look into.
  made.is_opaque = !is_users(declaration) && name_of(declaration).starts_with('_');
  for (const System system : systems) {
    const CXType type = clang_getCanonicalType(types[system]);
    const long long size = clang_Type_getSizeOf(type);
    made.is_opaque = made.is_opaque || size <= 0 || size > std::numeric_limits<std::int32_t>::max();
    made.size[system] = static_cast<std::uint64_t>(size);
    made.alignment[system] = static_cast<std::uint64_t>(clang_Type_getAlignOf(type));
  }
  if (made.is_opaque && !typedef_names_.contains(declaration) && pointer_names_.contains(declaration))
    made.name = pointer_names_[declaration];
  if (made.name.empty()) made.name = name;
  if (!made.is_opaque) put_off_.emplace_back([this, &made, types] { read_fields(made, types); });
  return *(records_[declaration] = &made);
}

void TypeReader::read_fields(Record& record, const Types& types) {
  if (!complete_.insert(&record).second) return;
  PerSystem<std::vector<Member>> members;
  for (const System system : systems) list_members(types[system], 0, members[system]);
  const auto namesake = [&](const Member& member, System system) {
    const auto found = std::ranges::find(members[system], name_of(member.cursor),
                                         [](const Member& other) { return name_of(other.cursor); });
    return found == members[system].end() ? nullptr : &*found;
  };
  const auto hide = [&](const Member& member, const std::string& why) {
    record.why_not_by_value = "has members that were skipped";
    if (!name_of(member.cursor).empty())
      skip(member.cursor, "member \"" + name_of(member.cursor) + "\" of \"" + record.name + '"', why);
  };
  record.varies = record.size[on_linux] != record.size[on_windows];
  for (const Member& member : members[on_linux]) {
    try {
      const Member* twin = namesake(member, on_windows);
      if (twin == nullptr) throw Unbindable("only Linux has it");
      if (clang_Cursor_isBitField(member.cursor) != 0 || clang_Cursor_isBitField(twin->cursor) != 0)
        throw Unbindable("it is a bit-field");
      const Elements here(clang_getCursorType(member.cursor)), there(clang_getCursorType(twin->cursor));
      if (here.count != there.count || here.is_array != there.is_array) throw Unbindable(differs);
      if (here.count == 0) throw Unbindable("it is an array of no fixed length");
      const std::string name = name_of(member.cursor);
      Field field{name,
                  read({here.type, there.type}, record.name + '_' + name, member.cursor),
                  here.is_array ? here.count : 0,
                  {member.bit_offset / 8, twin->bit_offset / 8}};
      // An array of C#'s bool is not blittable.
      if (here.is_array && field.type.kind == Kind::boolean)
        field.type = read_number({here.type, there.type});
      record.varies =
          record.varies || field.type.varies() || field.offset[on_linux] != field.offset[on_windows];
      if (field.type.kind == Kind::record && !field.type.record->why_not_by_value.empty())
        record.why_not_by_value = field.type.record->why_not_by_value;
      if (field.offset[on_linux] % static_cast<std::uint64_t>(clang_Type_getAlignOf(here.type)) != 0)
        record.why_not_by_value = "is packed";
      record.fields.push_back(std::move(field));
    } catch (const Unbindable& why) {
      hide(member, why.what());
    }
  }
  for (const Member& member : members[on_windows]) {
    if (namesake(member, on_linux) == nullptr) hide(member, "only Windows has it");
  }
  if (record.is_over_aligned()) {
    record.why_not_by_value = "is aligned to more than 8 bytes";
    skip(declaration_of(types[on_linux]), "the alignment of \"" + record.name + '"',
         ".NET aligns to 8 bytes at most, so allocate it yourself");
  }
}

const Record& TypeReader::holder_for(const Type& number) {
  const auto [here, there] = number.number;
  const auto bits = [](const Number& one) {
    return (one.kind == 'u' ? "UInt" : "Int") + std::to_string(one.size * 8);
  };
  const bool is_long = here.size == 8 && there == Number{here.kind, 4};
  const std::string name = number.use == Type::Use::wide_character ? "WideChar"
                           : !is_long                              ? bits(here) + "Or" + bits(there)
                           : here.kind == 'u'                      ? "CULong"
                                                                   : "CLong";
  for (const Record& record : header_.records) {
    if (record.holds_a_number && record.name == name) return record;
  }
  const PerSystem<std::uint64_t> size{here.size, there.size};
  return header_.records.emplace_back(Record{name, false, true, {{"Value", number}}, size, size, true});
}

const Callback& TypeReader::callback_for(const Types& functions, const std::string& name, CXCursor owner) {
  if (clang_Cursor_isNull(owner) == 0 && callbacks_.contains(owner)) return *callbacks_[owner];
  Callback& made = header_.callbacks.emplace_back(Callback{name});
  put_off_.emplace_back([this, &made, functions, owner] {
    try {
      if (Unwrapped(functions[on_linux]).type.kind == CXType_FunctionNoProto)
        throw Unbindable("its parameters are not declared");
      made.signature = read_signature(functions, made.name, owner);
      made.is_usable = true;
    } catch (const Unbindable& why) {
      skip(owner, "the delegate for \"" + made.name + '"', why.what());
    }
  });
  return *(callbacks_[owner] = &made);
}

void TypeReader::declare(const Types& types, CXCursor owner) {
  const Unwrapped here(types[on_linux]), there(types[on_windows]);
  if (here.type.kind == CXType_Record && there.type.kind == CXType_Record) {
    record_for(types, name_of(owner));
  } else {
    read(types, name_of(owner), owner);
  }
}

void TypeReader::finish() {
  for (; !put_off_.empty(); put_off_.pop_front()) put_off_.front()();
}

}  // namespace isokern::pinvoke
