#include <sstream>

#include "bind/names.hpp"
#include "bind/writers.hpp"

namespace isokern::cli {
namespace {

// Keywords, the names that the header itself uses, and macros that common headers define.
constexpr std::string_view reserved =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t "
    "class "
    "co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue "
    "decltype "
    "default delete do double dynamic_cast else enum explicit export extern false float for friend goto if "
    "import "
    "inline int long module mutable namespace new noexcept not not_eq nullptr operator or or_eq private "
    "protected "
    "public register reinterpret_cast requires return short signed sizeof static static_assert static_cast "
    "struct "
    "switch template this thread_local throw true try typedef typeid typename typeof union unsigned using "
    "virtual "
    "void volatile wchar_t while xor xor_eq isokern std main assert errno offsetof stdin stdout stderr EOF "
    "NULL "
    "NAN INFINITY linux unix far near small interface IN OUT DEBUG NDEBUG ERROR NO_ERROR TRUE FALSE DELETE "
    "OPAQUE TRANSPARENT ABSOLUTE "
    "RELATIVE CONST VOID DOMAIN OVERFLOW UNDERFLOW INFINITE IGNORE";
// A namespace cannot have the name of one of the C library's functions. These are likely names of files.
constexpr std::string_view global_names =
    "abs access clock div erf exp fma gamma index j0 j1 kill link log pause pipe pow rand random read remove "
    "round "
    "select signal sin cos sleep sqrt stat sync system tan time wait write y0 y1";

// Octal, because a hexadecimal escape would run on into the digits after it.
std::string literal(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (letter == '\n') {
      quoted += "\\n";
    } else if (byte < ' ' || byte > '~') {
      quoted += '\\';
      for (const int shift : {6, 3, 0}) quoted += static_cast<char>('0' + (byte >> shift & 7));
    } else {
      quoted.append(letter == '"' || letter == '\\' || letter == '?' ? "\\" : "") += letter;
    }
  }
  return quoted + '"';
}

std::uint64_t round_up(std::uint64_t size, std::uint64_t unit) { return (size + unit - 1) / unit * unit; }

class CppWriter {
 public:
  explicit CppWriter(const Binding& binding) : binding_(binding), offered_(binding.offered) {
    for (std::string_view rest = binding.place.scope; !rest.empty();) {
      const std::size_t end = std::min(rest.find("::"), rest.size());
      scope_.append(scope_.empty() ? "" : "::") +=
          Names(std::string(reserved) + ' ' + std::string(scope_.empty() ? global_names : ""))
              .add(rest.substr(0, end), "kernels");
      rest.remove_prefix(std::min(end + 2, rest.size()));
    }
  }

  std::string run() {
    out_ << "// Written by `isokern bind` from " << literal(binding_.origin) << ". Do not edit it.\n";
    for (const std::string& skipped : offered_.skipped) out_ << "// Skipped: " << literal(skipped) << '\n';
    out_ << "// clang-format off\n#pragma once\n\n#include <cstddef>\n#include <cstdint>\n#include "
            "<isokern/binding.hpp>\n\n"
         << "namespace " << scope_ << " {\n";
    for (const Declaration& declaration : offered_.declarations) {
      const std::string& name = type_names_.emplace_back(names_.add(declaration.name, "Type"));
      declaration.underlying ? write_enum(declaration, name) : write_struct(declaration, name);
    }
    out_ << "\ninline const isokern::Module& module();\n";
    for (const BoundKernel& kernel : offered_.kernels) write_kernel(kernel);
    for (const BoundVariable& variable : offered_.variables) {
      const std::string type = spell(variable.type);
      out_ << "\ninline isokern::Array<" << type << "> " << names_.add(variable.name, "variable")
           << "() {\n  return isokern::binding::variable<" << type << ">(module(), " << literal(variable.name)
           << ");\n}\n";
    }
    write_module();
    out_ << "\n}  // namespace " << scope_ << '\n';
    return out_.str();
  }

 private:
  // In full, since a member or a parameter may have a type's name.
  std::string spell(const Type& type) const {
    const std::string& basic = type.basic;
    if (basic.empty()) return "::" + scope_ + "::" + type_names_[type.declaration];
    if (basic == "f16") return "isokern::Half";
    if (basic[0] == 'f') return basic == "f32" ? "float" : "double";
    if (basic[0] != 'i' && basic[0] != 'u') return basic;
    return (basic[0] == 'i' ? "std::int" : "std::uint") + basic.substr(1) + "_t";
  }

