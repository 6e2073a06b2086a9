// Users' structs as kernel types.
#pragma once

#include <cstddef>
#include <tuple>

#include "isokern/lang/local_array.hpp"

namespace isokern {
namespace detail {

template <class T>
concept DeclaredStruct = requires(const T* plain) { isokern_members(plain); };

struct Undeclared {
  static std::tuple<> isokern_tie() { return {}; }
};

template <class T>
struct MembersOf : std::type_identity<Undeclared> {
  static_assert(never<T>,
                "isokern: a kernel type is a number of up to 64 bits, an array of fixed length, or a struct "
                "declared with ISOKERN_STRUCT(Name, member, ...)");
};
template <DeclaredStruct T>
struct MembersOf<T> : decltype(isokern_members(static_cast<const T*>(nullptr))){};

template <class T>
using Members = typename MembersOf<T>::type;

template <class T>
using TiedMembers = decltype(std::declval<Members<T>&>().isokern_tie());

template <class T>
using EachMember = std::make_index_sequence<std::tuple_size_v<TiedMembers<T>>>;

template <class T, std::size_t I>
using MemberValue = std::remove_reference_t<std::tuple_element_t<I, TiedMembers<T>>>;

struct FromMembers {};

}  // namespace detail

// A struct is a Value for each member, under the member's name. So it declares no names of its own.
template <class T>
class Value : public detail::Members<T> {
 public:
  Value() : detail::Members<T>{} {}
  Value(const Value&) = default;
  Value(const T& plain) : Value(plain, detail::EachMember<T>()) {}
  // ik::Value<Point> p{x, y}; with the members in the order of ISOKERN_STRUCT.
  template <class... Members>
    requires(sizeof...(Members) > 1 && sizeof...(Members) == detail::EachMember<T>::size())
  Value(const Members&... members) : Value(detail::FromMembers(), detail::EachMember<T>(), members...) {}
  explicit Value(const detail::Place& place) : Value(place, detail::EachMember<T>()) {}
  ~Value() = default;

  Value& operator=(const Value& other) {
    this->isokern_tie() = other.isokern_tie();
    return *this;
  }
  template <class Other = void>
  void operator=(const Value& /*other*/) const {
    static_assert(detail::never<Other>,
                  "isokern: this element is read-only; remove the const from it, or from its View");
  }

 private:
  template <std::size_t... I>
  Value(const T& plain, std::index_sequence<I...> /*members*/)
      : detail::Members<T>{
            detail::MemberValue<T, I>(std::get<I>(detail::Members<T>::isokern_plain(plain)))...} {}

  template <std::size_t... I>
  Value(const detail::Place& place, std::index_sequence<I...> /*members*/)
      : detail::Members<T>{
            detail::MemberValue<T, I>(place.advanced_bytes(detail::Members<T>::isokern_offsets()[I]))...} {}

  template <std::size_t... I, class... Members>
  Value(detail::FromMembers /*tag*/, std::index_sequence<I...> /*indices*/, const Members&... members)
      : detail::Members<T>{detail::MemberValue<T, I>(members)...} {}
};

namespace detail {

template <class T>
struct ElementType : std::type_identity<T> {};
template <class T>
struct ElementType<Value<T>> : std::type_identity<T> {};
template <class T>
struct ElementType<Ref<T>> : std::type_identity<T> {};

}  // namespace detail

// T, for both T and Value<T>, where T is a number or a struct.
template <class T>
using PlainOf = typename detail::ElementType<std::remove_cvref_t<T>>::type;

// select, for structs.
template <Number C, class A, class B>
  requires(detail::DeclaredStruct<PlainOf<A>> && std::same_as<PlainOf<A>, PlainOf<B>>)
auto select(const C& condition, const A& a, const B& b) {
  if constexpr (Traced<C> || !std::same_as<A, PlainOf<A>> || !std::same_as<B, PlainOf<B>>) {
    Value<PlainOf<A>> chosen(b);
    isokern::when(condition, [&] { chosen = Value<PlainOf<A>>(a); });
    return chosen;
  } else {
    return condition ? a : b;
  }
}

}  // namespace isokern

// Applies `macro(Name, member)` to up to 64 members.
#define ISOKERN_EACH(macro, Name, ...) ISOKERN_RESCAN64(ISOKERN_EACH_STEP(macro, Name, __VA_ARGS__))
#define ISOKERN_EACH_STEP(macro, Name, first, ...) \
  macro(Name, first) __VA_OPT__(ISOKERN_EACH_AGAIN ISOKERN_PARENTHESES(macro, Name, __VA_ARGS__))
#define ISOKERN_EACH_AGAIN() ISOKERN_EACH_STEP
#define ISOKERN_PARENTHESES ()
#define ISOKERN_RESCAN64(...) \
  ISOKERN_RESCAN16(ISOKERN_RESCAN16(ISOKERN_RESCAN16(ISOKERN_RESCAN16(__VA_ARGS__))))
#define ISOKERN_RESCAN16(...) ISOKERN_RESCAN4(ISOKERN_RESCAN4(ISOKERN_RESCAN4(ISOKERN_RESCAN4(__VA_ARGS__))))
#define ISOKERN_RESCAN4(...) ISOKERN_RESCAN(ISOKERN_RESCAN(ISOKERN_RESCAN(ISOKERN_RESCAN(__VA_ARGS__))))
#define ISOKERN_RESCAN(...) __VA_ARGS__

#define ISOKERN_MEMBER(Name, member)                                                               \
  static_assert(offsetof(Name, member) % alignof(decltype(Name::member)) == 0 &&                   \
                    alignof(Name) >= alignof(decltype(Name::member)),                              \
                "isokern: a packed struct cannot be a kernel type; devices need aligned members"); \
  ::isokern::Value<std::remove_cv_t<decltype(Name::member)>> member;
#define ISOKERN_MEMBER_OFFSET(Name, member) offsetof(Name, member),
#define ISOKERN_MEMBER_OF_PLAIN(Name, member) std::tie(isokern_object.member),

// Makes a struct a kernel type: ISOKERN_STRUCT(Particle, x, y, mass); Write it in the struct's namespace, and
// name every member. For a template: template <class T> ISOKERN_STRUCT(Pair<T>, a, b);
// The structured binding refuses a short list, with which copies would lose members.
#define ISOKERN_STRUCT(Name, ...)                                                                           \
  [[maybe_unused]] inline auto isokern_members(const Name* isokern_pointer) {                               \
    static_assert(std::is_trivially_copyable_v<Name>, "isokern: a kernel type must be trivially copyable"); \
    {                                                                                                       \
      [[maybe_unused]] const auto& [__VA_ARGS__] = *isokern_pointer;                                        \
    }                                                                                                       \
    struct Members {                                                                                        \
      ISOKERN_EACH(ISOKERN_MEMBER, Name, __VA_ARGS__)                                                       \
      auto isokern_tie() { return std::tie(__VA_ARGS__); }                                                  \
      auto isokern_tie() const { return std::tie(__VA_ARGS__); }                                            \
      static auto isokern_offsets() {                                                                       \
        return std::array{ISOKERN_EACH(ISOKERN_MEMBER_OFFSET, Name, __VA_ARGS__)};                          \
      }                                                                                                     \
      static auto isokern_plain(const Name& isokern_object) {                                               \
        return std::tuple_cat(ISOKERN_EACH(ISOKERN_MEMBER_OF_PLAIN, Name, __VA_ARGS__) std::tuple<>());     \
      }                                                                                                     \
    };                                                                                                      \
    return std::type_identity<Members>();                                                                   \
  }                                                                                                         \
  static_assert(true)
