// Each function twice: in Raw with C's own shape, and in the class with C#'s strings, spans and delegates.
#include <algorithm>

#include "pinvoke/writer.hpp"

namespace isokern::pinvoke {

using cli::bare;
using cli::joined;
using Form = Passing::Form;
using Kind = Type::Kind;

void Writer::write_raw() {
  code_.line("\n// As C declares them. Nothing is allocated or copied.\npublic static class Raw {");
  const auto varies = [](const Function& function) { return function.signature.varies(); };
  for (const Function& function : header_.functions)
    varies(function) ? write_dispatch(function) : write_extern(function, std::nullopt);
  if (std::ranges::any_of(header_.functions, varies)) {
    for (const System system : systems) {
      code_.line("\nprivate static class On", system_names[system], " {");
      for (const Function& function : header_.functions) {
        if (varies(function)) write_extern(function, system);
      }
      code_.line('}');
    }
  }
  code_.line('}');
}

void Writer::write_extern(const Function& function, std::optional<System> system) {
  cli::CSharpNames scope = new_scope();
  std::vector<std::string> parameters = parameter_names(function.signature, scope);
  for (std::size_t i = 0; i < parameters.size(); ++i)
    parameters[i].insert(0, spell(function.signature.parameters[i].type, system) + ' ');
  code_.gap();
  code_.line(
      "[DllImport(LibraryName, ExactSpelling = true, CallingConvention = CallingConvention.Cdecl",
      function.symbol == bare(function.name) ? "" : ", EntryPoint = " + cli::csharp_literal(function.symbol),
      ")]");
  code_.line("public static extern ", spell(function.signature.result, system), ' ', function.name, '(',
             joined(parameters), ");");
}

void Writer::write_dispatch(const Function& function) {
  const Signature& signature = function.signature;
  cli::CSharpNames scope = new_scope();
  const std::vector<std::string> names = parameter_names(signature, scope);
  std::vector<std::string> parameters = names;
  for (std::size_t i = 0; i < names.size(); ++i)
    parameters[i].insert(0, spell(signature.parameters[i].type) + ' ');
  code_.gap();
  code_.line("public static ", spell(signature.result), ' ', function.name, '(', joined(parameters), ") {");
  for (const System system : {on_windows, on_linux}) {
    std::vector<std::string> arguments = names;
    for (std::size_t i = 0; i < names.size(); ++i)
      arguments[i] = to_system(signature.parameters[i].type, system, names[i]);
    const std::string call =
        std::string("On") + system_names[system] + '.' + function.name + '(' + joined(arguments) + ')';
    code_.line(system == on_windows ? "if (Marshalling.IsWindows) " : "else ",
               signature.result.kind == Kind::nothing ? "" : "return ", from_system(signature.result, call),
               ';');
  }
  code_.line('}');
}

void Writer::add_text(Call& call, const Parameter& parameter, const std::string& name) const {
  const bool is_wide = parameter.type.target->use == Type::Use::wide_character;
  const std::string bytes = call.names.add(bare(name) + "_bytes"),
                    pointer = call.names.add(bare(name) + "_pointer");
  call.parameters.push_back("string? " + name);
  call.before.push_back("byte[]? " + bytes + " = Marshalling." + (is_wide ? "Wide(" : "Utf8(") + name + ");");
  call.scopes.push_back("fixed (byte* " + pointer + " = " + bytes + ')');
  call.arguments.push_back(is_wide ? '(' + spell(parameter.type) + ')' + pointer : pointer);
  call.length = "Marshalling.TextLength(" + bytes + (is_wide ? ", Marshalling.WideSize)" : ", 1)");
}

void Writer::add_memory(Call& call, const Parameter& parameter, const std::string& name, Form form) const {
  const Type& target = *parameter.type.target;
  const std::string element = target.kind == Kind::nothing ? "byte" : spell_friendly(target);
  const std::string pointer = call.names.add(bare(name) + "_pointer");
  const bool is_span = form == Form::span;
  const char* modifier = form == Form::in ? "in " : form == Form::ref ? "ref " : "out ";
  call.parameters.push_back((is_span ? spell_span(target) : modifier + element) + ' ' + name);
  // Mono 6.8 cannot pin a ReadOnlySpan itself.
  const std::string first = is_span ? "MemoryMarshal.GetReference(" + name + ')' : name;
  call.scopes.push_back("fixed (" + element + "* " + pointer + " = &" + first + ')');
  call.length = is_span ? name + ".Length" : "1";
  const std::string cast = parameter.type.record != nullptr ? '(' + spell(parameter.type) + ')' : "";
  // One struct has its system's layout already.
  if (!target.varies() || (target.kind == Kind::record && !is_span))
    return call.arguments.push_back(cast + pointer);

  const std::string packed = call.names.add(bare(name) + "_packed");
  const auto on_each = [&](auto describe) { return by_system({describe(on_linux), describe(on_windows)}); };
  const std::string size = on_each([&](System system) { return std::to_string(target.size(system)); });
  const System narrower = target.size(on_windows) < target.size(on_linux) ? on_windows : on_linux;
  const std::string kind = target.kind == Kind::record           ? "Struct"
                           : target.number[narrower].kind == 'i' ? "Signed"
                                                                 : "Unsigned";
  call.scopes.push_back("using (var " + packed + " = new Marshalling.Packed(" + pointer + ", " + call.length +
                        ", sizeof(" + element + "), " + size + ", Marshalling.Packed.Kind." + kind + ", " +
                        (target.is_const ? "false" : "true") + "))");
  call.arguments.push_back('(' + spell(parameter.type) + ')' + packed + ".Pointer");
}

void Writer::add_parameter(Call& call, const Parameter& parameter, const std::string& name, Form form,
                           const std::string& as_long_as) const {
  switch (form) {
    case Form::as_it_is:
      call.parameters.push_back(spell_friendly(parameter.type) + ' ' + name);
      call.arguments.push_back(parameter.type.kind == Kind::boolean ? name + " ? (byte)1 : (byte)0" : name);
      break;
    case Form::length:
      call.arguments.push_back("checked((" + spell(parameter.type) + ')' + call.length + ')');
      break;
    case Form::text: add_text(call, parameter, name); break;
    case Form::texts: {
      const std::string copies = call.names.add(bare(name) + "_copies");
      call.parameters.push_back("ReadOnlySpan<string?> " + name);
      call.scopes.push_back("using (var " + copies + " = new Marshalling.Strings(" + name + "))");
      call.arguments.push_back(copies + ".Pointer");
      call.length = name + ".Length";
      break;
    }
    case Form::text_out: {
      const std::string pointer = call.names.add(bare(name) + "_pointer");
      call.parameters.push_back("out string? " + name);
      call.before.push_back("byte* " + pointer + " = null;");
      call.arguments.push_back('&' + pointer);
      // While the other strings are still pinned, since it may point into one.
      call.after.push_back(name + " = StringAt(" + pointer + ");");
      break;
    }
    case Form::delegate:
      call.parameters.push_back(parameter.type.callback->name + "? " + name);
      call.scopes.push_back("using (new Marshalling.Callbacks(" + name + "))");
      call.arguments.push_back("PointerTo(" + name + ')');
      break;
    default: add_memory(call, parameter, name, form);
  }
  const bool is_sized = parameter.count != 0 && (form == Form::span || form == Form::texts);
  if (is_sized || !as_long_as.empty()) {
    const std::string least = is_sized ? std::to_string(parameter.count) : as_long_as + ".Length";
    call.before.push_back("Marshalling.Require(" + name + ".Length, " + least + ", nameof(" + name + "));");
  }
}

void Writer::write_friendly(const Function& function, const std::vector<Passing>& passing) {
  const Signature& signature = function.signature;
  Call call{new_scope()};
  const std::vector<std::string> names = parameter_names(signature, call.names);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::optional<std::size_t> other = passing[i].as_long_as;
    add_parameter(call, signature.parameters[i], names[i], passing[i].form, other ? names[*other] : "");
  }

  const Type& result = signature.result;
  const std::string type = is_text(result) ? "string?" : spell_friendly(result);
  std::string value = "Raw." + function.name + '(' + joined(call.arguments) + ')';
  if (is_text(result)) value = "StringAt(" + value + ')';
  if (result.kind == Kind::boolean) value += " != 0";
  const std::string heading =
      "public static " + type + ' ' + function.name + '(' + joined(call.parameters) + ')';
  code_.gap();
  if (call.before.empty() && call.scopes.empty()) return code_.line(heading, " => ", value, ';');

  if (result.kind != Kind::nothing && call.after.empty()) {
    value.insert(0, "return ");
  } else if (result.kind != Kind::nothing) {
    const std::string kept = call.names.add("result");
    value.insert(0, type + ' ' + kept + " = ");
    call.after.push_back("return " + kept + ';');
  }
  code_.line(heading, " {");
  for (const std::string& statement : call.before) code_.line(statement);
  if (!call.scopes.empty()) code_.line(joined(call.scopes, "\n"), " {");
  code_.line(value, ';');
  for (const std::string& statement : call.after) code_.line(statement);
  code_.line(call.scopes.empty() ? "}" : "}\n}");
}

}  // namespace isokern::pinvoke
