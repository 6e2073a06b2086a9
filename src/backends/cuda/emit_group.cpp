// Shared memory, barriers, and warp and atomic operations.
#include "backends/cuda/body_writer.hpp"

namespace isokern::backends::cuda {

std::string BodyWriter::shared_array(const Instruction& shared) {
  const auto [size, alignment] = shared.immediates;
  if (shared.op == Op::shared && out_.shared_offsets.contains(shared.result())) {
    return typed(Type::u64, "add", typed(Type::u64, "mov", "extra_shared"),
                 out_.shared_offsets[shared.result()]);
  }
  if (shared.op == Op::dynamic_shared)
    return typed(Type::u64, "add", typed(Type::u64, "mov", "extra_shared"), out_.extra_shared_bytes);
  const std::string name = format("shared$", out_.local_count++);
  out_.local_declarations +=
      format("  .shared .align $ .b8 $[$];\n", std::max<std::uint64_t>(alignment, 16), name, size);
  return typed(Type::u64, "mov", name);
}

// A shuffle moves 32 bits.
std::string BodyWriter::shuffle(const Instruction& instruction) {
  constexpr std::array<std::string_view, 4> modes{"idx", "up", "down", "bfly"};
  const Type type = kernel_.type(instruction.result());
  const auto move = [&](Type part, const std::string& value) {
    const bool is_up = static_cast<ShuffleMode>(instruction.immediates[0]) == ShuffleMode::up;
    return out_.assign(part, format("shfl.sync.$.b32", modes[instruction.immediates[0]]), value,
                       registers_[instruction.operands[2]], is_up ? 0 : warp_size - 1,
                       registers_[instruction.operands[0]]);
  };
  const std::string& value = registers_[instruction.operands[1]];
  if (size_of(type) < 8) return move(type, value);
  std::array halves{out_.new_register(Type::u32), out_.new_register(Type::u32)};
  out_.line("mov.b64 {$, $}, $", halves[0], halves[1], value);
  for (std::string& half : halves) half = move(Type::u32, half);
  return out_.assign(type, "mov.b64", format("{$, $}", halves[0], halves[1]));
}

// Orders are made of fences around a relaxed operation, which every GPU has.
std::string BodyWriter::atomic(const Instruction& instruction) {
  const Op op = instruction.op;
  const auto order = static_cast<Order>(instruction.immediates[0]);
  const auto scope = static_cast<Scope>(instruction.immediates[1]);
  const auto fence = [&] {
    out_.line("membar.$", scope == Scope::group ? "cta" : scope == Scope::device ? "gl" : "sys");
  };
  if (op == Op::fence || order >= Order::release) fence();
  if (op == Op::fence) return "";

  const Type type = accessed_type(kernel_, instruction);
  const bool is_shared = kernel_.type(instruction.operands[0]) == Type::shared_pointer;
  const std::string_view space = is_shared ? "shared" : "global";
  std::string operands = address(instruction.operands[0]), old;
  for (std::size_t i = 1; i < instruction.operands.size(); ++i)
    operands += ", " + registers_[instruction.operands[i]];
  if (op == Op::atomic_store) {
    out_.line("st.volatile.$.$ $", space, register_type(type), operands);
  } else if (op == Op::atomic_load) {
    old = typed(type, format("ld.volatile.$", space), operands);
  } else {
    // This load keeps the assembler's loop apart from the kernel's. A loop of our own has a third of the
    // speed.
    if (passes::is_hidden_loop_on_nvidia(op, type, kernel_.type(instruction.operands[0])))
      typed(type, "ld.volatile.shared", address(instruction.operands[0]));
    const bool is_ordered = op == Op::atomic_min || op == Op::atomic_max;
    const std::string_view suffix =
        op == Op::atomic_add ? register_type(is_float(type) ? type : unsigned_of_size(size_of(type)))
        : is_ordered         ? register_type(type)
                             : bits_type(type);
    const std::string_view name =
        op == Op::atomic_exchange ? "exch" : name_of(op).substr(std::size("atomic"));
    old = out_.assign(
        type,
        format("atom$.$.$.$", scope == Scope::system && out_.is_volta ? ".sys" : "", space, name, suffix),
        operands);
  }
  if (order != Order::relaxed && order != Order::release) fence();
  return old;
}

void BodyWriter::write_group_operation(const Instruction& instruction) {
  const auto in = [&](std::size_t i) { return registers_[instruction.operands[i]]; };
  std::string result;
  switch (instruction.op) {
    case Op::shared:
    case Op::dynamic_shared: result = shared_array(instruction); break;
    case Op::dynamic_size:
      result = typed(Type::i64, "ld.param", format("[part+$]", offsetof(GridPart, dynamic_bytes)));
      break;
    case Op::barrier: out_.line("bar.sync 0"); break;
    case Op::barrier_count: result = out_.assign(Type::u32, "bar.red.popc.u32", 0, in(0)); break;
    case Op::warp_sync: out_.line("bar.warp.sync $", in(0)); break;
    case Op::shuffle: result = shuffle(instruction); break;
    case Op::ballot: result = out_.assign(Type::u32, "vote.sync.ballot.b32", in(1), in(0)); break;
    case Op::match:
      result =
          out_.assign(Type::u32, format("match.any.sync.$", bits_type(kernel_.type(instruction.operands[1]))),
                      in(1), in(0));
      break;
    default: result = atomic(instruction);
  }
  if (!instruction.results.empty()) registers_[instruction.result()] = result;
}

std::string BodyWriter::place_in_group(const Instruction& place) {
  const std::size_t axis = place.immediates[0];
  if (place.op == Op::group_count)
    return typed(Type::i64, "ld.param", format("[part+$]", offsetof(GridPart, groups) + 8 * axis));
  const std::string_view name = place.op == Op::local_index  ? "tid"
                                : place.op == Op::group_size ? "ntid"
                                                             : "ctaid";
  std::string number = out_.assign(
      Type::i64, "cvt.u64.u32",
      out_.assign(Type::u32, "mov.u32", format("%$.$", name, std::string_view("xyz").substr(axis, 1))));
  if (place.op != Op::group_index || !out_.is_in_parts) return number;
  return typed(Type::i64, "add", number,
               typed(Type::i64, "ld.param", format("[part+$]", offsetof(GridPart, first) + 8 * axis)));
}

}  // namespace isokern::backends::cuda
