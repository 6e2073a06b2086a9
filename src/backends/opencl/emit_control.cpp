#include "backends/opencl/body_writer.hpp"

namespace isokern::backends::opencl {
namespace {

constexpr Label no_label = ~Label{0};

bool is_short_plain_loop(const Instruction& loop) {
  constexpr unsigned most_instructions = 64;
  unsigned count = 0;
  bool is_plain = true;
  for_each_instruction(loop.regions[0], [&](const Instruction& inner) {
    ++count;
    is_plain = is_plain && inner.op != Op::loop && !is_barrier(inner.op) && !is_warp_operation(inner.op) &&
               !is_atomic(inner.op);
  });
  return is_plain && count <= most_instructions;
}

}  // namespace

void BodyWriter::write() { write_region(kernel_.body, function_label, no_label); }

void BodyWriter::write_region(const Region& region, Label falls_to, Label innermost_loop) {
  ++depth_;
  for (const Instruction& instruction : region) {
    const Op op = instruction.op;
    if (is_construct(op)) {
      write_construct(instruction, innermost_loop);
    } else if (is_jump(op)) {
      write_jump(instruction, falls_to, innermost_loop);
    } else if (is_access(op)) {
      write_access(instruction);
    } else if (is_atomic(op)) {
      write_atomic(instruction);
    } else if (op == Op::fence) {
      write_fence(static_cast<Scope>(instruction.immediates[1]));
    } else if (is_barrier(op) || is_warp_operation(op)) {
      write_group_operation(instruction);
    } else if (op == Op::constant) {
      names_[instruction.result()] = constant(kernel_.type(instruction.result()), instruction.immediates[0]);
    } else {
      define(instruction.result(),
             kind_of(op) == Kind::unique ? declare_array(instruction) : pure_value(instruction));
    }
  }
  --depth_;
}

// Through temporaries, because a loop's parameters may trade places.
void BodyWriter::pass(const Values& sources, const Values& targets) {
  if (targets.empty()) return;
  if (targets.size() == 1) return line("$ = $;", names_[targets[0]], names_[sources[0]]);
  std::string saves, moves;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    saves += format("$ t$ = $; ", c_type(kernel_.type(targets[i])), i, names_[sources[i]]);
    moves += format("$ = t$; ", names_[targets[i]], i);
  }
  line("{ $$}", saves, moves);
}

// A goto is left only for what C has no statement for.
void BodyWriter::write_jump(const Instruction& jump, Label falls_to, Label innermost_loop) {
  const bool exits = jump.op == Op::break_;
  Destination& destination = destinations_[jump.label];
  if (jump.label != function_label)
    pass(jump.operands, exits ? destination.construct->results : destination.construct->parameters);
  if (exits && jump.label == falls_to) return;
  if (jump.label == function_label) return line("return;");
  if (jump.label == innermost_loop) return line(exits ? "break;" : "continue;");
  (exits ? destination.exit_is_named : destination.repeat_is_named) = true;
  line("goto $$;", exits ? "after" : "repeat", jump.label);
}

void BodyWriter::write_construct(const Instruction& construct, Label innermost_loop) {
  const Label label = construct.label;
  destinations_[label] = {&construct};
  for (const ValueId result : construct.results) line("$ $;", c_type(kernel_.type(result)), names_[result]);

  if (construct.op == Op::loop) {
    for (std::size_t i = 0; i < construct.parameters.size(); ++i)
      define(construct.parameters[i], operand(construct, i));
    // PoCL goes round the whole group for each round of a loop, and keeps the items' values in memory
    // between.
    if (program_.target.is_pocl_cpu && is_short_plain_loop(construct)) line("#pragma unroll 8");
    line("for (;;) {");
    write_region(construct.regions[0], no_label, label);
    if (destinations_[label].repeat_is_named) line("repeat$:;", label);
  } else {
    line("${", construct.op == Op::if_ ? format("if ($) ", operand(construct, 0)) : "");
    write_region(construct.regions[0], label, innermost_loop);
    if (construct.op == Op::if_) {
      const std::size_t before = statements.size();
      line("} else {");
      const std::size_t after = statements.size();
      write_region(construct.regions[1], label, innermost_loop);
      if (statements.size() == after) statements.resize(before);
    }
  }
  line("}");
  if (destinations_[label].exit_is_named) line("after$:;", label);
}

}  // namespace isokern::backends::opencl
