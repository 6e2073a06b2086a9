#include <algorithm>
#include <utility>

#include "backends/cpu/body_writer.hpp"

namespace isokern::backends::cpu {

void BodyWriter::write(const std::string& done) {
  exits_[function_label].block = done;
  load_parameters();
  write_region(kernel_.body);
  out_.scratch_bytes = std::max(out_.scratch_bytes, scratch_bytes_);
}

void BodyWriter::begin_block(const std::string& name) {
  out_.text += name + ":\n";
  out_.block = name;
}

// LLVM's scheduler and register allocator take quadratic time in a block's length. It would merge the parts
// again, but cannot know that no index is negative.
void BodyWriter::split_block() {
  const std::string next = fresh_name();
  const Typed never = assign(Type::boolean, false, "icmp eq i64 %x, -$", out_.name_count);
  line("br $, label %$, label %$", typed(never), exits_[function_label].block, next);
  begin_block(next);
}

void BodyWriter::write_region(const Region& region) {
  constexpr unsigned stores_in_a_block = 128;
  unsigned stores = 0;
  for (const Instruction& instruction : region) {
    if (is_construct(instruction.op)) {
      write_construct(instruction);
    } else if (is_jump(instruction.op)) {
      jump_to((instruction.op == Op::break_ ? exits_ : repeats_)[instruction.label], instruction.operands);
    } else if (is_access(instruction.op)) {
      write_access(instruction);
      if (is_store(instruction.op) && ++stores % stores_in_a_block == 0) split_block();
    } else if (is_atomic(instruction.op) || instruction.op == Op::fence) {
      write_atomic(instruction);
    } else if (kind_of(instruction.op) == Kind::unique) {
      values_[instruction.result()] = assign(kernel_.type(instruction.result()), false,
                                             "getelementptr i8, ptr %scratch, i64 $", scratch_bytes_);
      scratch_bytes_ += round_up(instruction.immediates[0], limits::alignment);
    } else {
      values_[instruction.result()] = pure_value(instruction);
    }
  }
}

void BodyWriter::jump_to(Target& target, const Values& values) {
  Incoming edge{out_.block, {}};
  for (std::size_t i = 0; i < values.size(); ++i)
    edge.values.push_back(operand(values[i], varying_[(*target.receivers)[i]]));
  target.incoming.push_back(std::move(edge));
  line("br label %$", target.block);
}

std::string BodyWriter::merges(const Target& target) const {
  std::string text;
  for (std::size_t i = 0; i < target.receivers->size(); ++i) {
    const Typed& merged = values_[(*target.receivers)[i]];
    const std::string edges = join(target.incoming, ", ", [&](const Incoming& edge) {
      return format("[$, %$]", edge.values[i].name, edge.block);
    });
    text += format("  $ = phi $ $\n", merged.name, type_of(merged), edges);
  }
  return text;
}

void BodyWriter::write_construct(const Instruction& construct) {
  for (const Values* merged : {&construct.parameters, &construct.results}) {
    for (const ValueId value : *merged)
      values_[value] = {kernel_.type(value), varying_[value], "%" + fresh_name()};
  }
  Target& exit = exits_[construct.label] = {fresh_name(), &construct.results, {}};

  if (construct.op == Op::if_) {
    const std::array arms{fresh_name(), fresh_name()};
    line("br $, label %$, label %$", typed(values_[construct.operands[0]]), arms[0], arms[1]);
    for (std::size_t arm = 0; arm < 2; ++arm) {
      begin_block(arms[arm]);
      write_region(construct.regions[arm]);
    }
  } else if (construct.op == Op::loop) {
    Target& repeat = repeats_[construct.label] = {fresh_name(), &construct.parameters, {}};
    jump_to(repeat, construct.operands);
    begin_block(repeat.block);
    const std::size_t header = out_.text.size();
    write_region(construct.regions[0]);
    out_.text.insert(header, merges(repeat));
  } else {
    write_region(construct.regions[0]);
  }
  begin_block(exit.block);
  out_.text += merges(exit);
}

}  // namespace isokern::backends::cpu
