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
// constant. Or, like a number, it stands for memory elsewhere.
template <detail::FixedArray A>
class Value<A> {
  using T = typename detail::ArrayTraits<A>::Element;
  using Place = detail::Place;
  using Subscript = detail::Subscript;
  static constexpr std::size_t N = detail::ArrayTraits<A>::length;

  // A range-based `for` over the array is unrolled.
  template <class Array>
  struct Iterator {
    auto& operator*() const { return (*array)[index]; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;

    Array* array;
    std::size_t index;
  };

 public:
  Value() : storage_(allocate()) { fill(Value<T>()); }
  Value(const Value& other) : storage_(allocate()) { copy(other.storage_, storage_); }
  // Elements past the list are zero.
  Value(std::initializer_list<Value<T>> elements) : Value() {
    if (elements.size() > N)
      detail::fail("gives an array of " + std::to_string(N) + " too many initial elements");
    std::int64_t i = 0;
    for (const Value<T>& value : elements) element(storage_, detail::constant(i++)) = value;
  }
  Value(const A& plain) : storage_(allocate()) {
    for (std::size_t i = 0; i < N; ++i)
      element(storage_, detail::constant(static_cast<std::int64_t>(i))) = Value<T>(plain[i]);
  }
  explicit Value(const Place& place) : storage_(place) {}
  ~Value() = default;

  Value& operator=(const Value& other) {
    if (this != &other) copy(other.storage_, storage_);
    return *this;
  }

  static constexpr std::size_t size() { return N; }
  void fill(const Value<T>& value) {
    for_each_index([&](ik_value i) { element(storage_, i) = value; });
  }

  Value<T>& operator[](Subscript i) { return elements_.emplace_front(locate(i)); }
  const Value<T>& operator[](Subscript i) const { return elements_.emplace_front(locate(i)); }
  Ref<T> ref(Subscript i) { return Ref<T>(locate(i)); }

  Iterator<Value> begin() { return {this, 0}; }
  Iterator<Value> end() { return {this, N}; }
  Iterator<const Value> begin() const { return {this, 0}; }
  Iterator<const Value> end() const { return {this, N}; }

 private:
  static Place allocate() {
    return {detail::emit("local", IK_PTR_PRIVATE, {}, {sizeof(T) * N, alignof(T)}), IK_PTR_PRIVATE};
  }

  static Value<T> element(const Place& array, ik_value i) { return Value<T>(array.advanced(i, sizeof(T))); }

  Place locate(const Subscript& i) const {
    if (i.plain < 0 || static_cast<std::uint64_t>(i.plain) >= N) {
      detail::fail("uses element " + std::to_string(i.plain) + " of an array of " + std::to_string(N));
    }
    return storage_.advanced(i.value, sizeof(T));
  }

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

  Place storage_;
  mutable std::forward_list<Value<T>> elements_;  // what indexing has given references to
};

// std::array<F, N> on the host. For a traced F, an array that starts as zero and takes traced indices.
template <class F, std::size_t N>
using LocalArray = typename detail::LocalArrayOf<F, N>::type;

}  // namespace isokern
