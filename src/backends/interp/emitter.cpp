#include "backends/interp/emitter.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "backends/interp/handlers.hpp"
#include "backends/interp/index_accesses.hpp"
#include "backends/interp/registers.hpp"
#include "passes/divergence.hpp"
#include "platform/failure.hpp"
#include "platform/text.hpp"

namespace isokern::backends::interp {
namespace {

using namespace ir;

// Steps first name values, and get their registers once every lifetime is known.
class Emitter {
 public:
  Emitter(const Function& kernel, const std::vector<const void*>& data, platform::VectorLevel level)
      : kernel_(kernel),
        data_(data),
        level_(level),
        definitions_(find_definitions(kernel)),
        labels_(kernel.label_count) {
    const std::vector<bool> varying = passes::Divergence(kernel).varying;
    for (ValueId value = 0; value < kernel.types.size(); ++value) {
      registers_.push_back({.type = kernel.type(value), .varying = varying[value], .home = value});
    }
  }

  Bytecode run() {
    find_spread_values();
    emit_parameters();
    emit_region(kernel_.body);
    setup_.push_back({.run = stop});
    return link();
  }

 private:
  struct Register {
    Type type = Type::none;
    bool varying = false;
    bool spread = false;     // uniform, but lanes use it
    bool invariant = false;  // made in the setup
    ValueId home = 0;        // the value whose register it shares
  };
  struct LabelState {
    const Instruction* construct = nullptr;
    std::size_t start = 0;
    std::vector<std::size_t> exits;
  };

  bool varies(ValueId value) const { return registers_[value].varying; }

  bool runs_on_lanes(const Instruction& instruction) const {
    const auto is_varying = [&](ValueId value) { return varies(value); };
    if (instruction.op == Op::count_lanes || is_atomic(instruction.op)) return true;
    if (is_store(instruction.op))
      return instruction.op != Op::store || std::ranges::any_of(instruction.operands, is_varying);
    return std::ranges::any_of(instruction.results, is_varying);
  }

  const Values& receivers(const Instruction& jump) const {
    const Instruction& target = *labels_[jump.label].construct;
    return jump.op == Op::break_ ? target.results : target.parameters;
  }

  void find_spread_values() {
    const auto spread_into = [&](const Values& sources, const Values& targets) {
      for (std::size_t i = 0; i < targets.size(); ++i) registers_[sources[i]].spread |= varies(targets[i]);
    };
    for_each_instruction(kernel_.body, [&](const Instruction& instruction) {
      if (is_construct(instruction.op)) {
        labels_[instruction.label].construct = &instruction;
        spread_into(instruction.operands, instruction.parameters);
      } else if (is_jump(instruction.op)) {
        if (instruction.label != function_label) spread_into(instruction.operands, receivers(instruction));
      } else if (runs_on_lanes(instruction)) {
        const bool has_one_address = instruction.op == Op::vector_load ||
                                     instruction.op == Op::vector_store || is_indexed(instruction);
        for (std::size_t i = has_one_address ? 1 : 0; i < instruction.operands.size(); ++i)
          registers_[instruction.operands[i]].spread = true;
      }
    });
  }

  void add(std::vector<Step>& steps, Handler handler, ValueId result, const Values& operands,
           std::uint64_t immediate = 0) const {
    steps.push_back({.run = handler, .result = registers_[result].home, .immediate = immediate});
    for (std::size_t i = 0; i < operands.size(); ++i)
      steps.back().operands[i].offset = registers_[operands[i]].home;
  }

  void spread_if_needed(std::vector<Step>& steps, const Values& values) const {
    for (const ValueId value : values) {
      if (registers_[value].spread && !varies(value))
        add(steps, spread_handler(registers_[value].type, level_), value, {});
    }
  }

  void emit_parameters() {
    const ParameterLayout layout(kernel_);
    for (std::size_t i = 0; i < kernel_.parameters.size(); ++i) {
      const ValueId value = kernel_.parameters[i].value;
      const Type type = kernel_.type(value);
      registers_[value].invariant = true;
      add(setup_, point_into_parameters, value, {}, layout.offsets[i]);
      if (type != Type::parameter_pointer)
        add(setup_, access_handler(Op::load, type, false, false, {level_, false}), value, {value});
      spread_if_needed(setup_, {value});
    }
  }

  void emit_region(const Region& region) {
    stretch_ = body_.size();
    for (const Instruction& instruction : region) {
      if (is_construct(instruction.op)) {
        emit_construct(instruction);
      } else if (is_jump(instruction.op)) {
        emit_jump(instruction);
      } else {
        emit_operation(instruction);
      }
    }
  }

