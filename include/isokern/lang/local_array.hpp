// Arrays of fixed length inside a kernel: local ones, and the members of structs.
#pragma once

#include <array>

#include "isokern/lang/control.hpp"
#include "isokern/lang/view.hpp"

namespace isokern {
namespace detail {

template <class A>
struct ArrayTraits {};
template <class T, std::size_t N>
struct ArrayTraits<T[N]> {
  using Element = T;
  static constexpr std::size_t length = N;
};
template <class T, std::size_t N>
struct ArrayTraits<std::array<T, N>> : ArrayTraits<T[N]> {};

template <class A>
concept FixedArray = requires { typename ArrayTraits<A>::Element; };

template <class F, std::size_t N>
struct LocalArrayOf : std::type_identity<std::array<F, N>> {};
template <class T, std::size_t N>
struct LocalArrayOf<Value<T>, N> : std::type_identity<Value<std::array<T, N>>> {};

}  // namespace detail

// Lives in the work item's private memory, which the compiler turns into registers if all indices are
// constant. Like a number, one that came from indexing is a copy, except while it is a temporary.
template <detail::FixedArray A>
class Value<A> {
  using T = typename detail::ArrayTraits<A>::Element;
  using Place = detail::Place;
  using Subscript = detail::Subscript;
  static constexpr std::size_t N = detail::ArrayTraits<A>::length;

 public:
  Value() : storage_(allocate()) {
    for_each_index([&](ik_value i) { element(storage_, i) = Value<T>(); });
  }
  Value(const Value& other) : storage_(allocate()) { copy(other.storage_, storage_); }
  // Elements past the list are zero.
  Value(std::initializer_list<Value<T>> elements) : Value() {
    if (elements.size() > N)
      detail::fail("gives an array of " + std::to_string(N) + " too many initial elements");
    std::int64_t i = 0;
    for (const Value<T>& value : elements) element(storage_, detail::constant(i++)) = value;
  }
  Value(const A& plain) : storage_(allocate()) {
    for (std::size_t i = 0; i < N; ++i) {
      element(storage_, detail::constant(static_cast<std::int64_t>(i))) = Value<T>(plain[i]);
    }
  }
  explicit Value(const Place& place) : storage_(place.as(Place::Use::copy)), origin_(place) {
    if (place.use == Place::Use::reference) return;
    storage_ = allocate();
    copy(place, storage_);
  }
  ~Value() = default;

  Value& operator=(const Value& other) & {
    if (this != &other) copy(other.storage_, storage_);
    return *this;
  }
  Value& operator=(const Value& other) && {
    if (origin_.pointer == 0) detail::fail("assigns to a temporary array, which has no effect");
    copy(other.storage_, origin_);
    if (origin_.pointer != storage_.pointer) copy(other.storage_, storage_);
    return *this;
  }

  static constexpr std::size_t size() { return N; }

  Value<T> operator[](Subscript i) & { return Value<T>(locate(storage_, i)); }
  Value<T> operator[](Subscript i) && { return Value<T>(locate(temporary(), i)); }
  const Value<T> operator[](Subscript i) const& { return Value<T>(locate(storage_, i)); }
  const Value<T> operator[](Subscript i) const&& { return Value<T>(locate(temporary(), i)); }
  Ref<T> ref(Subscript i) & { return Ref<T>(locate(storage_, i)); }
  Ref<T> ref(Subscript i) && { return Ref<T>(locate(temporary(), i)); }

 private:
  static Place allocate() {
    return {detail::emit("local", IK_PTR_PRIVATE, {}, {sizeof(T) * N, alignof(T)}), IK_PTR_PRIVATE};
  }

  static Value<T> element(const Place& array, ik_value i) {
    return Value<T>(array.advanced(i, sizeof(T)).as(Place::Use::reference));
  }

  static Place locate(const Place& array, const Subscript& i) {
    if (i.plain < 0 || static_cast<std::uint64_t>(i.plain) >= N) {
      detail::fail("uses element " + std::to_string(i.plain) + " of an array of " + std::to_string(N));
    }
    return array.advanced(i.value, sizeof(T)).as(Place::Use::copy);
  }

  Place temporary() const { return origin_.pointer != 0 ? origin_ : storage_; }

  // Short arrays are unrolled, so that they can live in registers.
  template <class Body>
  static void for_each_index(Body body) {
    constexpr auto length = static_cast<std::int64_t>(N);
    if constexpr (N <= 64) {
      for (std::int64_t i = 0; i < length; ++i) body(detail::constant(i));
    } else {
      Value<std::int64_t> i;
      const ik_label loop = detail::make(ik_build_loop);
      detail::leave_unless(detail::compare("lt", i, length), loop);
      body(i.current());
      i += 1;
      detail::check(ik_build_end(loop));
    }
  }

  static void copy(const Place& from, const Place& to) {
    for_each_index([&](ik_value i) {
      const Value<T> source = element(from, i);
      element(to, i) = source;
    });
  }

  Place storage_, origin_;
};

// std::array<F, N> on the host. For a traced F, an array that starts as zero and takes traced indices.
template <class F, std::size_t N>
using LocalArray = typename detail::LocalArrayOf<F, N>::type;

}  // namespace isokern
