#include "backends/cuda/body_writer.hpp"

namespace isokern::backends::cuda {

void BodyWriter::write(const std::string& done) {
  const Values no_results;
  exits_[function_label] = {done, &no_results};
  load_parameters();
  write_region(kernel_.body);
  exits_[function_label] = {};
}

void BodyWriter::write_region(const Region& region) {
  for (const Instruction& instruction : region) {
    if (is_construct(instruction.op)) {
      write_construct(instruction);
    } else if (is_jump(instruction.op)) {
      const Target& target = (instruction.op == Op::break_ ? exits_ : repeats_)[instruction.label];
      pass(instruction.operands, *target.receivers);
      out_.line("bra $", target.label);
    } else if (is_access(instruction.op)) {
      write_access(instruction);
    } else if (instruction.op >= Op::shared && instruction.op <= Op::atomic_xor) {
      write_group_operation(instruction);
    } else {
      registers_[instruction.result()] =
          instruction.op == Op::local ? declare_local(instruction) : pure_value(instruction);
    }
  }
}

// Through temporaries, because a loop's parameters may trade places. The driver removes the needless moves.
void BodyWriter::pass(const Values& sources, const Values& targets) {
  std::vector<std::string> saved;
  for (const ValueId source : sources)
    saved.push_back(typed(kernel_.type(source), "mov", registers_[source]));
  for (std::size_t i = 0; i < targets.size(); ++i)
    out_.line("mov.$ $, $", register_type(kernel_.type(targets[i])), registers_[targets[i]], saved[i]);
}

void BodyWriter::write_construct(const Instruction& construct) {
  for (const Values* merged : {&construct.parameters, &construct.results}) {
    for (const ValueId value : *merged) registers_[value] = out_.new_register(kernel_.type(value));
  }
  exits_[construct.label] = {out_.new_label(), &construct.results};

  if (construct.op == Op::if_) {
    const std::string otherwise = out_.new_label();
    out_.line("@!$ bra $", registers_[construct.operands[0]], otherwise);
    write_region(construct.regions[0]);
    out_.place(otherwise);
  } else if (construct.op == Op::loop) {
    repeats_[construct.label] = {out_.new_label(), &construct.parameters};
    pass(construct.operands, construct.parameters);
    out_.place(repeats_[construct.label].label);
  }
  write_region(construct.regions.back());
  out_.place(exits_[construct.label].label);
}

}  // namespace isokern::backends::cuda