  // A change of type that keeps the bits needs no step. A loop's parameter changes, so it cannot be shared.
  bool try_share_register(const Instruction& instruction) {
    if (instruction.op != Op::bitcast && instruction.op != Op::convert) return false;
    const Register& from = registers_[instruction.operands[0]];
    Register& to = registers_[instruction.result()];
    const bool keeps_bits = size_of(from.type) == size_of(to.type) &&
                            (instruction.op == Op::bitcast || (!is_float(from.type) && !is_float(to.type)));
    if (!keeps_bits || !to.varying || definitions_[from.home] == nullptr) return false;
    to.home = from.home;
    to.invariant = from.invariant;
    return true;
  }

  void emit_operation(const Instruction& instruction) {
    if (try_share_register(instruction)) return;
    const bool is_x = instruction.op == Op::index && instruction.immediates[0] == 0;
    const bool invariant =
        kind_of(instruction.op) == Kind::unique ||
        (is_pure(instruction.op) && !is_x && instruction.op != Op::any &&
         std::ranges::all_of(instruction.operands, [&](ValueId v) { return registers_[v].invariant; }));
    const ValueId result = instruction.results.empty() ? 0 : instruction.result();
    if (invariant) registers_[result].invariant = true;
    std::vector<Step>& steps = invariant ? setup_ : body_;
    std::uint64_t immediate = instruction.immediates[0];
    if (instruction.op == Op::data) immediate = reinterpret_cast<std::uintptr_t>(data_[immediate]);
    if (kind_of(instruction.op) == Kind::unique)
      immediate = std::exchange(local_bytes_, local_bytes_ + round_up(immediate, limits::alignment));
    add(steps, handler_for(instruction), result, instruction.operands, immediate);
    spread_if_needed(steps, instruction.results);
  }

  bool is_masked(const Instruction& access) const {
    if (access.op == Op::load || access.op == Op::store) return false;
    const Instruction* mask = definitions_[access.operands[is_load(access.op) ? 1 : 2]];
    return mask == nullptr || mask->op != Op::constant || mask->immediates[0] == 0;
  }

  Handler handler_for(const Instruction& instruction) const {
    const Target target{level_, runs_on_lanes(instruction)};
    if (is_access(instruction.op))
      return access_handler(instruction.op, accessed_type(kernel_, instruction), is_masked(instruction),
                            is_indexed(instruction), target);
    if (instruction.op == Op::fence) return group_handler(Op::fence, Type::none, level_);
    if (is_atomic(instruction.op))
      return atomic_handler(instruction.op, accessed_type(kernel_, instruction),
                            kernel_.type(instruction.operands[0]) == Type::shared_pointer);
    const Type type = kernel_.type(instruction.result());
    const ValueId first = instruction.operands.empty() ? 0 : instruction.operands[0];
    if (is_arithmetic(instruction.op)) return arithmetic_handler(instruction.op, kernel_.type(first), target);
    switch (instruction.op) {
      case Op::constant:
      case Op::data: return set_constant;
      case Op::index: return set_index;
      case Op::grid_size: return set_grid_size;
      case Op::dynamic_shared: return set_dynamic_shared;
      case Op::dynamic_size: return set_dynamic_size;
      case Op::count_lanes:
      case Op::warp_bits:
      case Op::permute: return group_handler(instruction.op, type, level_);
      case Op::shared:
      case Op::local: return point_into_registers;
      case Op::lane: return lane_handler(type);
      case Op::select: return select_handler(type, target);
      case Op::convert: return convert_handler(type, kernel_.type(first), target);
      case Op::offset: return offset_handler(target);
      case Op::any: return varies(first) ? any_handler(level_) : copy_handler(type, target);
      case Op::bitcast:
      case Op::first_lane: return copy_handler(type, target);
      default: internal_error(format("the interpreter was given `$`", name_of(instruction.op)));
    }
  }

  void copy(ValueId to, ValueId from) {
    add(body_, copy_handler(registers_[to].type, {level_, varies(to)}), to, {from});
  }

  // The copies are simultaneous: a loop's parameters may trade places.
  void pass(Values sources, const Values& targets, bool may_retarget) {
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (std::count(targets.begin(), targets.begin() + static_cast<std::ptrdiff_t>(i), sources[i]) == 0)
        continue;
      const auto saved = static_cast<ValueId>(registers_.size());
      registers_.push_back(
          {.type = registers_[targets[i]].type, .varying = varies(targets[i]), .home = saved});
      copy(saved, std::exchange(sources[i], saved));
    }
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const auto shares_register = [&](ValueId other) {
        return registers_[other].home == registers_[sources[i]].home;
      };
      const bool is_passed_once = std::ranges::count_if(sources, shares_register) == 1;
      if (sources[i] != targets[i] &&
          !(may_retarget && is_passed_once && try_retarget(targets[i], sources[i])))
        copy(targets[i], sources[i]);
    }
  }

