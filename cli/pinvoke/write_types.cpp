// Enums, handles and structs.
#include <algorithm>

#include "pinvoke/writer.hpp"

namespace isokern::pinvoke {
namespace {

using Kind = Type::Kind;

std::uint64_t round_up(std::uint64_t size, std::uint64_t unit) { return (size + unit - 1) / unit * unit; }

// Whether .NET would put each field where C does, without being told.
bool is_sequential(const Record& record, System system) {
  std::uint64_t end = 0, largest = 1;
  for (const Field& field : record.fields) {
    const Record* inner = field.type.kind == Kind::record ? field.type.record : nullptr;
    const std::uint64_t alignment = inner != nullptr ? inner->alignment[system] : field.type.size(system);
    if (field.offset[system] != round_up(end, alignment) ||
        (inner != nullptr && !is_sequential(*inner, system)))
      return false;
    end = field.offset[system] + field.type.size(system) * std::max<std::uint64_t>(field.count, 1);
    largest = std::max(largest, alignment);
  }
  return record.alignment[system] == largest && record.size[system] == round_up(end, largest);
}

bool is_fixed_buffer(const Field& field) {
  return field.count != 0 && field.type.kind == Kind::number && field.type.use != Type::Use::address_sized;
}

}  // namespace

void Writer::write_enum(const Enum& declared) {
  code_.line('\n', access_, " enum ", declared.name, " : ",
             cli::csharp_number(declared.underlying.kind, declared.underlying.size), " {");
  for (const auto& [name, value] : declared.enumerators) code_.line(name, " = ", value, ',');
  code_.line('}');
}

void Writer::write_handle(const Record& record) {
  const std::string& name = record.name;
  code_.line('\n', access_, " readonly struct ", name, " : IEquatable<", name, "> {");
  code_.line("public readonly IntPtr Pointer;");
  code_.line("public ", name, "(IntPtr pointer) => Pointer = pointer;");
  code_.line("public bool IsNull => Pointer == IntPtr.Zero;");
  code_.line("public bool Equals(", name, " other) => Pointer == other.Pointer;");
  code_.line("public override bool Equals(object? other) => other is ", name, " handle && Equals(handle);");
  code_.line("public override int GetHashCode() => Pointer.GetHashCode();");
  code_.line("public static bool operator ==(", name, " a, ", name, " b) => a.Equals(b);");
  code_.line("public static bool operator !=(", name, " a, ", name, " b) => !a.Equals(b);\n}");
}

// One that varies is a union of its two layouts. So C can keep a pointer to it, which a converted copy would
// not allow.
void Writer::write_record(const Record& record) {
  code_.gap();
  const std::string declaration =
      (record.holds_a_number ? "public" : access_) + " unsafe struct " + record.name;
  if (!record.varies) return write_layout(record, on_linux, declaration);

  code_.line("// Its layout differs between Linux and Windows. The properties use this system's.");
  code_.line("[StructLayout(LayoutKind.Explicit)]\n", declaration, " {");
  for (const char* system : system_names)
    code_.line("[FieldOffset(0)] public ", system, "Layout On", system, ';');
  for (const char* system : system_names)
    code_.line("public ", record.name, '(', system, "Layout layout) : this() => On", system, " = layout;");
  code_.line("public static int NativeSize => ",
             by_system({std::to_string(record.size[on_linux]), std::to_string(record.size[on_windows])}),
             ';');
  code_.line("public static ", record.name, "* ElementAt(", record.name, "* array, long index) => (",
             record.name, "*)((byte*)array + index * NativeSize);");
  for (const Field& field : record.fields) write_accessors(field);
  for (const System system : systems) {
    code_.gap();
    write_layout(record, system, std::string("public struct ") + system_names[system] + "Layout");
  }
  code_.line('}');
}

void Writer::write_accessors(const Field& field) {
  const std::string type = spell_friendly(field.type);
  const std::string index =
      field.count == 0 ? ""
                       : '[' + class_ + ".Marshalling.Index(index, " + std::to_string(field.count) + ")]";
  PerSystem<std::string> reads, writes;
  for (const System system : systems) {
    const std::string place = std::string("On") + system_names[system] + '.' + field.name + index;
    reads[system] = from_system(field.type, place);
    writes[system] = place + " = " + to_system(field.type, system, "value") + ';';
  }
  const std::string write =
      "if (" + class_ + ".Marshalling.IsWindows) " + writes[on_windows] + "\nelse " + writes[on_linux];
  code_.gap();
  if (field.count == 0) {
    code_.line("public ", type, ' ', field.name, " {\nreadonly get => ", by_system(reads), ";\nset {\n",
               write, "\n}\n}");
  } else {
    code_.line("public ", type, ' ', field.name, "(int index) => ", by_system(reads), ';');
    code_.line("public void ", field.name, "(int index, ", type, " value) {\n", write, "\n}");
  }
}

void Writer::write_layout(const Record& record, System system, const std::string& declaration) {
  const bool needs_offsets = !is_sequential(record, system);
  if (needs_offsets) {
    code_.line("[StructLayout(LayoutKind.Explicit, Size = ", record.size[system],
               ", Pack = ", std::min<std::uint64_t>(record.alignment[system], 8), ")]");
  } else {
    code_.line("[StructLayout(LayoutKind.Sequential)]");
  }
  code_.line(declaration, " {");
  for (const Field& field : record.fields) {
    const std::string offset =
        needs_offsets ? "[FieldOffset(" + std::to_string(field.offset[system]) + ")] " : "";
    const std::string type = spell(field.type, system);
    if (is_fixed_buffer(field)) {
      code_.line(offset, "public fixed ", type, ' ', field.name, '[', field.count, "];");
    } else if (field.type.kind == Kind::boolean) {
      code_.line(offset, "private byte ", field.helper, ';');
      code_.line("public bool ", field.name, " { readonly get => ", field.helper, " != 0; set => ",
                 field.helper, " = value ? (byte)1 : (byte)0; }");
    } else {
      code_.line(offset, "public ", field.count == 0 ? type : field.helper, ' ', field.name, ';');
    }
  }
  for (const Field& field : record.fields) {
    if (field.count != 0 && !is_fixed_buffer(field)) write_array_holder(field, system);
  }
  code_.line('}');
}

void Writer::write_array_holder(const Field& field, System system) {
  const std::string type = spell(field.type, system);
  const std::uint64_t size = field.type.size(system) * field.count;
  // The types of a small struct's fields decide which registers pass it, so it needs them all.
  std::vector<std::string> elements{"first"};
  while (size <= 32 && elements.size() < field.count)
    elements.push_back("element" + std::to_string(elements.size()));
  code_.line("\n[StructLayout(LayoutKind.Sequential, Size = ", size, ")]\npublic struct ", field.helper,
             " {");
  code_.line("private ", type, ' ', cli::joined(elements), ';');
  code_.line("public ref ", type, " this[int index] {\nget { fixed (", type,
             "* start = &first) return ref start[", class_, ".Marshalling.Index(index, ", field.count,
             ")]; }\n}\n}");
}

}  // namespace isokern::pinvoke
