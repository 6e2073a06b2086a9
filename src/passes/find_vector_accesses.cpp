#include "passes/divergence.hpp"
#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

// Whenever `guard` is true, lane n holds first + n * stride, wrapped to the value's type.
// `first` and `guard` are uniform values, and a guard of 0 always holds.
struct Linear {
  ValueId first = 0;
  std::uint64_t stride = 0;
  ValueId guard = 0;
};

class VectorFinder {
 public:
  VectorFinder(Function& kernel, unsigned lane_count, unsigned widest_gap)
      : kernel_(kernel),
        lane_count_(lane_count),
        widest_gap_(widest_gap),
        varying_(Divergence(kernel).varying),
        out_(kernel),
        linear_(kernel.types.size()),
        steps_uniformly_(kernel.types.size()) {
    find_stepping_parameters();
  }

  void run() { kernel_.body = rewritten(kernel_.body, nullptr); }

 private:
  // A loop parameter keeps its stride if each round adds the same to every lane.
  void find_stepping_parameters() {
    const std::vector<const Instruction*> definitions = find_definitions(kernel_);
    std::vector<const Instruction*> loops(kernel_.label_count);
    for_each_instruction(kernel_.body, [&](const Instruction& instruction) {
      if (instruction.op == Op::loop) loops[instruction.label] = &instruction;
      for (const ValueId parameter : instruction.parameters) steps_uniformly_[parameter] = true;
      for (std::size_t i = 0; instruction.op == Op::continue_ && i < instruction.operands.size(); ++i) {
        const ValueId parameter = loops[instruction.label]->parameters[i];
        ValueId next = instruction.operands[i];
        for (const Instruction* step = definitions[next]; step != nullptr; step = definitions[next]) {
          if (step->op != Op::add && step->op != Op::sub && step->op != Op::offset) break;
          const std::size_t moving = step->op == Op::add && !varying_[step->operands[0]] ? 1 : 0;
          if (varying_[step->operands[1 - moving]]) break;
          next = step->operands[moving];
        }
        if (next != parameter || is_float(kernel_.type(parameter))) steps_uniformly_[parameter] = false;
      }
    });
  }

  Region rewritten(Region& region, const Instruction* loop) {
    return out_.collect([&] {
      for (std::size_t i = 0; loop != nullptr && i < loop->parameters.size(); ++i) {
        const ValueId parameter = loop->parameters[i];
        const std::optional<Linear> initial = linear(loop->operands[i]);
        if (!varying_[parameter] || !initial || !steps_uniformly_[parameter]) continue;
        linear_[parameter] = Linear{out_.emit(Op::first_lane, {parameter}), initial->stride, initial->guard};
      }
      out_.take_each(region, [&](Instruction& instruction) {
        if (is_access(instruction.op)) return rewrite_access(instruction);
        if (is_pure(instruction.op) && varying_[instruction.result()])
          linear_[instruction.result()] = derive(instruction);
        for (Region& inner : instruction.regions)
          inner = rewritten(inner, instruction.op == Op::loop ? &instruction : nullptr);
        out_.append(std::move(instruction));
      });
    });
  }

  std::optional<Linear> linear(ValueId value) const {
    return varying_[value] ? linear_[value] : Linear{value, 0, 0};
  }

  ValueId both(ValueId a, ValueId b) { return a == 0 ? b : b == 0 ? a : out_.emit(Op::bit_and, {a, b}); }

  std::optional<Linear> derive(const Instruction& instruction) {
    const Type type = out_.type(instruction.result());
    if (instruction.op == Op::lane) return Linear{out_.constant(type, 0), 1, 0};
    if (!is_integer(type) && instruction.op != Op::offset) return std::nullopt;
    // These give a value for each lane even from uniform operands, so they cannot compute a first one.
    if (instruction.op == Op::warp_bits || instruction.op == Op::permute) return std::nullopt;

    std::array<Linear, 3> in;
    Values firsts;
    ValueId guard = 0;
    for (const ValueId operand : instruction.operands) {
      const std::optional<Linear> known = linear(operand);
      if (!known) return std::nullopt;
      in[firsts.size()] = *known;
      firsts.push_back(known->first);
      guard = both(guard, known->guard);
    }
    std::optional<Linear> result = derive_stride(instruction, in);
    if (!result) return result;
    return Linear{out_.emit(instruction.op, type, firsts, instruction.immediates),
                  result->stride & all_ones(type), both(guard, result->guard)};
  }