  // Spares a jump a copy, by having the step that made `from` write the register of `to`. Nothing may use
  // that register later, and `from` is of this stretch, which the jump ends.
  bool try_retarget(ValueId to, ValueId from) {
    const ValueId home = registers_[from].home;
    if (!varies(from)) return false;
    const auto reads = [](const Step& step, ValueId value) {
      return std::ranges::count(step.operands, value, &Operand::offset) != 0;
    };
    constexpr std::size_t farthest = 200;
    for (std::size_t made = body_.size(); made-- > stretch_ && body_.size() - made < farthest;) {
      if (body_[made].result != home) {
        if (body_[made].result == to || reads(body_[made], to)) return false;
        continue;
      }
      const Instruction* maker = home < definitions_.size() ? definitions_[home] : nullptr;
      const bool works_in_place = maker != nullptr && (is_arithmetic(maker->op) || maker->op == Op::select);
      if (reads(body_[made], to) && !works_in_place) return false;
      body_[made].result = to;
      for (Step& later : std::span(body_).subspan(made + 1)) {
        for (Operand& operand : later.operands) operand.offset = operand.offset == home ? to : operand.offset;
      }
      return true;
    }
    return false;
  }

  void land(std::size_t jump_step) { body_[jump_step].immediate = body_.size() - jump_step; }

  void emit_construct(const Instruction& construct) {
    LabelState& label = labels_[construct.label];
    if (construct.op == Op::loop) pass(construct.operands, construct.parameters, false);
    label.start = body_.size();
    spread_if_needed(body_, construct.parameters);
    if (construct.op == Op::if_) add(body_, jump_unless, 0, construct.operands);
    emit_region(construct.regions[0]);
    if (construct.op == Op::if_) {
      land(label.start);
      emit_region(construct.regions[1]);
    }
    if (construct.op == Op::loop) loops_.emplace_back(label.start, body_.size() - 1);
    for (const std::size_t exit : label.exits) land(exit);
    stretch_ = body_.size();
    spread_if_needed(body_, construct.results);
  }

  void emit_jump(const Instruction& instruction) {
    if (instruction.label == function_label) return add(body_, stop, 0, {});
    LabelState& label = labels_[instruction.label];
    pass(instruction.operands, receivers(instruction), true);
    if (instruction.op == Op::break_) label.exits.push_back(body_.size());
    add(body_, jump, 0, {}, label.start - body_.size());
  }

  std::vector<Lifetime> find_lifetimes() const {
    std::vector<Lifetime> lifetimes(registers_.size());
    std::vector<std::pair<std::size_t, std::size_t>> ahead = loops_, around;
    std::ranges::sort(ahead, std::greater());
    for (std::size_t step = 0; step < body_.size(); ++step) {
      std::erase_if(around, [&](const auto& loop) { return loop.second < step; });
      for (; !ahead.empty() && ahead.back().first <= step; ahead.pop_back()) around.push_back(ahead.back());
      const auto touch = [&](ValueId value) {
        Lifetime& lifetime = lifetimes[value];
        lifetime.first = std::min(lifetime.first, step);
        lifetime.last = std::max(lifetime.last, step);
        // What is made before a loop and used in it is needed in every round.
        for (const auto& [start, end] : around) {
          if (lifetime.first < start) lifetime.last = std::max(lifetime.last, end);
        }
      };
      touch(body_[step].result);
      for (const Operand& operand : body_[step].operands) touch(operand.offset);
    }
    for (ValueId value = 0; value < registers_.size(); ++value) {
      const Register& held = registers_[value];
      Lifetime& lifetime = lifetimes[value];
      lifetime.bytes = static_cast<std::uint32_t>(held.varying  ? block_lanes * size_of(held.type)
                                                  : held.spread ? chunk_lanes * size_of(held.type)
                                                                : 64);
      if (held.invariant && held.home == value) lifetime = {0, body_.size(), lifetime.bytes};
    }
    return lifetimes;
  }

  Bytecode link() {
    std::uint64_t bytes = local_bytes_;
    const std::vector<std::uint32_t> offsets = assign_registers(find_lifetimes(), bytes);
    for (std::vector<Step>* steps : {&setup_, &body_}) {
      for (Step& step : *steps) {
        step.result = offsets[step.result];
        for (Operand& operand : step.operands) {
          const Register& held = registers_[operand.offset];
          operand = {offsets[operand.offset],
                     static_cast<std::uint32_t>(held.varying ? chunk_lanes * size_of(held.type) : 0)};
        }
      }
    }
    return {std::move(setup_), std::move(body_), bytes};
  }

  const Function& kernel_;
  const std::vector<const void*>& data_;
  platform::VectorLevel level_;
  std::vector<const Instruction*> definitions_;
  std::vector<Register> registers_;
  std::vector<LabelState> labels_;
  std::vector<std::pair<std::size_t, std::size_t>> loops_;
  std::vector<Step> setup_, body_;
  std::size_t stretch_ = 0;  // the first step since a region began or a construct ended
  std::uint64_t local_bytes_ = 0;
};

}  // namespace

Bytecode emit(Function kernel, const std::vector<const void*>& data, platform::VectorLevel level) {
  index_accesses(kernel);
  return Emitter(kernel, data, level).run();
}

}  // namespace isokern::backends::interp
