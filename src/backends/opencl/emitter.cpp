// The entry around a kernel: it unpacks the arguments, and finds the item's place in the grid.
#include "backends/opencl/emitter.hpp"

#include <algorithm>

#include "backends/opencl/body_writer.hpp"
#include "ir/pointers.hpp"
#include "ir/verify.hpp"

namespace isokern::backends::opencl {
namespace {

std::string entry_name(std::string_view kernel_name) {
  std::string name = "ik_";
  for (const char letter : kernel_name.substr(0, 40)) {
    const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                       (letter >= '0' && letter <= '9');
    name += plain ? letter : '_';
  }
  return name;
}

class EntryWriter {
 public:
  explicit EntryWriter(const ItemProgram& program)
      : program_(program), kernel_(program.kernel), layout_(kernel_), is_used_(kernel_.types.size()) {
    for_each_instruction(kernel_.body, [&](const Instruction& instruction) {
      const Op op = instruction.op;
      for (const ValueId operand : instruction.operands) is_used_[operand] = true;
      uses_tables_ = uses_tables_ || op == Op::data;
      synchronises_ =
          synchronises_ || is_barrier(op) || is_warp_operation(op) || is_atomic(op) || op == Op::fence;
      source_.signature.dynamic_shared = source_.signature.dynamic_shared || op == Op::dynamic_shared;
    });
  }

  Source run() {
    BodyWriter body(program_, lay_out_tables());
    body.write();
    unpack_parameters();
    find_place();
    if (uses_tables_) arguments_.emplace_back("const __global uchar* restrict tables");
    if (source_.signature.dynamic_shared) arguments_.emplace_back("__local uint4* dynamic_shared");

    source_.entry = entry_name(kernel_.name);
    const std::string block = pass_block();
    const auto [x, y, z] = program_.specialisation.shape.size;
    source_.text = preamble() + block;
    for (const std::string& function : body.functions) source_.text += "\n" + function + "\n";
    source_.text +=
        format("\n__kernel __attribute__((reqd_work_group_size($, $, $)))\nvoid $($) {\n$$$}\n", x, y, z,
               source_.entry, join(arguments_, ", ", [](const std::string& text) { return text; }),
               body.declarations, opening_, body.statements);
    return std::move(source_);
  }

 private:
  std::string preamble() const {
    const Target& target = program_.target;
    std::string text = "#pragma OPENCL FP_CONTRACT OFF\n";
    const auto enable = [&](bool present, std::string_view extension) {
      if (present) text += format("#pragma OPENCL EXTENSION $ : enable\n", extension);
    };
    enable(target.has_f64, "cl_khr_fp64");
    enable(target.has_atomics_64, "cl_khr_int64_base_atomics");
    enable(target.has_extended_atomics_64, "cl_khr_int64_extended_atomics");
    for (auto i = static_cast<int>(Type::i8); i <= static_cast<int>(target.has_f64 ? Type::f64 : Type::f32);
         ++i) {
      const auto type = static_cast<Type>(i);
      text += format("typedef $ __attribute__((may_alias)) $;\n", c_type(type), name_of(type));
    }
    return text;
  }

  std::vector<std::size_t> lay_out_tables() {
    std::vector<std::size_t> offsets;
    if (!uses_tables_) return offsets;
    for (const Data& data : program_.module.data) {
      source_.tables.resize(round_up(source_.tables.size(), data.alignment));
      offsets.push_back(source_.tables.size());
      source_.tables += data.bytes;
    }
    source_.tables += '\0';  // a buffer cannot be empty
    return offsets;
  }

  // Gives the definitions that the block needs.
  std::string pass_block() {
    const std::uint64_t size = layout_.size + sizeof(GridPart), limit = program_.target.parameter_bytes;
    const std::uint64_t pointer_bytes = 8 * arguments_.size();
    if (pointer_bytes + 8 > limit) {
      throw InvalidIr(program_.module, kernel_, kernel_.position,
                      format("uses $ arrays, and this OpenCL device takes $ bytes of arguments, 8 for each",
                             source_.signature.array_offsets.size(), limit));
    }
    const bool is_buffer = source_.signature.block_is_buffer = pointer_bytes + size > limit;
    arguments_.insert(arguments_.begin(),
                      is_buffer ? "const __global uchar* restrict block" : "const Block words");
    if (is_buffer) return "#define PARAMETER __global\n";
    opening_.insert(0, "  const uchar* block = (const uchar*)&words;\n");
    return format("#define PARAMETER __private\ntypedef struct { ulong word[$]; } Block;\n", size / 8);
  }

  static std::string field(Type type, std::uint64_t offset) {
    return dereference(type == Type::boolean ? Type::u8 : type, Type::parameter_pointer,
                       format("(block + $)", offset));
  }

  void declare(std::string_view type, const std::string& name, const std::string& value) {
    opening_ += format("  $ $ = $;\n", type, name, value);
  }

  void unpack_parameters() {
    const Pointers pointers(kernel_);
    for (std::size_t i = 0; i < kernel_.parameters.size(); ++i) {
      const ValueId value = kernel_.parameters[i].value;
      if (!is_used_[value]) continue;
      const Type type = kernel_.type(value);
      const std::uint32_t offset = layout_.offsets[i];
      std::string unpacked =
          type == Type::parameter_pointer ? format("block + $", offset) : field(type, offset);
      if (type == Type::global_pointer) {
        // A compiler moves accesses through a restrict pointer across barriers.
        const bool written = pointers.use_of(value).written;
        const bool alone = program_.specialisation.disjoint && !(written && synchronises_);
        arguments_.push_back(
            format("$__global uchar* $array$", written ? "" : "const ", alone ? "restrict " : "", i));
        source_.signature.array_offsets.push_back(offset);
        unpacked = format("(__global uchar*)array$ + $", i, field(Type::u64, offset));
      }
      declare(c_type(type), BodyWriter::variable(value), unpacked);
    }
  }

  void find_place() {
    const Specialisation& known = program_.specialisation;
    const auto part = [&](std::size_t offset, std::size_t axis = 0) {
      return field(Type::i64, layout_.size + offset + 8 * axis);
    };
    const std::string_view type = known.small && program_.target.is_gpu ? "int" : "long";
    declare("long", "dynamic_size", part(offsetof(GridPart, dynamic_shared_bytes)));
    std::string outside;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const bool exists = kernel_.rank == 0 || axis < kernel_.rank;
      const std::uint32_t across = known.shape.size[axis];
      const std::string group =
          format("$ + get_group_id($)", part(offsetof(GridPart, first_group), axis), axis);
      declare(type, format("grid_size$", axis), exists ? part(offsetof(GridPart, size), axis) : "1");
      declare(type, format("group_index$", axis), exists ? group : "0");
      declare(type, format("index$", axis),
              across == 1 ? format("group_index$", axis)
                          : format("group_index$ * $ + ($)get_local_id($)", axis, across, type, axis));
      if (across > 1) outside += format("$(index$ >= grid_size$)", outside.empty() ? "" : " | ", axis, axis);
    }
    if (known.ragged && !outside.empty()) opening_ += format("  if (($) != 0) return;\n", outside);
  }

  const ItemProgram& program_;
  const Function& kernel_;
  ParameterLayout layout_;
  std::vector<bool> is_used_;
  bool uses_tables_ = false, synchronises_ = false;
  std::vector<std::string> arguments_;
  std::string opening_;
  Source source_;
};

}  // namespace

Source emit(const ItemProgram& program) { return EntryWriter(program).run(); }

}  // namespace isokern::backends::opencl
