// Traces a function of elements, for the library's own kernels to call. An element is the list of its
// numbers.
#pragma once

#include <vector>

#include "isokern/lang/trace.hpp"

namespace isokern::detail {

// Calls visit(type, offset) for each number in a T.
template <class T, class Visit>
void for_each_field(std::size_t offset, const Visit& visit) {
  if constexpr (Scalar<T>) {
    visit(type_of<T>(), offset);
  } else if constexpr (FixedArray<T>) {
    using Element = typename ArrayTraits<T>::Element;
    for (std::size_t i = 0; i < ArrayTraits<T>::length; ++i)
      for_each_field<Element>(offset + i * sizeof(Element), visit);
  } else {
    [&]<std::size_t... I>(std::index_sequence<I...> /*members*/) {
      (for_each_field<PlainOf<MemberValue<T, I>>>(offset + Members<T>::isokern_offsets()[I], visit), ...);
    }(EachMember<T>());
  }
}

// Calls `visit` with each of them in a Value, in the same order.
template <class T, class Visit>
void for_each_number(Value<T>& value, const Visit& visit) {
  if constexpr (Scalar<T>) {
    visit(value);
  } else if constexpr (FixedArray<T>) {
    for (auto& element : value) for_each_number(element, visit);
  } else {
    std::apply([&](auto&... members) { (for_each_number(members, visit), ...); }, value.isokern_tie());
  }
}

template <class T>
Value<T> declare_element() {
  Value<T> element;
  for_each_number(element, []<class S>(Value<S>& number) {
    const ik_parameter parameter{type_of<S>(), IK_VOID, sizeof(S), sizeof(S)};
    number = Value<S>(Computed{make(ik_build_parameter, &parameter)});
  });
  return element;
}

template <class... Ts>
struct TypeList {};

// A function gives one element, or a tuple or pair of them.
template <class Result>
struct ResultList : std::type_identity<TypeList<PlainOf<Result>>> {
  static constexpr bool is_tuple = false;
};
template <class... Results>
struct ResultList<std::tuple<Results...>> : std::type_identity<TypeList<PlainOf<Results>...>> {
  static constexpr bool is_tuple = true;
};
template <class A, class B>
struct ResultList<std::pair<A, B>> : ResultList<std::tuple<A, B>> {};

template <class Function, class... Parameters>
using ResultsOf = ResultList<std::remove_cvref_t<std::invoke_result_t<Function&, Value<Parameters>&...>>>;

// The results are converted to these types.
template <class Function, class... Parameters, class... Results>
ModuleHandle trace_function(Function& function, TypeList<Parameters...> /*parameters*/,
                            TypeList<Results...> /*results*/, const ik_position& position) {
  return build_module([&] {
    std::vector<ik_type> types;
    (for_each_field<Results>(0, [&](ik_type type, std::size_t /*offset*/) { types.push_back(type); }), ...);
    at(position);
    check(ik_build_begin_function("element function", types.data(), types.size()));
    // Braces, because they declare the parameters in order.
    std::tuple<Value<Parameters>...> parameters{declare_element<Parameters>()...};
    std::tuple<Value<Results>...> results(std::apply(function, parameters));
    std::vector<ik_value> numbers;
    const auto collect = [&](const auto& number) { numbers.push_back(number.current()); };
    std::apply([&](auto&... result) { (for_each_number(result, collect), ...); }, results);
    check(ik_build_end_function(numbers.data(), numbers.size()));
  });
}

}  // namespace isokern::detail
