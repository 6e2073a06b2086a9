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
    const std::uint32_t rank = program_.one_item.rank == 0 ? 3 : program_.one_item.rank;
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

  std::string field(std::size_t offset, std::size_t axis) {
    return compute("ld.param", format("[part+$]", offset + 8 * axis));
  }

  std::string thread_number(std::size_t axis) {
    const auto special = [&](std::string_view name) {
      const std::string narrow =
          out_.assign(Type::u32, "mov.u32", format("%$.$", name, std::string_view("xyz").substr(axis, 1)));
      return program_.small ? narrow : out_.assign(Type::u64, "cvt.u64.u32", narrow);
    };
    const std::string block = special("ctaid"), block_size = special("ntid"), thread = special("tid");
    const std::string number = compute("mad.lo", block, block_size, thread);
    // A small grid's x fits in one launch.
    return axis == 0 && program_.small ? number
                                       : compute("add", number, field(offsetof(GridPart, first), axis));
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

std::string emit(const ThreadProgram& program) {
  // The oldest that has all we use. Drivers compile it forward for any newer GPU.
  std::string text = ".version 4.0\n.target sm_50\n.address_size 64\n\n";
  for (std::size_t i = 0; i < program.module.data.size(); ++i) {
    const Data& data = program.module.data[i];
    const std::string bytes =
        join(data.bytes, ",", [](char byte) { return std::to_string(static_cast<std::uint8_t>(byte)); });
    text += format(".global .align $ .b8 data$[$] = {$};\n", data.alignment, i, data.bytes.size(), bytes);
  }
  const EntryText entry = EntryWriter(program).run();
  return text +
         format(
             ".visible .entry $(.param .align 16 .b8 parameters[$], .param .align 8 .b8 part[$]) {\n$$$}\n",
             entry_name(program.one_item.name), ParameterLayout(program.one_item).size, sizeof(GridPart),
             entry.register_declarations(), entry.local_declarations, entry.body);
}

}  // namespace isokern::backends::cuda
