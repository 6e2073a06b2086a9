// Barriers and warps. Where warps are not native, the whole group trades words through local memory.
#include <utility>

#include "backends/opencl/body_writer.hpp"

namespace isokern::backends::opencl {
namespace {

constexpr std::string_view full_barrier = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);";

constexpr std::string_view emulated_count = R"(uint group_tally(__local uint* scratch, uint item, uint vote) {
  if (item == 0) scratch[0] = 0;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (vote != 0) atomic_inc(scratch);
  barrier(CLK_LOCAL_MEM_FENCE);
  uint count = scratch[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  return count;
})";

constexpr std::string_view emulated_shuffle =
    R"(uint warp_shuffle(__local uint* scratch, uint item, uint word, uint lane) {
  scratch[item] = word;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint result = scratch[(item & ~31u) | (lane & 31u)];
  barrier(CLK_LOCAL_MEM_FENCE);
  return result;
})";

// Each item writes a byte, and a product gathers the low bits of four. The last warp may be short.
constexpr std::string_view emulated_ballot =
    R"(uint warp_ballot(__local uint* scratch, uint item, uint vote) {
  ((__local uchar*)scratch)[item] = vote;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint result = 0;
$  barrier(CLK_LOCAL_MEM_FENCE);
  return item < $ ? result : result & $u;
})";
constexpr std::string_view gather_four =
    "  result |= ((scratch[item / 32 * 8 + $] & 0x01010101u) * 0x01020408u >> 24) << $;\n";

constexpr std::string_view native_shuffle = R"(uint warp_shuffle(uint members, uint word, uint lane) {
  uint result;
  asm volatile("shfl.sync.idx.b32 %0, %1, %2, 31, %3;" : "=r"(result) : "r"(word), "r"(lane), "r"(members));
  return result;
})";

constexpr std::string_view native_ballot = R"(uint warp_ballot(uint members, uint vote) {
  uint result;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
               : "=r"(result) : "r"(vote), "r"(members));
  return result;
})";

std::string members_that_wait(const ItemProgram& program, const std::string& named) {
  return program.warps_are_uniform ? "0xffffffffu" : named;
}

}  // namespace

// The first two arguments of each emulation.
std::string BodyWriter::scratch() {
  if (!std::exchange(has_scratch_, true)) {
    const passes::GroupShape shape = program_.specialisation.shape;
    declarations += format("  __local uint scratch[$];\n",
                           program_.target.takes_ptx ? 1 : round_up(shape.items(), warp_size));
    declarations += format("  uint item = (get_local_id(2) * $ + get_local_id(1)) * $ + get_local_id(0);\n",
                           shape.size[1], shape.size[0]);
  }
  return "scratch, item";
}

std::string BodyWriter::native_warp_operation(const Instruction& instruction, const std::string& word) {
  const std::string members = members_that_wait(program_, operand(instruction, 0));
  functions.emplace(instruction.op == Op::ballot ? native_ballot : native_shuffle);
  return instruction.op == Op::ballot
             ? format("warp_ballot($, $)", members, word)
             : format("warp_shuffle($, $, $)", members, word, operand(instruction, 2));
}

std::string BodyWriter::emulated_warp_operation(const Instruction& instruction, const std::string& word) {
  if (instruction.op == Op::shuffle) {
    functions.emplace(emulated_shuffle);
    return format("warp_shuffle($, $, $)", scratch(), word, operand(instruction, 2));
  }
  std::string gathers;
  for (unsigned i = 0; i < warp_size / 4; ++i) gathers += format(gather_four, i, 4 * i);
  const std::uint32_t items = program_.specialisation.shape.items(), last_lanes = items % warp_size;
  functions.insert(format(emulated_ballot, gathers, items - last_lanes, (1U << last_lanes) - 1));
  return format("warp_ballot($, $)", scratch(), word);
}

std::string BodyWriter::warp_operation(const Instruction& instruction, const std::string& word) {
  return program_.target.takes_ptx ? native_warp_operation(instruction, word)
                                   : emulated_warp_operation(instruction, word);
}

void BodyWriter::write_group_operation(const Instruction& instruction) {
  if (instruction.op == Op::warp_sync && program_.target.takes_ptx) {
    return line(R"(asm volatile("bar.warp.sync %0;" :: "r"($) : "memory");)",
                members_that_wait(program_, operand(instruction, 0)));
  }
  if (instruction.results.empty()) return line(full_barrier);

  const ValueId result = instruction.result();
  if (instruction.op == Op::barrier_count) {
    functions.emplace(emulated_count);
    return define(result, format("group_tally($, $)", scratch(), operand(instruction, 0)));
  }
  const std::string& sent = operand(instruction, 1);
  if (instruction.op == Op::ballot)
    return define(result, format("$ & $", warp_operation(instruction, sent), operand(instruction, 0)));

  const Type type = kernel_.type(result);
  const std::string_view bits = c_type(unsigned_of_size(size_of(type)));
  line("$ bits$ = $;", bits, result, warp_operation(instruction, format("(uint)as_$($)", bits, sent)));
  if (size_of(type) == 8)
    line("bits$ |= (ulong)$ << 32;", result,
         warp_operation(instruction, format("(uint)(as_ulong($) >> 32)", sent)));
  define(result, format("as_$(bits$)", c_type(type), result));
}

}  // namespace isokern::backends::opencl
