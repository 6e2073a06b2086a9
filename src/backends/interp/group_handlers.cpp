// Atomic operations, which the passes have made uniform, and operations across lanes.
#include <algorithm>
#include <atomic>

#include "backends/interp/lanes.hpp"

namespace isokern::backends::interp {
namespace {

using ir::Op;

// Every order is served by the strongest.
template <Op op, class T>
void atomic(const Step& step, const Frame& frame) {
  const std::atomic_ref<T> memory(**operand_chunk<T*>(step, frame, 0));
  T old{};
  if constexpr (op == Op::atomic_load) {
    old = memory.load();
  } else {
    const T value = *operand_chunk<T>(step, frame, 1);
    if constexpr (op == Op::atomic_store) return memory.store(value);
    if constexpr (op == Op::atomic_exchange) old = memory.exchange(value);
    if constexpr (op == Op::atomic_cas)
      memory.compare_exchange_strong(old = value, *operand_chunk<T>(step, frame, 2));
    if constexpr (op == Op::atomic_add) old = memory.fetch_add(value);
    if constexpr (op == Op::atomic_and) old = memory.fetch_and(value);
    if constexpr (op == Op::atomic_or) old = memory.fetch_or(value);
    if constexpr (op == Op::atomic_xor) old = memory.fetch_xor(value);
    if constexpr (op == Op::atomic_min || op == Op::atomic_max) {
      for (old = memory.load();
           !memory.compare_exchange_weak(old, (op == Op::atomic_min) == (value < old) ? value : old);)
        continue;
    }
  }
  *result_chunk<T>(step, frame) = old;
}

template <class T>
Handler atomic_handler_for(Op op) {
  switch (op) {
    case Op::atomic_load: return at_baseline<atomic<Op::atomic_load, T>>;
    case Op::atomic_store: return at_baseline<atomic<Op::atomic_store, T>>;
    case Op::atomic_exchange: return at_baseline<atomic<Op::atomic_exchange, T>>;
    case Op::atomic_cas: return at_baseline<atomic<Op::atomic_cas, T>>;
    case Op::atomic_add: return at_baseline<atomic<Op::atomic_add, T>>;
    case Op::atomic_min: return at_baseline<atomic<Op::atomic_min, T>>;
    case Op::atomic_max: return at_baseline<atomic<Op::atomic_max, T>>;
    case Op::atomic_and: return at_baseline<atomic<Op::atomic_and, T>>;
    case Op::atomic_or: return at_baseline<atomic<Op::atomic_or, T>>;
    default: return at_baseline<atomic<Op::atomic_xor, T>>;
  }
}

void count_lanes(const Step& step, const Frame& frame) {
  std::uint32_t count = 0;
  for (std::size_t chunk = 0; chunk < frame.chunks; ++chunk) {
    const auto* lanes = operand_chunk<std::uint8_t>(step, frame, 0, chunk);
    for (std::size_t lane = 0; lane < chunk_lanes; ++lane) count += lanes[lane];
  }
  *result_chunk<std::uint32_t>(step, frame) = count;
}

template <class Visit>
void for_each_warp(const Frame& frame, Visit visit) {
  for (std::size_t chunk = 0; chunk < frame.chunks; ++chunk) {
    for (std::size_t first = 0; first < chunk_lanes; first += ir::warp_size) visit(chunk, first);
  }
}

void warp_bits(const Step& step, const Frame& frame) {
  for_each_warp(frame, [&](std::size_t chunk, std::size_t first) {
    const auto* lanes = operand_chunk<std::uint8_t>(step, frame, 0, chunk) + first;
    std::uint32_t bits = 0;
    for (unsigned lane = 0; lane < ir::warp_size; ++lane) bits |= std::uint32_t{lanes[lane]} << lane;
    std::fill_n(result_chunk<std::uint32_t>(step, frame, chunk) + first, ir::warp_size, bits);
  });
}

template <class T>
void permute(const Step& step, const Frame& frame) {
  for_each_warp(frame, [&](std::size_t chunk, std::size_t first) {
    const T* __restrict values = operand_chunk<T>(step, frame, 0, chunk) + first;
    const std::uint32_t* __restrict sources = operand_chunk<std::uint32_t>(step, frame, 1, chunk) + first;
    T* __restrict results = result_chunk<T>(step, frame, chunk) + first;
    for (unsigned lane = 0; lane < ir::warp_size; ++lane) results[lane] = values[sources[lane]];
  });
}

// A read-modify-write orders as a fence does here, and ThreadSanitizer understands it.
void fence(const Step& /*step*/, const Frame& /*frame*/) {
  static std::atomic<unsigned> fences{0};
  ++fences;
}

}  // namespace

Handler group_handler(Op op, ir::Type type, platform::VectorLevel level) {
  if (op == Op::fence) return at_baseline<fence>;
  if (op == Op::count_lanes) return at_level<count_lanes>(level);
  if (op == Op::warp_bits) return at_level<warp_bits>(level);
  if (op == Op::permute) return by_size(type, [&]<class T>(T) { return at_level<permute<T>>(level); });
  if (size_of(type) == 4)
    return is_signed(type) ? atomic_handler_for<std::int32_t>(op) : atomic_handler_for<std::uint32_t>(op);
  return is_signed(type) ? atomic_handler_for<std::int64_t>(op) : atomic_handler_for<std::uint64_t>(op);
}

}  // namespace isokern::backends::interp
