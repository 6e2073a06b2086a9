// Indivisible operations on an element of an array or of shared memory: ik::atomic_add(counts[i], 1).
// Each that changes the element gives its old value. For kernels only.
#pragma once

#include "isokern/lang/value.hpp"

namespace isokern {

enum class Order {
  relaxed = IK_RELAXED,
  acquire = IK_ACQUIRE,
  release = IK_RELEASE,
  acquire_release = IK_ACQUIRE_RELEASE,
  sequential = IK_SEQUENTIAL,
};

// Which items an operation is atomic and ordered for.
enum class Scope { group = IK_SCOPE_GROUP, device = IK_SCOPE_DEVICE, system = IK_SCOPE_SYSTEM };

// The last argument of each: ik::Order::release, or {ik::Order::release, ik::Scope::group}.
struct Ordering {
  Ordering(Order order_wanted = Order::relaxed, Scope scope_wanted = Scope::device,
           const ik_position& where = detail::here())
      : order(order_wanted), scope(scope_wanted), position(where) {}

  Order order;
  Scope scope;
  ik_position position;
};

namespace detail {

template <class Element>
struct AtomicElement : std::type_identity<ScalarOf<std::remove_const_t<Element>>> {
  static_assert(Traced<Element> && !std::is_const_v<Element>,
                "isokern: an atomic operation needs a writable element that is a number");
  static_assert(sizeof(typename AtomicElement::type) >= 4,
                "isokern: atomic operations take numbers of 32 or 64 bits");
};

template <class Element>
using AtomicType = typename AtomicElement<std::remove_reference_t<Element>>::type;

template <class T, class... Operands>
ik_value atomic(const char* operation, ik_type result, const Ordering& ordering, const Value<T>& element,
                const Operands&... operands) {
  at(ordering.position);
  if (element.address() == 0) fail("has an atomic operation on a variable; it needs an element of a view");
  return emit(operation, result, {element.address(), operand<T>(operands)...},
              {static_cast<std::uint64_t>(ordering.order), static_cast<std::uint64_t>(ordering.scope)});
}

template <class Element, class... Operands>
auto atomic_update(const char* operation, const Ordering& ordering, Element& element,
                   const Operands&... operands) {
  using T = AtomicType<Element>;
  return Value<T>(Computed{atomic<T>(operation, type_of<T>(), ordering, element, operands...)});
}

}  // namespace detail

#define ISOKERN_ATOMIC(name)                                                                \
  template <class Element, Number N>                                                        \
  auto name(Element&& element, const N& value, const Ordering& ordering = Order::relaxed) { \
    return detail::atomic_update(#name, ordering, element, value);                          \
  }

ISOKERN_ATOMIC(atomic_exchange)
ISOKERN_ATOMIC(atomic_add)
ISOKERN_ATOMIC(atomic_min)
ISOKERN_ATOMIC(atomic_max)
ISOKERN_ATOMIC(atomic_and)
ISOKERN_ATOMIC(atomic_or)
ISOKERN_ATOMIC(atomic_xor)
#undef ISOKERN_ATOMIC

template <class Element, Number N>
auto atomic_sub(Element&& element, const N& value, const Ordering& ordering = Order::relaxed) {
  return atomic_add(element, detail::apply<detail::AtomicType<Element>>("neg", value), ordering);
}

// Stores `desired` if the element has the bits of `expected`.
template <class Element, Number A, Number B>
auto atomic_cas(Element&& element, const A& expected, const B& desired,
                const Ordering& ordering = Order::relaxed) {
  return detail::atomic_update("atomic_cas", ordering, element, expected, desired);
}

template <class Element>
auto atomic_load(Element&& element, const Ordering& ordering = Order::relaxed) {
  return detail::atomic_update("atomic_load", ordering, element);
}

template <class Element, Number N>
void atomic_store(Element&& element, const N& value, const Ordering& ordering = Order::relaxed) {
  detail::atomic<detail::AtomicType<Element>>("atomic_store", IK_VOID, ordering, element, value);
}

// Items in the scope see this item's earlier stores before its later ones.
inline void fence(Scope scope = Scope::device, const ik_position& position = detail::here()) {
  detail::at(position);
  detail::emit("fence", IK_VOID, {}, {IK_SEQUENTIAL, static_cast<std::uint64_t>(scope)});
}

}  // namespace isokern
