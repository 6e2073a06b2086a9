// How C# writes a type, and converts between its forms.
#include "pinvoke/writer.hpp"

namespace isokern::pinvoke {

using Kind = Type::Kind;

std::string Writer::spell(const Record& record) const {
  return record.holds_a_number ? class_ + '.' + record.name : record.name;
}

std::string Writer::spell(const Type& type, std::optional<System> system) const {
  switch (type.kind) {
    case Kind::nothing: return "void";
    case Kind::boolean: return "byte";  // C#'s bool is not blittable
    case Kind::enumeration: return type.enumeration->name;
    case Kind::callback: return "IntPtr";
    case Kind::handle: return type.record->name;
    case Kind::record:
      return type.record->name +
             (system && type.varies() ? '.' + std::string(system_names[*system]) + "Layout" : "");
    case Kind::pointer:
      if (type.record != nullptr) return spell(*type.record) + '*';
      return (type.target->kind == Kind::boolean ? "bool" : spell(*type.target)) + '*';
    case Kind::number: break;
  }
  const Number& number = system && type.varies() ? type.number[*system] : type.wider();
  if (type.use == Type::Use::address_sized) return number.kind == 'u' ? "nuint" : "nint";
  return cli::csharp_number(number.kind, number.size);
}

std::string Writer::spell_friendly(const Type& type) const {
  return type.kind == Kind::boolean ? "bool" : spell(type);
}

std::string Writer::spell_span(const Type& element) const {
  return (element.is_const ? "ReadOnlySpan<" : "Span<") +
         (element.kind == Kind::nothing ? "byte" : spell_friendly(element)) + '>';
}

std::string Writer::to_system(const Type& type, System system, const std::string& value) const {
  if (spell(type, system) == spell(type)) return value;
  if (type.kind == Kind::record) return value + ".On" + system_names[system];
  return "checked((" + spell(type, system) + ')' + value + ')';
}

std::string Writer::from_system(const Type& type, const std::string& value) const {
  if (!type.varies()) return value;
  return type.kind == Kind::record ? "new " + spell(type) + '(' + value + ')'
                                   : "unchecked((" + spell(type) + ')' + value + ')';
}

std::string Writer::by_system(const PerSystem<std::string>& values) const {
  return class_ + ".Marshalling.IsWindows ? " + values[on_windows] + " : " + values[on_linux];
}

}  // namespace isokern::pinvoke
