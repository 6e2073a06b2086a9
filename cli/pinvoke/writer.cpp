#include "pinvoke/writer.hpp"

#include <algorithm>

namespace isokern::pinvoke {
namespace {

std::vector<std::string> sentences_of(const std::vector<Skipped>& skipped) {
  std::vector<std::string> sentences(skipped.size());
  std::ranges::transform(skipped, sentences.begin(), &Skipped::sentence);
  return sentences;
}

std::string float_literal(const Constant& constant, const std::string& type) {
  if (constant.value.ends_with("nan")) return type + ".NaN";
  if (constant.value.ends_with("inf"))
    return type + (constant.value[0] == '-' ? ".NegativeInfinity" : ".PositiveInfinity");
  return constant.value + type[0];
}

void name_fields(Record& record, cli::CSharpNames names) {
  names.reserve(record.name);
  // A property takes these two names as well.
  for (const Field& field : record.fields) {
    if (!record.varies && field.type.kind != Type::Kind::boolean) continue;
    for (const char* accessor : {"get_", "set_"}) names.reserve(accessor + field.name);
  }
  for (Field& field : record.fields) field.name = names.add(field.name);
  for (Field& field : record.fields)
    field.helper = names.add(cli::bare(field.name) + (field.count == 0 ? "_byte" : "_Elements"));
}

}  // namespace

const char* const reserved_words =
    "ArgumentException Array CallingConvention CLong ConditionalWeakTable CULong Delegate DllImport "
    "ElementAt "
    "Encoding Exception ExceptionDispatchInfo FieldOffset GC IDisposable IEquatable IndexOutOfRangeException "
    "IntPtr LayoutKind LibraryName LinuxLayout Marshal Marshalling MemoryMarshal NativeSize OnLinux "
    "OnWindows OSPlatform "
    "OverflowException PointerTo Raw ReadOnlySpan RuntimeInformation Span StringAt StructLayout ThreadStatic "
    "UnmanagedFunctionPointer WideChar WindowsLayout Buffer Callbacks Packed Strings Thunks";

Writer::Writer(Header& header, const Destination& destination)
    : header_(header),
      destination_(destination),
      access_(destination.place.access()),
      class_(cli::CSharpNames(reserved_words).add_type(destination.place.class_name)),
      code_(destination.origin, sentences_of(header.skipped)),
      members_(new_scope()) {}

cli::CSharpNames Writer::new_scope() const {
  return cli::CSharpNames(reserved_words + (' ' + cli::bare(class_)));
}

std::vector<std::string> Writer::parameter_names(const Signature& signature, cli::CSharpNames& scope) const {
  std::vector<std::string> names;
  names.reserve(signature.parameters.size());
  for (const Parameter& parameter : signature.parameters)
    names.push_back(scope.add(parameter.name, "argument" + std::to_string(names.size() + 1)));
  return names;
}

void Writer::choose_names() {
  cli::CSharpNames types = new_scope();
  for (Enum& declared : header_.enums) {
    declared.name = types.add_type(declared.name);
    cli::CSharpNames names;
    for (Enumerator& enumerator : declared.enumerators) enumerator.name = names.add(enumerator.name);
  }
  for (Record& record : header_.records) {
    // A handle has members with these names.
    const bool is_a_member = record.is_opaque && (record.name == "Pointer" || record.name == "IsNull");
    if (!record.holds_a_number) record.name = types.add_type(record.name + (is_a_member ? "_" : ""));
    name_fields(record, new_scope());
  }
  for (Callback& callback : header_.callbacks) callback.name = types.add_type(callback.name);
  for (Function& function : header_.functions) function.name = members_.add(function.name);
  for (Constant& constant : header_.constants) constant.name = members_.add(constant.name);
}

void Writer::write_constants() {
  code_.line("public const string LibraryName = ", cli::csharp_literal(destination_.library), ";\n");
  for (const Constant& constant : header_.constants) {
    std::string type = cli::csharp_number(constant.number.kind, constant.number.size), value = constant.value;
    if (constant.kind == Constant::Kind::text) {
      type = "string";
      value = cli::csharp_literal(value);
    } else if (constant.kind == Constant::Kind::address) {
      type = "nint";
    } else if (constant.number.kind == 'f') {
      value = float_literal(constant, type);
    }
    code_.line("public const ", type, ' ', constant.name, " = ", value, ';');
  }
}

std::string Writer::run() {
  choose_names();
  code_.open_namespace(destination_.place.scope);
  // Within the namespace, so that they come before the types of those around it.
  for (const char* space :
       {"", ".Runtime.CompilerServices", ".Runtime.ExceptionServices", ".Runtime.InteropServices", ".Text"})
    code_.line("using global::System", space, ';');
  for (const Enum& declared : header_.enums) write_enum(declared);
  for (const Record& record : header_.records) {
    if (!record.holds_a_number) record.is_opaque ? write_handle(record) : write_record(record);
  }
  for (const Callback& callback : header_.callbacks) {
    if (callback.is_usable) write_delegate(callback);
  }

  code_.line('\n', access_, " static unsafe partial class ", class_, " {");
  write_constants();
  for (const Function& function : header_.functions) {
    std::vector<Passing> passing = passing_to_c(function.signature);
    write_friendly(function, passing);
    // Again with addresses for its callbacks, since some are not functions, such as SQLITE_TRANSIENT.
    if (std::ranges::count(passing, Passing::Form::delegate, &Passing::form) == 0) continue;
    for (Passing& one : passing) {
      if (one.form == Passing::Form::delegate) one.form = Passing::Form::as_it_is;
    }
    write_friendly(function, passing);
  }
  for (const Callback& callback : header_.callbacks) {
    if (callback.is_usable) write_pointer_to(callback);
  }
  write_raw();
  for (const Record& record : header_.records) {
    if (record.holds_a_number) write_record(record);
  }
  write_support();
  code_.line("}\n}");
  return code_.text();
}

std::string write_pinvoke(Header& header, const Destination& destination) {
  return Writer(header, destination).run();
}

}  // namespace isokern::pinvoke
