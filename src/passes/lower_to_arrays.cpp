#include "passes/lower_to_arrays.hpp"

#include <algorithm>

#include "ir/pattern.hpp"
#include "ir/pointers.hpp"
#include "ir/verify.hpp"
#include "passes/abandon.hpp"
#include "passes/passes.hpp"
#include "passes/writer.hpp"
#include "platform/text.hpp"

namespace isokern::passes {
namespace {

void refuse_writes_to_constants(const Module& module, const Function& kernel) {
  const Pointers pointers(kernel);
  const std::vector<const Instruction*> definitions = find_definitions(kernel);
  for_each_instruction(kernel.body, [&](const Instruction& write) {
    if (!is_store(write.op) && (!is_atomic(write.op) || write.op == Op::atomic_load)) return;
    const Instruction* root = definitions[pointers.roots[write.operands[0]]];
    if (root == nullptr || root->op != Op::variable) return;
    const ModuleVariable& variable = module.variables[root->immediates[0]];
    if (variable.is_constant)
      throw InvalidIr(module, kernel, write.position,
                      format("writes the constant variable \"$\"", variable.name));
  });
}

// Whether an item may loop until another has done something, such as release a lock.
bool items_may_wait(const Function& kernel) {
  std::vector<bool> is_polled(kernel.types.size());
  bool waits = false;
  const auto search = [&](const auto& self, const Region& region, bool in_loop) -> void {
    for (const Instruction& instruction : region) {
      for (const ValueId operand : instruction.operands) waits = waits || is_polled[operand];
      for (const ValueId result : instruction.results)
        is_polled[result] = in_loop && is_atomic(instruction.op);
      for (const Region& inner : instruction.regions)
        self(self, inner, in_loop || instruction.op == Op::loop);
    }
  };
  search(search, kernel.body, false);
  return waits;
}

class Lowering {
 public:
  Lowering(const Module& module, Function kernel, unsigned piece_bits)
      : module_(module), kernel_(std::move(kernel)) {
    lowered_.piece_bits = piece_bits;
  }

  LoweredKernel run() {
    inline_calls(module_, kernel_);
    refuse_writes_to_constants(module_, kernel_);
    may_abandon_ = !items_may_wait(kernel_);
    out_.rewrite([&](const Instruction& instruction) {
      switch (instruction.op) {
        case Op::variable: out_.replace(instruction.result(), variable(instruction.immediates[0])); break;
        case Op::print: print(instruction); break;
        case Op::trap:
        case Op::fault: fail(instruction); break;
        default: return false;
      }
      return true;
    });
    for (const ValueId words : {status_, log_}) {
      if (words != 0) kernel_.parameters.push_back({words, Type::u64, 8, 8});
    }
    if (ParameterLayout(kernel_).size > limits::parameter_bytes) {
      throw InvalidIr(
          module_, kernel_, kernel_.position,
          format("has more than $ bytes of parameters, counting 8 for each variable and up to 16 for "
                 "printing and assertions",
                 limits::parameter_bytes));
    }
    lowered_.module = {module_.files, module_.data, {std::move(kernel_)}};
    verify(lowered_.module);
    return std::move(lowered_);
  }

 private:
  ValueId variable(std::size_t index) {
    std::vector<std::size_t>& used = lowered_.variables;
    if (std::ranges::count(used, index) == 0) {
      const ModuleVariable& added = module_.variables[index];
      used.push_back(index);
      kernel_.parameters.push_back(
          {kernel_.add_value(Type::global_pointer), added.element, added.element_size, added.alignment});
    }
    return kernel_.parameters.end()[std::ranges::find(used, index) - used.end()].value;
  }

  ValueId made(ValueId& parameter) {
    if (parameter == 0) parameter = kernel_.add_value(Type::global_pointer);
    return parameter;
  }

  ValueId word(std::uint64_t bits) { return out_.constant(Type::u64, bits); }

  ValueId bits_of(ValueId number) {
    const ValueId bits = out_.emit(Op::bitcast, unsigned_of_size(size_of(out_.type(number))), {number});
    return out_.emit(Op::convert, Type::u64, {bits});
  }

