// bar, shfl, vote, match and membar.
#include "cuda/emulator/fault.hpp"
#include "cuda/emulator/statement.hpp"

namespace fake_cuda {
namespace {

constexpr Type word{Type::untyped, 32};

enum class Shuffle { index, up, down, butterfly };

std::uint32_t operand(const Thread& thread, std::size_t i) {
  return thread.get<std::uint32_t>(thread.current().operands[i]);
}

// The mask is the last operand of each.
template <class T, Meeting::Combine combine>
void meet_in_warp(Thread& thread, const Instruction& instruction) {
  const bool has_result = instruction.operand_count > 1;
  thread.wait(Thread::State::in_warp_operation,
              {operand(thread, instruction.operand_count - 1),
               has_result ? static_cast<std::uint64_t>(thread.get<T>(instruction.operands[1])) : 0, combine,
               has_result});
}

template <Shuffle mode>
std::uint32_t shuffle(const Warp& warp, unsigned own_lane) {
  const Thread& thread = *warp[own_lane];
  const auto lane = static_cast<int>(own_lane), b = static_cast<int>(operand(thread, 2) & 31);
  const auto clamp = static_cast<int>(operand(thread, 3) & 31),
             segment = static_cast<int>(operand(thread, 3) >> 8 & 31);
  const int limit = (lane & segment) | (clamp & ~segment);
  const int wanted = mode == Shuffle::index  ? (lane & segment) | (b & ~segment)
                     : mode == Shuffle::up   ? lane - b
                     : mode == Shuffle::down ? lane + b
                                             : lane ^ b;
  const Thread* source = warp[(mode == Shuffle::up ? wanted >= limit : wanted <= limit) ? wanted : lane];
  return static_cast<std::uint32_t>(source != nullptr ? source->meeting().offered : junk);
}

std::uint32_t lanes_that_offer(const Warp& warp, std::uint64_t value) {
  std::uint32_t lanes = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    if (warp[lane] != nullptr && warp[lane]->meeting().offered == value) lanes |= 1U << lane;
  }
  return lanes;
}

std::uint32_t ballot(const Warp& warp, unsigned /*lane*/) { return lanes_that_offer(warp, 1); }
std::uint32_t match(const Warp& warp, unsigned lane) {
  return lanes_that_offer(warp, warp[lane]->meeting().offered);
}

template <bool counts>
void barrier(Thread& thread, const Instruction& instruction) {
  require(operand(thread, counts ? 1 : 0) == 0, illegal_instruction, "only barrier 0 is emulated");
  thread.wait(Thread::State::at_barrier,
              {0, counts && thread.get<bool>(instruction.operands[2]) ? 1U : 0U, nullptr, counts});
}

void decode_bar(Statement& in) {
  const bool is_warp = in.take("warp");
  if (in.take("sync")) {
    in.source(word);
    in.run_with(is_warp ? meet_in_warp<bool, ballot> : barrier<false>);
  } else if (!is_warp && in.take("red") && in.take("popc") && in.take("u32")) {
    in.result(type_of<std::uint32_t>);
    in.source(word);
    in.source(type_of<bool>);
    in.run_with(barrier<true>);
  }
}

void decode_shuffle(Statement& in) {
  using std::uint32_t;
  if (!in.take("sync")) in.refuse();
  in.run_with(in.take("idx")    ? meet_in_warp<uint32_t, shuffle<Shuffle::index>>
              : in.take("up")   ? meet_in_warp<uint32_t, shuffle<Shuffle::up>>
              : in.take("down") ? meet_in_warp<uint32_t, shuffle<Shuffle::down>>
              : in.take("bfly") ? meet_in_warp<uint32_t, shuffle<Shuffle::butterfly>>
                                : nullptr);
  if (in.take_type() != word) in.refuse();
  in.result(word);
  for (int i = 0; i < 4; ++i) in.source(word);
}

void decode_poll(Statement& in, Type offered, Handler handler) {
  in.result(word);
  in.source(offered);
  in.source(word);
  in.run_with(handler);
}

}  // namespace

bool decode_cooperation(Statement& in) {
  if (in.opcode() == "bar") {
    decode_bar(in);
  } else if (in.opcode() == "shfl") {
    decode_shuffle(in);
  } else if (in.opcode() == "vote") {
    if (!in.take("sync") || !in.take("ballot") || !in.take("b32")) in.refuse();
    decode_poll(in, type_of<bool>, meet_in_warp<bool, ballot>);
  } else if (in.opcode() == "match") {
    if (!in.take("any") || !in.take("sync")) in.refuse();
    const Type type = in.take_type();
    if (type.kind != Type::untyped) in.refuse();
    in.dispatch<std::uint32_t, std::uint64_t>(
        type, [&]<class T>(T) { decode_poll(in, type, meet_in_warp<T, match>); });
  } else if (in.opcode() == "membar") {
    // One thread runs at a time, so memory is already in order.
    if (in.take("cta") || in.take("gl") || in.take("sys")) in.run_with([](Thread&, const Instruction&) {});
  } else {
    return false;
  }
  return true;
}

}  // namespace fake_cuda
