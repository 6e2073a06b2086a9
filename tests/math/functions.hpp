// The functions under test, with the bounds that docs/math.md states.
#pragma once

#include <algorithm>
#include <ios>
#include <sstream>
#include <string>

#include "inputs.hpp"
#include "isokern/math.hpp"

namespace isokern::math_test {

inline constexpr double correctly_rounded = 0.5;

template <class T>
struct Function {
  // The special values, then `count` seeded arguments.
  std::vector<Arguments<T>> arguments(int count) const {
    std::vector<Arguments<T>> all = special_arguments<T>(arity);
    Inputs<T> inputs;
    for (int i = 0; i < count; ++i) all.push_back((inputs.*draw)());
    return all;
  }

  Value<T> traced(const std::array<Value<T>, 3>& x) const {
    const std::array operands{x[0].current(), x[1].current(), x[2].current()};
    return Value<T>(detail::Computed{detail::make(ik_build_operation, name.c_str(), detail::type_of<T>(),
                                                  operands.data(), arity, nullptr, 0U)});
  }

  std::string full_name() const { return name + (sizeof(T) == 4 ? "_f32" : "_f64"); }

  std::string name;
  int arity;
  T (*call)(const Arguments<T>&);
  double bound;  // in ulps
  Arguments<T> (Inputs<T>::*draw)();
};

template <class T>
const std::vector<Function<T>>& functions() {
  using In = Inputs<T>;
#define OF_ONE(name) #name, 1, [](const Arguments<T>& x) { return isokern::name(x[0]); }
#define OF_TWO(name) #name, 2, [](const Arguments<T>& x) { return isokern::name(x[0], x[1]); }
  constexpr int doublings = sizeof(T) == 4 ? 152 : 1077, gaussian = sizeof(T) == 4 ? 15 : 39,
                gamma = sizeof(T) == 4 ? 45 : 190;
  static const std::vector<Function<T>> all{
      {OF_ONE(exp), 1, &In::for_exp},
      {OF_ONE(exp2), 1, &In::template within<doublings>},
      {OF_ONE(exp10), 1, &In::template within<doublings / 3>},
      {OF_ONE(expm1), 1, &In::for_exp},
      {OF_ONE(log), 1, &In::for_log},
      {OF_ONE(log2), 1, &In::for_log},
      {OF_ONE(log10), 1, &In::for_log},
      {OF_ONE(log1p), 1, &In::template within<9>},
      {OF_TWO(pow), 1, &In::for_pow},
      {OF_ONE(cbrt), 1, &In::template within<9>},
      {OF_TWO(hypot), 2, &In::for_pair},
      {OF_ONE(sin), 1, &In::for_angle},
      {OF_ONE(cos), 1, &In::for_angle},
      {OF_ONE(tan), 2, &In::for_angle},
      {OF_ONE(asin), 2, &In::template within<1>},
      {OF_ONE(acos), 2, &In::template within<1>},
      {OF_ONE(atan), 2, &In::template within<9>},
      {OF_TWO(atan2), 2, &In::for_pair},
      {OF_ONE(sinh), 2, &In::for_exp},
      {OF_ONE(cosh), 2, &In::for_exp},
      {OF_ONE(tanh), 2, &In::template within<22>},
      {OF_ONE(asinh), 2, &In::template within<9>},
      {OF_ONE(acosh), 2, &In::template within<9>},
      {OF_ONE(atanh), 2, &In::template within<1>},
      {OF_ONE(erf), 1.5, &In::template within<7>},
      {OF_ONE(erfc), 4, &In::template within<gaussian>},
      {OF_ONE(erfinv), 4, &In::template within<1>},
      {OF_ONE(erfcinv), 4, &In::for_probability},
      {OF_ONE(lgamma), 4, &In::template within<gamma>},
      {OF_ONE(tgamma), 4, &In::template within<gamma>},
      {OF_ONE(digamma), 4, &In::template within<gamma>},
      {OF_ONE(normal_pdf), 4, &In::template within<gaussian>},
      {OF_ONE(normal_log_pdf), 4, &In::template within<gaussian>},
      {OF_ONE(normal_cdf), 4, &In::template within<gaussian>},
      {OF_ONE(normal_log_cdf), 4, &In::template within<gaussian>},
      {OF_ONE(normal_quantile), 4, &In::for_probability},
      {OF_ONE(round), correctly_rounded, &In::template within<99>},
      {OF_ONE(logb), correctly_rounded, &In::for_log},
      {OF_TWO(fdim), correctly_rounded, &In::for_pair},
      {OF_TWO(nextafter), correctly_rounded, &In::for_pair},
      {OF_TWO(fmod), correctly_rounded, &In::for_pair},
      {OF_TWO(remainder), correctly_rounded, &In::for_pair},
      // The operation's exponent is a T.
      {"ldexp", 2,
       [](const Arguments<T>& x) {
         return isokern::ldexp(std::isnan(x[1]) ? x[1] : x[0], isokern::cast<int>(x[1]));
       },
       correctly_rounded, &In::for_ldexp},
      {"fma", 3, [](const Arguments<T>& x) { return isokern::fma(x[0], x[1], x[2]); }, correctly_rounded,
       &In::for_fma}};
#undef OF_ONE
#undef OF_TWO
  return all;
}

template <class T>
const Function<T>& function(const std::string& name) {
  return functions<T>().at(std::ranges::find(functions<T>(), name, &Function<T>::name) -
                           functions<T>().begin());
}

template <class T>
std::string hex(T x) {
  std::ostringstream text;
  text << std::hexfloat << x;
  return text.str();
}

template <class T>
std::string describe(const Function<T>& function, const Arguments<T>& arguments) {
  std::string text = function.full_name() + "(" + hex(arguments[0]);
  for (int i = 1; i < function.arity; ++i) text += ", " + hex(arguments[i]);
  return text + ")";
}

}  // namespace isokern::math_test
