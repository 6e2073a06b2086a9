// A delegate for each type of function pointer, and the thunk through which C calls it.
#include "pinvoke/writer.hpp"

namespace isokern::pinvoke {

using cli::joined;
using Form = Passing::Form;
using Kind = Type::Kind;

void Writer::write_delegate(const Callback& callback) {
  const Signature& signature = callback.signature;
  cli::CSharpNames scope = new_scope();
  const std::vector<std::string> names = parameter_names(signature, scope);
  const std::vector<Passing> passing = passing_from_c(signature);
  std::vector<std::string> parameters;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Type& type = signature.parameters[i].type;
    const Form form = passing[i].form;
    if (form == Form::length) continue;
    parameters.push_back((form == Form::text   ? "string?"
                          : form == Form::span ? spell_span(*type.target)
                                               : spell_friendly(type)) +
                         ' ' + names[i]);
  }
  code_.line('\n', access_, " unsafe delegate ", spell_friendly(signature.result), ' ', callback.name, '(',
             joined(parameters), ");");
}

void Writer::write_pointer_to(const Callback& callback) {
  const Signature& signature = callback.signature;
  const bool varies = signature.varies();
  PerSystem<std::string> native_types;
  code_.gap();
  for (const System system : systems) {
    if (system == on_windows && !varies) break;
    native_types[system] =
        members_.add(cli::bare(callback.name) + "_On" + (varies ? system_names[system] : "Both"));
    std::vector<std::string> parameters;
    parameters.reserve(signature.parameters.size());
    for (const Parameter& parameter : signature.parameters)
      parameters.push_back(spell(parameter.type, system) + " p" + std::to_string(parameters.size()));
    code_.line("[UnmanagedFunctionPointer(CallingConvention.Cdecl)]\nprivate delegate ",
               spell(signature.result, system), ' ', native_types[system], '(', joined(parameters), ");");
  }
  code_.line("\n// C may call it for as long as the delegate is reachable.");
  code_.line("public static IntPtr PointerTo(", callback.name,
             "? callback) {\nif (callback == null) return IntPtr.Zero;");
  if (varies) {
    code_.line("if (Marshalling.IsWindows) {");
    write_thunk(callback, on_windows, native_types[on_windows]);
    code_.line('}');
  }
  write_thunk(callback, on_linux, native_types[on_linux]);
  code_.line('}');
}

void Writer::write_thunk(const Callback& callback, System system, const std::string& native_type) {
  const Signature& signature = callback.signature;
  const std::vector<Passing> passing = passing_from_c(signature);
  std::vector<std::string> parameters, arguments;
  for (std::size_t i = 0; i < passing.size(); ++i) {
    const Type& type = signature.parameters[i].type;
    const std::string& name = parameters.emplace_back('p' + std::to_string(i));
    if (passing[i].form == Form::text) {
      arguments.push_back("StringAt(" + name + ')');
    } else if (passing[i].form == Form::span) {
      arguments.push_back("new " + spell_span(*type.target) + '(' + name + ", checked((int)p" +
                          std::to_string(i + 1) + "))");
    } else if (passing[i].form != Form::length) {
      arguments.push_back(type.kind == Kind::boolean ? name + " != 0" : from_system(type, name));
    }
  }
  std::string call = to_system(signature.result, system, "callback(" + joined(arguments) + ')');
  if (signature.result.kind == Kind::boolean) call += " ? (byte)1 : (byte)0";
  const bool has_result = signature.result.kind != Kind::nothing;
  code_.line("return Marshalling.Thunk(callback, new ", native_type, "((", joined(parameters), ") => {");
  code_.line("try { ", has_result ? "return " : "", call, "; }");
  code_.line("catch (Exception error) when (Marshalling.Callbacks.Defer(error)) { ",
             has_result ? "return default; " : "", "}\n}));");
}

}  // namespace isokern::pinvoke
