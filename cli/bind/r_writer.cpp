// R functions for a module. They describe it as plain data to the isokern package, whose R/bound.R reads
// every version of that description.
#include <algorithm>
#include <bit>
#include <sstream>

#include "bind/names.hpp"
#include "bind/writers.hpp"

namespace isokern::cli {
namespace {

constexpr std::string_view keywords =
    "break else for function if in next repeat while FALSE Inf NA NA_character_ NA_complex_ NA_integer_ "
    "NA_real_ NaN NULL TRUE";

// In ASCII, whatever the text. The package marks such bytes as UTF-8.
std::string literal(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string quoted = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < ' ' || byte > '~') {
      quoted += {'\\', 'x', digits[byte >> 4], digits[byte & 15]};
    } else {
      quoted.append(letter == '"' || letter == '\\' ? "\\" : "") += letter;
    }
  }
  return quoted + '"';
}

std::uint64_t magnitude(const Enumerator& named) { return named.is_negative ? 0 - named.bits : named.bits; }

const char* logical(bool value) { return value ? "TRUE" : "FALSE"; }

// A call with each argument on a line of its own.
std::string call(std::string_view function, const std::vector<std::string>& arguments) {
  std::string text = std::string(function) + '(';
  for (const std::string& argument : arguments) {
    text += &argument == arguments.data() ? "\n  " : ",\n  ";
    for (const char letter : argument) text.append(1, letter).append(letter == '\n' ? "  " : "");
  }
  return text + (arguments.empty() ? ")" : "\n)");
}

class RWriter {
 public:
  explicit RWriter(const Binding& binding)
      : binding_(binding),
        offered_(binding.offered),
        module_('.' + identifier(binding.place.scope, "kernels") + "_module") {}

  std::string run() {
    std::ostringstream out;
    out << "# Written by `isokern bind` from " << literal(binding_.origin) << ". Do not edit it.\n";
    for (const std::string& skipped : offered_.skipped) out << "# Skipped: " << literal(skipped) << '\n';
    out << "# nolint start\n\n" << module_ << " <- local({\n";
    Names types(keywords);
    for (const Declaration& declared : offered_.declarations) {
      out << type_names_.emplace_back(types.add(declared.name, "Type")) << " <- "
          << (declared.underlying ? describe_enum(declared) : describe_struct(declared)) << '\n';
    }
    std::vector<std::string> kernels, variables, lines;
    kernels.reserve(offered_.kernels.size());
    variables.reserve(offered_.variables.size());
    for (const BoundKernel& kernel : offered_.kernels) kernels.push_back(add_kernel(kernel));
    for (const BoundVariable& variable : offered_.variables) variables.push_back(add_variable(variable));
    std::istringstream text(offered_.module_text);
    for (std::string line; std::getline(text, line);) lines.push_back(literal(line));
    out << call("isokern::bound_module",
                {"version = 1", "origin = " + literal(binding_.origin), "kernels = " + call("list", kernels),
                 "variables = " + call("list", variables), "text = " + call("c", lines)})
        << "\n})\n"
        << wrappers_.str() << "# nolint end\n";
    return out.str();
  }

 private:
  std::string spell(const Type& type) const {
    return type.basic.empty() ? type_names_[type.declaration] : literal(type.basic);
  }

  std::string describe_enum(const Declaration& declared) const {
    Names names(keywords);
    std::vector<std::string> values;
    values.reserve(declared.enumerators.size());
    for (const Enumerator& named : declared.enumerators) {
      values.push_back(names.add(named.name, "value") + (named.is_negative ? " = -" : " = ") +
                       std::to_string(magnitude(named)));
    }
    return "list(basic = " + spell(*declared.underlying) + ", values = " + call("list", values) + ')';
  }

  std::string describe_struct(const Declaration& declared) const {
    Names names(keywords);
    std::vector<std::string> members;
    members.reserve(declared.members.size());
    for (const Member& member : declared.members) {
      members.push_back(names.add(member.name, "member") + " = list(type = " + spell(member.type) +
                        ", offset = " + std::to_string(member.offset) +
                        ", count = " + std::to_string(member.size() / member.type.size) + ')');
    }
    return "list(size = " + std::to_string(declared.size) + ", members = " + call("list", members) + ')';
  }

  // These two write a wrapper, and give what the module must know of it.
  std::string add_kernel(const BoundKernel& kernel) {
    const std::string name = functions_.add(kernel.name, "kernel");
    Names names(std::string(keywords) + " grid");
    std::string formals = "grid";
    std::vector<std::string> parameters;
    for (const Parameter& parameter : kernel.parameters) {
      const std::string formal =
          names.add(parameter.name, "argument" + std::to_string(parameters.size() + 1));
      formals += ", " + formal;
      parameters.push_back(formal + " = list(type = " + spell(parameter.type) + ", is_array = " +
                           logical(parameter.is_array) + ", rank = " + std::to_string(parameter.rank) +
                           ", is_written = " + logical(parameter.is_written) + ')');
    }
    write_wrapper(name, "launch_bound", formals);
    return name + " = list(name = " + literal(kernel.name) + ", parameters = " + call("list", parameters) +
           ')';
  }

  std::string add_variable(const BoundVariable& variable) {
    const std::string name = functions_.add(variable.name, "variable");
    write_wrapper(name, "bound_variable", "value");
    return name + " = list(name = " + literal(variable.name) + ", type = " + spell(variable.type) + ')';
  }

  // It encloses the module, so that saving the one saves the other.
  void write_wrapper(const std::string& name, const char* runner, const std::string& formals) {
    wrappers_ << '\n'
              << name << " <- local({\n  .module <- " << module_ << "\n  function(" << formals
              << ") isokern::" << runner << "(.module, \"" << name << "\", " << formals << ")\n})\n";
  }

  const Binding& binding_;
  const Interface& offered_;
  const std::string module_;
  Names functions_{std::string(keywords) + " c list local"};  // the generated code calls these
  std::vector<std::string> type_names_;
  std::ostringstream wrappers_;
};

}  // namespace

void skip_what_r_cannot_hold(Interface& offered) {
  for (Declaration& declared : offered.declarations) {
    std::erase_if(declared.enumerators, [&](const Enumerator& named) {
      const std::uint64_t bits = magnitude(named);
      if (bits == 0 || bits >> std::countr_zero(bits) >> 53 == 0) return false;
      offered.skipped.push_back("enumerator \"" + named.name + "\" of \"" + declared.name +
                                "\": R has no number of that value");
      return true;
    });
  }
}

std::string write_r(const Binding& binding) { return RWriter(binding).run(); }

}  // namespace isokern::cli
