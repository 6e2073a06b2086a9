#include "backends/opencl/body_writer.hpp"

namespace isokern::backends::opencl {
namespace {

std::string_view space_name(Type pointer) {
  switch (pointer) {
    case Type::shared_pointer: return "__local";
    case Type::private_pointer: return "__private";
    case Type::constant_pointer: return "const __global";
    case Type::parameter_pointer: return "const PARAMETER";
    default: return "__global";
  }
}

}  // namespace

std::string_view c_type(Type type) {
  constexpr std::array<std::string_view, type_names.size()> names{"void",
                                                                  "bool",
                                                                  "char",
                                                                  "uchar",
                                                                  "short",
                                                                  "ushort",
                                                                  "int",
                                                                  "uint",
                                                                  "long",
                                                                  "ulong",
                                                                  "float",
                                                                  "double",
                                                                  "void*",
                                                                  "__global uchar*",
                                                                  "__local uchar*",
                                                                  "__private uchar*",
                                                                  "const __global uchar*",
                                                                  "const PARAMETER uchar*"};
  return names[static_cast<std::size_t>(type)];
}

// The entry defines f32, u8 and the rest as types that may alias any other.
std::string dereference(Type type, Type space, const std::string& pointer, std::string_view qualifier) {
  return format("*($$ $*)$", qualifier, space_name(space), name_of(type), pointer);
}

BodyWriter::BodyWriter(const ItemProgram& program, std::vector<std::size_t> table_offsets)
    : program_(program),
      kernel_(program.kernel),
      table_offsets_(std::move(table_offsets)),
      names_(kernel_.types.size()),
      destinations_(kernel_.label_count) {
  for (ValueId value = 1; value < names_.size(); ++value) names_[value] = variable(value);
}

void BodyWriter::define(ValueId value, const std::string& expression) {
  line("$ $ = $;", c_type(kernel_.type(value)), names_[value], expression);
}

std::string BodyWriter::constant(Type type, std::uint64_t bits) {
  if (type == Type::boolean) return bits != 0 ? "true" : "false";
  if (is_pointer(type)) return format("(($)0)", c_type(type));
  const std::string_view suffix = size_of(type) == 8 ? "ul" : "u";
  if (is_float(type))
    return format("as_$(0x$$)", c_type(type), hex_digits(bits, static_cast<int>(2 * size_of(type))), suffix);
  return format("(($)$$)", c_type(type), bits, suffix);
}

}  // namespace isokern::backends::opencl
