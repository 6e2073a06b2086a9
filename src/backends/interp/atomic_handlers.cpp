// Each takes the active lanes in turn.
#include <atomic>

#include "backends/interp/lanes.hpp"
#include "ir/semantics.hpp"

namespace isokern::backends::interp {
namespace {

using ir::Op;

// What the operation leaves in memory. `second` is what a swap stores.
template <Op op, class T>
T updated(T old, T value, T second) {
  using ir::semantics::binary;
  if constexpr (op == Op::atomic_load) return old;
  if constexpr (op == Op::atomic_store || op == Op::atomic_exchange) return value;
  if constexpr (op == Op::atomic_cas) return old == value ? second : old;
  if constexpr (op == Op::atomic_add) return binary<Op::add>(old, value);
  if constexpr (op == Op::atomic_min) return binary<Op::min>(old, value);
  if constexpr (op == Op::atomic_max) return binary<Op::max>(old, value);
  if constexpr (op == Op::atomic_and) return old & value;
  if constexpr (op == Op::atomic_or) return old | value;
  if constexpr (op == Op::atomic_xor) return old ^ value;
}

// Every order is served by the strongest. A group has one thread, so its shared memory needs none.
template <Op op, class T, bool is_shared>
T update(T& cell, T value, T second) {
  if constexpr (is_shared) return std::exchange(cell, updated<op>(cell, value, second));
  const std::atomic_ref<T> memory(cell);
  if constexpr (op == Op::atomic_add && std::is_integral_v<T>) return memory.fetch_add(value);
  T old = op == Op::atomic_cas ? value : memory.load();
  if constexpr (op == Op::atomic_cas) memory.compare_exchange_strong(old, second);
  if constexpr (op != Op::atomic_load && op != Op::atomic_cas) {
    while (!memory.compare_exchange_weak(old, updated<op>(old, value, second))) continue;
  }
  return old;
}

template <Op op, class T, bool is_shared>
void atomic(const Step& step, const Frame& frame) {
  constexpr std::size_t value_count = op == Op::atomic_load ? 0 : op == Op::atomic_cas ? 2 : 1;
  for (std::size_t chunk = 0; chunk < frame.chunks; ++chunk) {
    T* const* cells = operand_chunk<T*>(step, frame, 0, chunk);
    const T *values = operand_chunk<T>(step, frame, 1, chunk),
            *seconds = operand_chunk<T>(step, frame, 2, chunk);
    const auto* mask = operand_chunk<std::uint8_t>(step, frame, value_count + 1, chunk);
    // A swap lets no later miss of the cache begin, while those of loads overlap.
    if constexpr (op == Op::atomic_cas && !is_shared)
      for_each_active_lane(mask, [&](std::size_t lane) {
        (void)std::atomic_ref<T>(*cells[lane]).load(std::memory_order_relaxed);
      });
    for_each_active_lane(mask, [&](std::size_t lane) {
      const T old = update<op, T, is_shared>(*cells[lane], value_count > 0 ? values[lane] : 0,
                                             value_count > 1 ? seconds[lane] : 0);
      if constexpr (op != Op::atomic_store) result_chunk<T>(step, frame, chunk)[lane] = old;
    });
  }
}

template <Op op>
Handler atomic_handler_for(ir::Type type, bool is_shared) {
  return ir::visit_type(type, [&]<class Named>(Named) -> Handler {
    constexpr bool needs_type = op == Op::atomic_min || op == Op::atomic_max ||
                                (op == Op::atomic_add && std::is_floating_point_v<Named>);
    using T = std::conditional_t<needs_type, Named, ir::UnsignedLike<Named>>;
    if constexpr (sizeof(T) >= 4)
      return is_shared ? at_baseline<atomic<op, T, true>> : at_baseline<atomic<op, T, false>>;
    return nullptr;
  });
}

}  // namespace

Handler atomic_handler(Op op, ir::Type type, bool is_shared) {
  switch (op) {
    case Op::atomic_load: return atomic_handler_for<Op::atomic_load>(type, is_shared);
    case Op::atomic_store: return atomic_handler_for<Op::atomic_store>(type, is_shared);
    case Op::atomic_exchange: return atomic_handler_for<Op::atomic_exchange>(type, is_shared);
    case Op::atomic_cas: return atomic_handler_for<Op::atomic_cas>(type, is_shared);
    case Op::atomic_add: return atomic_handler_for<Op::atomic_add>(type, is_shared);
    case Op::atomic_min: return atomic_handler_for<Op::atomic_min>(type, is_shared);
    case Op::atomic_max: return atomic_handler_for<Op::atomic_max>(type, is_shared);
    case Op::atomic_and: return atomic_handler_for<Op::atomic_and>(type, is_shared);
    case Op::atomic_or: return atomic_handler_for<Op::atomic_or>(type, is_shared);
    default: return atomic_handler_for<Op::atomic_xor>(type, is_shared);
  }
}

}  // namespace isokern::backends::interp
