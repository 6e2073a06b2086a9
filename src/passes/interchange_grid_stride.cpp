#include <algorithm>

#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

using Definitions = std::vector<const Instruction*>;

// Whether doing it again in every round would change nothing.
bool can_repeat(const Function& kernel, const Instruction& instruction) {
  if (instruction.op == Op::load) return kernel.type(instruction.operands[0]) == Type::parameter_pointer;
  if (instruction.op == Op::loop || !is_construct(instruction.op))
    return is_pure(instruction.op) || is_jump(instruction.op);
  return std::ranges::all_of(instruction.regions, [&](const Region& region) {
    return std::ranges::all_of(region, [&](const Instruction& inner) { return can_repeat(kernel, inner); });
  });
}

// The types that the grid's width was converted to, last first. Empty if the value is anything else.
std::vector<Type> width_conversions(const Function& kernel, const Definitions& definitions, ValueId value) {
  std::vector<Type> types;
  for (const Instruction* made = definitions[value];
       made != nullptr && is_integer(kernel.type(made->result())); made = definitions[made->operands[0]]) {
    types.push_back(kernel.type(made->result()));
    if (made->op == Op::grid_size && made->immediates[0] == 0) return types;
    if (made->op != Op::convert) break;
  }
  return {};
}

// The same, for what the kernel's last loop adds to its only parameter in every round.
std::vector<Type> find_stride(const Function& kernel) {
  const Region& body = kernel.body;
  if (body.size() < 2) return {};
  const Instruction& loop = body[body.size() - 2];
  if (loop.op != Op::loop || loop.parameters.size() != 1 ||
      !std::all_of(body.begin(), body.end() - 2,
                   [&](const Instruction& before) { return can_repeat(kernel, before); }))
    return {};

  Values next;
  bool has_locals = false;
  for_each_instruction(loop.regions[0], [&](const Instruction& instruction) {
    if (instruction.op == Op::continue_ && instruction.label == loop.label)
      next.push_back(instruction.operands[0]);
    has_locals = has_locals || instruction.op == Op::local;
  });
  const Definitions definitions = find_definitions(kernel);
  const Instruction* step = next.size() == 1 && !has_locals ? definitions[next[0]] : nullptr;
  if (step == nullptr || step->op != Op::add || std::ranges::count(step->operands, loop.parameters[0]) != 1)
    return {};
  return width_conversions(kernel, definitions,
                           step->operands[step->operands[0] == loop.parameters[0] ? 1 : 0]);
}

class Interchanger {
 public:
  Interchanger(Function& kernel, unsigned spacing, unsigned count)
      : kernel_(kernel),
        out_(kernel),
        stride_(find_stride(kernel)),
        spacing_(spacing),
        count_(count),
        loop_(kernel.body[kernel.body.size() - 2].label),
        turn_(kernel.add_label()) {}

  // Bit n of a mask says whether the nth of the items that a lane stands for is still in its loop.
  void run() {
    Region original = std::move(kernel_.body);
    const ValueId covered = kernel_.add_value(Type::i64), looping = kernel_.add_value(Type::u32);
    Instruction rounds{.op = Op::loop, .label = kernel_.add_label(), .parameters = {covered, looping}};
    rounds.regions.push_back(out_.collect([&] {
      going_on_ = out_.declare(out_.constant(Type::u32, 0));
      out_.count_up(out_.constant(Type::u16, count_), 1,
                    [&](ValueId n) { take_turn(original, n, covered, looping); });
      const ValueId still_looping = out_.read(going_on_, Type::u32);
      const ValueId some =
          out_.emit(Op::any, {out_.emit(Op::ne, {still_looping, out_.constant(Type::u32, 0)})});
      out_.when(out_.emit(Op::bit_xor, {some, out_.constant(Type::boolean, 1)}),
                [&] { out_.jump(Op::break_, rounds.label); });
      ValueId stride = grid_width();
      for (auto type = stride_.rbegin(); type != stride_.rend(); ++type)
        stride = out_.emit(Op::convert, *type, {stride});
      out_.jump(Op::continue_, rounds.label,
                {out_.emit(Op::add, {covered, out_.emit(Op::convert, Type::i64, {stride})}), still_looping});
    }));
    kernel_.body = out_.collect([&] {
      rounds.operands = {out_.constant(Type::i64, 0), out_.constant(Type::u32, all_ones(Type::u32))};
      out_.append(std::move(rounds));
      out_.jump(Op::break_, function_label);
    });
    out_.promote_variables();
  }

 private:
  ValueId grid_width() { return out_.emit(Op::grid_size, Type::i64, {}, {0}); }

  // One round of one item.
  void take_turn(Region& original, ValueId n, ValueId covered, ValueId looping) {
    bit_ = out_.emit(Op::shl, {out_.constant(Type::u32, 1), out_.emit(Op::convert, Type::u32, {n})});
    index_ = out_.emit(Op::add, {out_.emit(Op::index, Type::i64, {}, {0}),
                                 out_.emit(Op::mul, {n, out_.constant(Type::i64, spacing_)})});
    covered_ = covered;
    const ValueId has_left =
        out_.emit(Op::eq, {out_.emit(Op::bit_and, {looping, bit_}), out_.constant(Type::u32, 0)});
    Instruction turn{.op = Op::block, .label = turn_};
    turn.regions.push_back(out_.collect([&] {
      out_.when(out_.emit(Op::bit_or, {has_left, out_.emit(Op::le, {grid_width(), index_})}),
                [&] { out_.jump(Op::break_, turn_); });
      copy(original);
    }));
    out_.append(std::move(turn));
  }

  void copy(Region& region) {
    out_.take_each(region, [&](Instruction& instruction) {
      if (instruction.op == Op::index && instruction.immediates[0] == 0)
        return out_.replace(instruction.result(), index_);
      if (instruction.op == Op::loop && instruction.label == loop_) {
        const ValueId moved = out_.emit(Op::convert, stride_[0], {covered_});
        out_.replace(instruction.parameters[0], out_.emit(Op::add, {instruction.operands[0], moved}));
        return copy(instruction.regions[0]);
      }
      if (is_jump(instruction.op) && (instruction.label == loop_ || instruction.label == function_label)) {
        if (instruction.op == Op::continue_)
          out_.write(going_on_, out_.emit(Op::bit_or, {out_.read(going_on_, Type::u32), bit_}));
        return out_.jump(Op::break_, turn_);
      }
      for (Region& inner : instruction.regions) inner = out_.collect([&] { copy(inner); });
      out_.append(std::move(instruction));
    });
  }

  Function& kernel_;
  Writer out_;
  std::vector<Type> stride_;
  unsigned spacing_, count_;
  Label loop_, turn_;
  std::uint64_t going_on_ = 0;
  ValueId bit_ = 0, index_ = 0, covered_ = 0;
};

}  // namespace

bool strides_over_grid(const Function& kernel) { return !find_stride(kernel).empty(); }

void interchange_grid_stride(Function& kernel, unsigned spacing, unsigned count) {
  Interchanger(kernel, spacing, count).run();
}

}  // namespace isokern::passes
