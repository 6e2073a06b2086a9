#include "ir/print.hpp"

#include "ir/tokens.hpp"
#include "platform/text.hpp"

namespace isokern::ir {
namespace {

class FunctionPrinter {
 public:
  FunctionPrinter(const Module& module, const Function& function)
      : module_(module), function_(function), values_(function.types.size()), labels_(function.label_count) {}

  std::string run() {
    out_ = function_.is_kernel
               ? format("kernel $ $ rank $", quote(function_.name),
                        float_mode_names[static_cast<std::size_t>(function_.mode)], function_.rank)
               : format("function $", quote(function_.name));
    for (const Type type : function_.result_types) out_ += format(" $", name_of(type));
    end_line(function_.position);
    for (const Parameter& parameter : function_.parameters) {
      out_ += "  parameter " + definition(parameter.value);
      if (function_.is_kernel && is_pointer(function_.type(parameter.value))) {
        out_ += format(" $ $ $", name_of(parameter.element), parameter.size, parameter.alignment);
      }
      out_ += '\n';
    }
    print_region(function_.body, "  ");
    return out_ + "end\n";
  }

 private:
  std::string definition(ValueId value) {
    values_[value] = ++value_count_;
    return format("%$:$", value_count_, name_of(function_.type(value)));
  }

  void end_line(const Position& position) {
    if (position.file != 0) out_ += format(" @$:$", position.file, position.line);
    out_ += '\n';
  }

  void print_region(const Region& region, const std::string& indent) {
    for (const Instruction& instruction : region) {
      out_ += indent;
      print_line(instruction);
      for (const Region& inner : instruction.regions) {
        print_region(inner, indent + "  ");
        out_ += indent + (&inner == &instruction.regions.back() ? "end\n" : "else\n");
      }
    }
  }

  void print_line(const Instruction& instruction) {
    for (const ValueId result : instruction.results) out_ += definition(result) + " ";
    if (!instruction.results.empty()) out_ += "= ";
    if (is_construct(instruction.op)) labels_[instruction.label] = ++label_count_;
    const bool returns = instruction.op == Op::break_ && instruction.label == function_label;
    out_ += returns ? "return" : name_of(instruction.op);
    if (instruction.label != function_label) out_ += format(" ^$", labels_[instruction.label]);
    if (instruction.op == Op::call) out_ += " " + quote(module_.functions[instruction.immediates[0]].name);
    for (const ValueId operand : instruction.operands) out_ += format(" %$", values_[operand]);
    if (!instruction.parameters.empty()) out_ += " ->";
    for (const ValueId parameter : instruction.parameters) out_ += " " + definition(parameter);

    if (instruction.op == Op::constant) {
      out_ += " " + spell_constant(function_.type(instruction.result()), instruction.immediates[0]);
    } else if (instruction.op != Op::call) {
      for (unsigned i = 0; i < describe(instruction.op).immediates; ++i)
        out_ += format(" $", instruction.immediates[i]);
    }
    end_line(instruction.position);
  }

  const Module& module_;
  const Function& function_;
  std::vector<std::uint32_t> values_, labels_;
  std::uint32_t value_count_ = 0, label_count_ = 0;
  std::string out_;
};

}  // namespace

std::string print(const Module& module, const Function& function) {
  return FunctionPrinter(module, function).run();
}

std::string print(const Module& module) {
  std::string out = format("isokern module $\n", format_version);
  if (!module.host_layout.empty()) out += format("host $\n", quote(module.host_layout));
  for (std::size_t i = 0; i < module.files.size(); ++i)
    out += format("file $ $\n", i + 1, quote(module.files[i]));
  const auto digits = [](char byte) { return hex_digits(static_cast<std::uint8_t>(byte), 2); };
  for (std::size_t i = 0; i < module.data.size(); ++i) {
    out += format("data $ $ $\n", i, module.data[i].alignment, join(module.data[i].bytes, "", digits));
  }
  for (std::size_t i = 0; i < module.variables.size(); ++i) {
    const ModuleVariable& variable = module.variables[i];
    out += format("variable $ $ $ $ $ $ $$$\n", i, quote(variable.name),
                  variable.is_constant ? "constant" : "writable", name_of(variable.element),
                  variable.element_size, variable.alignment, variable.length,
                  variable.initial.empty() ? "" : " ", join(variable.initial, "", digits));
  }
  for (std::size_t i = 0; i < module.messages.size(); ++i)
    out += format("message $ $\n", i, quote(module.messages[i]));
  for (const std::vector<std::string>& note : module.notes) out += format("note $\n", join(note, " ", quote));
  for (const Function& function : module.functions) out += print(module, function);
  return out + format("end module $\n", checksum(out));
}

}  // namespace isokern::ir
