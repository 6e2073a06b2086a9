// The typed C# class for a module. It needs the Isokern assembly, and no unsafe code.
#include <algorithm>

#include "bind/csharp_text.hpp"
#include "bind/writers.hpp"

namespace isokern::cli {
namespace {

// What the generated code names.
constexpr const char* reserved =
    "DeviceArray DeviceArray2D DeviceArray3D FieldOffset Grid Half Kernel KernelModule LayoutKind Lazy "
    "MemoryMarshal Module get_Module Span StructLayout";

class CSharpWriter {
 public:
  explicit CSharpWriter(const Binding& binding)
      : binding_(binding),
        offered_(binding.offered),
        access_(binding.place.access()),
        class_(CSharpNames(reserved).add_type(binding.place.class_name)),
        code_(binding.origin, offered_.skipped) {}

  std::string run() {
    code_.open_namespace(binding_.place.scope);
    code_.line(
        "using global::Isokern;\nusing global::System;\nusing global::System.Runtime.InteropServices;");
    code_.line("#if !NET5_0_OR_GREATER\nusing Half = global::System.UInt16;  // its bits\n#endif");
    CSharpNames types = new_scope();
    for (const Declaration& declared : offered_.declarations)
      type_names_.push_back(types.add_type(declared.name));
    for (std::size_t i = 0; i < type_names_.size(); ++i) {
      const Declaration& declared = offered_.declarations[i];
      declared.underlying ? write_enum(declared, type_names_[i]) : write_struct(declared, type_names_[i]);
    }
    write_class();
    code_.line('}');
    return code_.text();
  }

 private:
  CSharpNames new_scope() const { return CSharpNames(reserved + (' ' + bare(class_))); }

  std::string spell(const Type& type) const {
    if (type.basic.empty()) return type_names_[type.declaration];
    if (type.basic == "f16") return "Half";
    if (type.basic == "char") return "byte";
    return type.basic == "bool" ? "bool" : csharp_number(type.basic[0], type.size);
  }

  std::string spell(const Parameter& parameter) const {
    if (!parameter.is_array) return spell(parameter.type);
    if (parameter.type.basic == "void") return "DeviceArray";
    return "DeviceArray" + (parameter.rank < 2 ? "" : std::to_string(parameter.rank) + 'D') + '<' +
           spell(parameter.type) + '>';
  }

  void write_enum(const Declaration& declared, const std::string& name) {
    const Type& base = *declared.underlying;
    const bool is_signed = base.basic[0] == 'i' || base.basic == "char";
    code_.line('\n', access_, " enum ", name, " : ", csharp_number(is_signed ? 'i' : 'u', base.size), " {");
    CSharpNames names;
    for (const auto& [wanted, bits, is_negative] : declared.enumerators)
      code_.line(names.add(wanted, "value"), " = ", is_negative ? "-" : "", is_negative ? 0 - bits : bits,
                 ',');
    code_.line('}');
  }

  void write_struct(const Declaration& declared, const std::string& name) {
    code_.line("\n[StructLayout(LayoutKind.Explicit, Size = ", declared.size,
               ", Pack = ", std::min<std::uint64_t>(declared.alignment, 8), ")]");
    code_.line(access_, " struct ", name, " {");
    CSharpNames names = new_scope();
    names.reserve(name);
    std::vector<std::string> fields;
    fields.reserve(declared.members.size());
    for (const Member& member : declared.members) fields.push_back(names.add(member.name, "member"));
    // A nested type would hide a declared one.
    for (const std::string& type : type_names_) names.reserve(type);
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const Member& member = declared.members[i];
      const std::string type =
          member.extents.empty() ? spell(member.type) : names.add(bare(fields[i]) + "_Elements");
      code_.line("[FieldOffset(", member.offset, ")] public ", type, ' ', fields[i], ';');
      if (!member.extents.empty()) write_array_holder(member, type);
    }
    code_.line('}');
  }

  // Its dimensions become one.
  void write_array_holder(const Member& member, const std::string& name) {
    const std::string type = spell(member.type);
    const std::string element = "MemoryMarshal.CreateSpan(ref first, " +
                                std::to_string(member.size() / member.type.size) + ")[index]";
    code_.line("[StructLayout(LayoutKind.Explicit, Size = ", member.size(), ", Pack = 1)]\npublic struct ",
               name, " {");
    code_.line("[FieldOffset(0)] private ", type, " first;");
    code_.line("public ", type, " this[int index] {\nget => ", element, ";\nset => ", element,
               " = value;\n}\n}");
  }

  void write_class() {
    code_.line('\n', access_, " static partial class ", class_, " {");
    CSharpNames names = new_scope();
    for (const BoundVariable& variable : offered_.variables) names.reserve("get_" + variable.name);
    std::vector<std::string> methods;
    methods.reserve(offered_.kernels.size());
    for (const BoundKernel& kernel : offered_.kernels) methods.push_back(names.add(kernel.name, "kernel"));
    for (const BoundVariable& variable : offered_.variables) {
      const std::string type = spell(variable.type), name = names.add(variable.name, "variable");
      const std::string kept = names.add(bare(name) + "_array");
      code_.gap();
      code_.line("private static DeviceArray<", type, ">? ", kept, ";\npublic static DeviceArray<", type,
                 "> ", name, " => ", kept, " ?\?= Module.GetVariable<", type, ">(",
                 csharp_literal(variable.name), ");");
    }
    for (std::size_t i = 0; i < methods.size(); ++i)
      write_kernel(offered_.kernels[i], methods[i], names.add(bare(methods[i]) + "_kernel"));
    write_module(names.add("parsed"));
    code_.line('}');
  }

  void write_kernel(const BoundKernel& kernel, const std::string& method, const std::string& kept) {
    CSharpNames names(reserved + (" grid " + kept));
    std::vector<std::string> parameters{"Grid grid"};
    std::string passes;
    for (const Parameter& parameter : kernel.parameters) {
      const std::string name = names.add(parameter.name, "argument" + std::to_string(parameters.size()));
      parameters.push_back(spell(parameter) + ' ' + name);
      passes += parameter.rank != 0 ? ".PassWithExtents(" + name + ", " + std::to_string(parameter.rank) + ')'
                : parameter.is_array ? ".Pass((DeviceArray)" + name + ')'
                                     : ".Pass(" + name + ')';
    }
    code_.gap();
    code_.line("private static Kernel? ", kept, ";\npublic static void ", method, '(', joined(parameters),
               ") {");
    code_.line(kept, " ?\?= Module.GetKernel(", csharp_literal(kernel.name), ");");
    code_.line(kept, ".Over(grid)", passes, ".Launch();\n}");
  }

  void write_module(const std::string& parsed) {
    code_.line("\npublic static KernelModule Module => ", parsed, ".Value;");
    code_.line("private static readonly Lazy<KernelModule> ", parsed,
               " = new Lazy<KernelModule>(() => KernelModule.Parse(string.Concat(new[] {");
    std::istringstream lines(offered_.module_text);
    for (std::string line; std::getline(lines, line);) code_.line(csharp_literal(line + '\n'), ',');
    code_.line("})));");
  }

  const Binding& binding_;
  const Interface& offered_;
  const std::string access_, class_;
  CSharpCode code_;
  std::vector<std::string> type_names_;
};

}  // namespace

std::string write_csharp(const Binding& binding) { return CSharpWriter(binding).run(); }

}  // namespace isokern::cli