  void write_enum(const Declaration& declared, const std::string& name) {
    out_ << "\nenum class " << name << " : " << spell(*declared.underlying) << " {\n";
    Names names(reserved);
    for (const auto& [wanted, bits, is_negative] : declared.enumerators) {
      out_ << "  " << names.add(wanted, "value") << " = ";
      // The lowest integer has no literal.
      if (bits >> 63 != 0 && is_negative) {
        out_ << (bits << 1 == 0 ? "INT64_MIN" : '-' + std::to_string(0 - bits));
      } else {
        out_ << bits << (bits >> 63 != 0 ? "U" : "");
      }
      out_ << ",\n";
    }
    out_ << "};\n";
  }

  // Padding is written only where the compiler would not add it, so that braces can list the members.
  void write_struct(const Declaration& declared, const std::string& name) {
    const bool is_packed = std::ranges::any_of(declared.members, [&](const Member& member) {
      return member.type.alignment > declared.alignment || member.offset % member.type.alignment != 0;
    });
    Names names(std::string(reserved) + ' ' + name);
    std::ostringstream body, checks;
    std::uint64_t end = 0;
    const auto pad_to = [&](std::uint64_t offset, std::uint64_t alignment) {
      if (round_up(end, declared.has_hidden_members ? 1 : alignment) != offset)
        body << "  isokern::binding::Unnamed<" << offset - end << "> " << names.add("unnamed", "") << "{};\n";
    };
    for (const Member& member : declared.members) {
      std::uint64_t alignment = member.type.alignment;
      while (alignment < declared.alignment && round_up(end, alignment) < member.offset) alignment *= 2;
      const bool is_raised = !is_packed && !declared.has_hidden_members &&
                             alignment != member.type.alignment && round_up(end, alignment) == member.offset;
      pad_to(member.offset, is_packed ? 1 : is_raised ? alignment : member.type.alignment);
      const std::string member_name = names.add(member.name, "member");
      body << (is_raised ? "  alignas(" + std::to_string(alignment) + ") " : "  ") << spell(member.type)
           << ' ' << member_name;
      for (const std::uint64_t extent : member.extents) body << '[' << extent << ']';
      body << ";\n";
      checks << "static_assert(offsetof(" << name << ", " << member_name << ") == " << member.offset
             << ");\n";
      end = member.offset + member.size();
    }
    pad_to(declared.size, declared.alignment);
    out_ << (is_packed ? "\n#pragma pack(push, 1)" : "") << "\nstruct alignas(" << declared.alignment << ") "
         << name << " {\n"
         << body.str() << "};\n"
         << (is_packed ? "#pragma pack(pop)\n" : "") << "static_assert(sizeof(" << name
         << ") == " << declared.size << " && alignof(" << name << ") == " << declared.alignment << ");\n"
         << checks.str();
  }

  std::string spell(const Parameter& parameter) const {
    const std::string type = (parameter.is_const ? "const " : "") + spell(parameter.type);
    if (parameter.rank != 0)
      return "isokern::binding::View<" + type + ", " + std::to_string(parameter.rank) + '>';
    if (parameter.is_array) return "isokern::binding::Pointer<" + type + '>';
    const bool is_struct =
        parameter.type.basic.empty() && !offered_.declarations[parameter.type.declaration].underlying;
    return is_struct ? "const " + type + '&' : type;
  }

  void write_kernel(const BoundKernel& kernel) {
    Names names(std::string(reserved) + " grid kernel");
    std::string arguments;
    out_ << "\ninline void " << names_.add(kernel.name, "kernel") << "(\n    const isokern::Grid& grid";
    for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
      const std::string name = names.add(kernel.parameters[i].name, "argument" + std::to_string(i + 1));
      out_ << ",\n    " << spell(kernel.parameters[i]) << ' ' << name;
      arguments += ", " + name;
    }
    out_ << ") {\n  static const isokern::binding::Kernel kernel(module(), " << literal(kernel.name)
         << ");\n  kernel.launch(grid" << arguments << ");\n}\n";
  }

  void write_module() {
    constexpr std::size_t longest_piece = 2000;
    out_ << "\ninline const isokern::Module& module() {\n  static constexpr const char* text[] = {\n";
    for (std::string_view rest = offered_.module_text; !rest.empty();) {
      const std::size_t size = std::min(rest.find('\n') + 1, longest_piece);
      out_ << "    " << literal(rest.substr(0, size)) << ",\n";
      rest.remove_prefix(size);
    }
    out_ << "  };\n  static const isokern::Module parsed = isokern::binding::parse(text, "
         << literal(binding_.origin) << ");\n  return parsed;\n}\n";
  }

  const Binding& binding_;
  const Interface& offered_;
  std::string scope_;
  Names names_{reserved};
  std::vector<std::string> type_names_;
  std::ostringstream out_;
};

}  // namespace

std::string write_cpp(const Binding& binding) { return CppWriter(binding).run(); }

}  // namespace isokern::cli
