// The entry around a kernel: it finds the thread's items, and picks the version for them.
#include "backends/cuda/emitter.hpp"

#include "backends/cuda/body_writer.hpp"

namespace isokern::backends::cuda {
namespace {

class EntryWriter {
 public:
  explicit EntryWriter(const ThreadProgram& program)
      : program_(program), type_(program.small ? Type::u32 : Type::u64) {}

  EntryText run() {
    out_.is_volta = program_.is_volta;
    out_.is_in_parts = program_.reach == Reach::several_launches;
    place_shared_arrays();
    const std::uint32_t rank = program_.one_item.rank != 0        ? program_.one_item.rank
                               : program_.reach == Reach::one_row ? 1
                                                                  : 3;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      size_[axis] = axis < rank ? field(offsetof(GridPart, size), axis) : compute("mov", 1);
      index_[axis] = axis < rank ? thread_number(axis) : compute("mov", 0);
      if (axis == 0) index_[0] = first_item(index_[0]);
      if (axis != 0 && axis < rank) leave_if_outside(index_[axis], axis, "done");
    }

    const auto [count, spacing] = program_.lanes;
    if (count > 1) {
      leave_if_outside(compute("add", index_[0], (count - 1) * spacing), 0, "one_by_one");
      write_version(program_.all_items, "done");
      out_.place("next_item");
      out_.line("add.$ $, $, $", register_type(type_), index_[0], index_[0], spacing);
      out_.place("one_by_one");
    }
    leave_if_outside(index_[0], 0, "done");
    write_version(program_.one_item, count > 1 ? "next_item" : "done");
    out_.place("done");
    out_.line("ret");
    return std::move(out_);
  }

 private:
  template <class... Operands>
  std::string compute(std::string_view instruction, const Operands&... operands) {
    return out_.assign(type_, format("$.$", instruction, register_type(type_)), operands...);
  }

  void place_shared_arrays() {
    if (GroupNeeds(program_.one_item).shared_bytes <= plain_shared_bytes) return;
    for_each_instruction(program_.one_item.body, [&](const Instruction& shared) {
      if (shared.op != Op::shared) return;
      const std::uint64_t offset = out_.shared_offsets[shared.result()] =
          round_up(out_.extra_shared_bytes, shared.immediates[1]);
      out_.extra_shared_bytes = offset + round_up(shared.immediates[0], 16);
    });
  }

  std::string field(std::size_t offset, std::size_t axis) {
    return compute("ld.param", format("[part+$]", offset + 8 * axis));
  }

  std::string thread_number(std::size_t axis) {
    const auto special = [&](std::string_view name) {
      const std::string narrow =
          out_.assign(Type::u32, "mov.u32", format("%$.$", name, std::string_view("xyz").substr(axis, 1)));
      return program_.small ? narrow : out_.assign(Type::u64, "cvt.u64.u32", narrow);
    };
    std::string block = special("ctaid");
    if (out_.is_in_parts) block = compute("add", block, field(offsetof(GridPart, first), axis));
    const std::string block_size = special("ntid");
    return compute("mad.lo", block, block_size, special("tid"));
  }

  // Each run of `spacing` threads covers count * spacing items.
  std::string first_item(const std::string& thread) {
    const auto [count, spacing] = program_.lanes;
    if (spacing == 1) return compute("mul.lo", thread, count);
    const std::string run =
        out_.assign(type_, format("and.$", bits_type(type_)), thread, -static_cast<int>(spacing));
    return compute("mad.lo", run, count - 1, thread);
  }

  void leave_if_outside(const std::string& index, std::size_t axis, std::string_view label) {
    if (program_.group.items() != 0) return;  // groups cover their grid exactly
    out_.line("@$ bra $",
              out_.assign(Type::boolean, format("setp.ge.$", register_type(type_)), index, size_[axis]),
              label);
  }

  std::array<std::string, 3> widened(std::array<std::string, 3> registers) {
    for (std::string& name : registers)
      name = program_.small ? out_.assign(Type::u64, "cvt.u64.u32", name) : name;
    return registers;
  }

  void write_version(const Function& kernel, const std::string& done) {
    const std::array<std::string, 3> index = widened(index_);
    BodyWriter(out_, kernel, index, widened(size_)).write(done);
  }

  const ThreadProgram& program_;
  Type type_;
  EntryText out_;
  std::array<std::string, 3> index_, size_;
};

// The oldest that has all that the kernel uses. Drivers compile it forward for any newer GPU.
std::string_view version_and_target(const ThreadProgram& program) {
  const bool warps = GroupNeeds(program.one_item).warps, atomics = has_atomics(program.one_item),
             dots = has_operation(program.one_item.body, Op::dot_bytes) ||
                    has_operation(program.all_items.body, Op::dot_bytes);
  // Only code for sm_70 lets the threads of a warp wait for each other. dp4a needs sm_61.
  if (program.is_volta && (warps || atomics || dots)) return ".version 6.0\n.target sm_70";
  return warps ? ".version 6.0\n.target sm_50" : ".version 4.0\n.target sm_50";
}

}  // namespace

std::string entry_name(std::string_view kernel_name) {
  std::string name = "ik_";
  for (const char letter : kernel_name.substr(0, 200)) {
    const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                       (letter >= '0' && letter <= '9');
    name += plain ? letter : '_';
  }
  return name;
}

Emitted emit(const ThreadProgram& program) {
  std::string text = format("$\n.address_size 64\n\n", version_and_target(program));
  for (std::size_t i = 0; i < program.module.data.size(); ++i) {
    const Data& data = program.module.data[i];
    const std::string bytes =
        join(data.bytes, ",", [](char byte) { return std::to_string(static_cast<std::uint8_t>(byte)); });
    text += format(".global .align $ .b8 data$[$] = {$};\n", data.alignment, i, data.bytes.size(), bytes);
  }
  const EntryText entry = EntryWriter(program).run();
  if (entry.extra_shared_bytes != 0 || GroupNeeds(program.one_item).dynamic_shared) {
    text += format(".extern .shared .align $ .b8 extra_shared[];\n",
                   entry.extra_shared_bytes != 0 ? limits::alignment : 16);
  }
  const auto [x, y, z] = program.group.size;
  text +=
      format(".visible .entry $(.param .align 16 .b8 parameters[$], .param .align 8 .b8 part[$]) ${\n$$$}\n",
             entry_name(program.one_item.name), ParameterLayout(program.one_item).size, sizeof(GridPart),
             x != 0 ? format(".reqntid $, $, $ ", x, y, z) : "", entry.register_declarations(),
             entry.local_declarations, entry.body);
  return {text, entry.extra_shared_bytes};
}

}  // namespace isokern::backends::cuda
