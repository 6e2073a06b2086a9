#pragma once

#include "passes/writer.hpp"

namespace isokern::passes {

// Writes what an `abandon` stands for: its atomic operations, for the lanes of `mask` if there is one, and a
// return.
inline void write_abandon(Writer& out, const Instruction& abandon, ValueId mask = 0) {
  for (std::size_t i = 1; i < abandon.operands.size(); ++i) {
    const ValueId word = out.emit(Op::offset, Type::global_pointer,
                                  {abandon.operands[0], out.constant(Type::i64, i - 1)}, {8});
    Values operands{word, abandon.operands[i]};
    if (mask != 0) operands.push_back(mask);
    out.emit(Op::atomic_max, Type::u64, operands,
             {static_cast<std::uint64_t>(Order::relaxed), static_cast<std::uint64_t>(Scope::device)});
  }
  out.jump(Op::break_, function_label);
}

}  // namespace isokern::passes