  // Leaves `first` unset, and gives only the guard that this instruction adds.
  std::optional<Linear> derive_stride(const Instruction& instruction, const std::array<Linear, 3>& in) {
    const auto& [a, b, c] = in;
    const Type type = out_.type(instruction.result());
    if (a.stride == 0 && b.stride == 0 && c.stride == 0) return Linear{};
    const auto factor = b.stride == 0 && b.first != 0 ? out_.constant_bits(b.first) : std::nullopt;
    switch (instruction.op) {
      case Op::add: return Linear{0, a.stride + b.stride, 0};
      case Op::sub: return Linear{0, a.stride - b.stride, 0};
      case Op::offset: return Linear{0, a.stride + b.stride * instruction.immediates[0], 0};
      case Op::mul: return factor ? std::optional(Linear{0, a.stride * *factor, 0}) : std::nullopt;
      case Op::shl:
        return factor ? std::optional(Linear{0, a.stride << *factor % width_of(type), 0}) : std::nullopt;
      case Op::convert:
        if (!is_integer(out_.type(a.first))) return std::nullopt;
        if (width_of(type) <= width_of(out_.type(a.first))) return Linear{0, a.stride, 0};
        return is_rising(a) ? std::optional(Linear{0, a.stride, does_not_wrap(a)}) : std::nullopt;
      case Op::min:
      case Op::max:
        return a.stride == 0 ? derive_clamp(instruction.op, b, a) : derive_clamp(instruction.op, a, b);
      case Op::div:
      case Op::rem: return derive_division(instruction.op, a, b);
      default: return std::nullopt;
    }
  }

  // Whether the stride is positive, and small enough that the lanes can fit in the type without wrapping.
  bool is_rising(const Linear& value) const {
    return value.stride != 0 && value.stride <= highest(out_.type(value.first)) / 2 / lane_count_;
  }

  ValueId last_lane(ValueId first, std::uint64_t stride) {
    return out_.emit(Op::add, {first, out_.constant(out_.type(first), stride * (lane_count_ - 1))});
  }

  ValueId does_not_wrap(const Linear& value) {
    return out_.emit(Op::lt, {value.first, last_lane(value.first, value.stride)});
  }

  // Away from the edge, a clamp does nothing.
  std::optional<Linear> derive_clamp(Op op, const Linear& value, const Linear& bound) {
    if (bound.stride != 0 || !is_rising(value)) return std::nullopt;
    const ValueId inside = op == Op::min
                               ? out_.emit(Op::le, {last_lane(value.first, value.stride), bound.first})
                               : out_.emit(Op::le, {bound.first, value.first});
    return Linear{0, value.stride, both(does_not_wrap(value), inside)};
  }

  // Within one row, i / width is the same in every lane and i % width rises with i.
  std::optional<Linear> derive_division(Op op, const Linear& value, const Linear& divisor) {
    if (divisor.stride != 0 || !is_rising(value)) return std::nullopt;
    const ValueId last_column = last_lane(out_.emit(Op::rem, {value.first, divisor.first}), value.stride);
    const ValueId not_negative = out_.emit(Op::le, {out_.constant(out_.type(value.first), 0), value.first});
    const ValueId same_row = both(not_negative, out_.emit(Op::lt, {last_column, divisor.first}));
    return Linear{0, op == Op::rem ? value.stride : 0, both(does_not_wrap(value), same_row)};
  }

  void rewrite_access(Instruction& access) {
    const std::optional<Linear> address = linear(access.operands[0]);
    const unsigned size = size_of(accessed_type(kernel_, access));
    const bool is_unmasked = access.op == Op::load || access.op == Op::store;
    const std::uint64_t gap = address ? address->stride / size - 1 : 0;
    if (!address || address->stride % size != 0 || gap > (is_unmasked && size >= 4 ? widest_gap_ : 0))
      return out_.append(std::move(access));

    Instruction vector = access;
    vector.immediates[1] = gap;
    vector.op = is_load(access.op) ? Op::vector_load : Op::vector_store;
    vector.operands[0] = address->first;
    if (is_unmasked) vector.operands.push_back(out_.constant(Type::boolean, 1));
    if (address->guard == 0) return out_.append(std::move(vector));

    Instruction choice{
        .op = Op::if_, .label = kernel_.add_label(), .operands = {address->guard}, .results = access.results};
    for (Instruction* form : {&vector, &access}) {
      for (ValueId& result : form->results) result = kernel_.add_value(kernel_.type(result));
      choice.regions.push_back(out_.collect([&] {
        out_.append(*form);
        out_.jump(Op::break_, choice.label, form->results);
      }));
    }
    out_.append(std::move(choice));
  }

  Function& kernel_;
  unsigned lane_count_, widest_gap_;
  std::vector<bool> varying_;
  Writer out_;
  std::vector<std::optional<Linear>> linear_;
  std::vector<bool> steps_uniformly_;
};

}  // namespace

void find_vector_accesses(Function& kernel, unsigned lane_count, unsigned widest_gap) {
  VectorFinder(kernel, lane_count, widest_gap).run();
}

}  // namespace isokern::passes