  ValueId status_word(std::uint64_t index) {
    return out_.emit(Op::offset, Type::global_pointer, {made(status_), out_.constant(Type::i64, index)}, {8});
  }

  ValueId add_to_status(std::uint64_t index, ValueId value) {
    return out_.emit(Op::atomic_add, Type::u64, {status_word(index), value},
                     {static_cast<std::uint64_t>(Order::relaxed), static_cast<std::uint64_t>(Scope::device)});
  }

  ValueId item() {
    ValueId number = out_.constant(Type::i64, 0);
    for (std::uint64_t axis = kernel_.rank == 0 ? 3 : kernel_.rank; axis-- != 0;) {
      const ValueId before = out_.emit(Op::mul, {number, out_.emit(Op::grid_size, Type::i64, {}, {axis})});
      number = out_.emit(Op::add, {before, out_.emit(Op::index, Type::i64, {}, {axis})});
    }
    return out_.emit(Op::convert, Type::u64, {number});
  }

  MessageSite site(const Instruction& instruction) const {
    MessageSite site{
        module_.messages[instruction.immediates[0]], module_.where(kernel_, instruction.position), {}};
    for (const ValueId operand : instruction.operands) site.types.push_back(kernel_.type(operand));
    return site;
  }

  void print(const Instruction& instruction) {
    lowered_.prints.push_back(site(instruction));
    Values record{word(lowered_.prints.size()), item()};
    for (const ValueId operand : instruction.operands) record.push_back(bits_of(operand));
    const ValueId start = add_to_status(status_words_wanted, word(record.size()));
    const ValueId last_start = word(log_words - record.size());
    out_.when(out_.emit(Op::le, {start, last_start}), [&] {
      const ValueId first = out_.emit(Op::offset, Type::global_pointer,
                                      {made(log_), out_.emit(Op::convert, Type::i64, {start})}, {8});
      for (std::size_t i = 0; i < record.size(); ++i)
        out_.store_element(first, out_.constant(Type::i64, i), record[i]);
    });
    out_.when(out_.emit(Op::lt, {last_start, start}), [&] { add_to_status(status_dropped, word(1)); });
  }

  void fail(const Instruction& instruction) {
    FailureSite& failure = lowered_.failures.emplace_back(FailureSite{site(instruction)});
    failure.first_word = lowered_.status_words;
    if (instruction.op == Op::fault) {
      failure.status = static_cast<ik_status>(instruction.immediates[1]);
    } else {
      failure.text =
          fill_in_strings(failure.text.empty() ? "failed an assertion%s" : "failed an assertion: %s",
                          std::array{PrintArgument{.string = failure.text}});
    }

    const unsigned piece_bits = lowered_.piece_bits;
    const ValueId key =
        out_.emit(Op::shl, {out_.emit(Op::bit_xor, {item(), word(UINT64_MAX)}), word(piece_bits)});
    Instruction abandon{.op = Op::abandon, .operands = {status_word(failure.first_word)}};
    const auto report = [&](ValueId value) {
      abandon.operands.push_back(value);
      ++lowered_.status_words;
    };
    if (instruction.operands.empty()) report(key);
    for (const ValueId operand : instruction.operands) {
      for (unsigned shift = 0; shift < width_of(out_.type(operand)); shift += piece_bits) {
        const ValueId rest = out_.emit(Op::shr, {bits_of(operand), word(shift)});
        report(out_.emit(Op::bit_or,
                         {key, out_.emit(Op::bit_and, {rest, word(UINT64_MAX >> (64 - piece_bits))})}));
      }
    }
    if (instruction.op == Op::fault && may_abandon_) return out_.append(std::move(abandon));
    write_abandon(out_, abandon);
  }

  const Module& module_;
  Function kernel_;
  Writer out_{kernel_};
  LoweredKernel lowered_;
  ValueId status_ = 0, log_ = 0;
  bool may_abandon_ = false;
};

}  // namespace

LoweredKernel lower_to_arrays(const Module& module, const Function& kernel, unsigned piece_bits) {
  return Lowering(module, kernel, piece_bits).run();
}

}  // namespace isokern::passes
