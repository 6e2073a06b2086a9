// The functions under test. `call` serves plain and traced arguments alike.
#pragma once

#include <ios>
#include <sstream>
#include <string>

#include "inputs.hpp"
#include "isokern/math.hpp"

namespace isokern::math_test {

template <class T, int Arity, Arguments<T> (Inputs<T>::*Draw)()>
struct Function {
  using Type = T;
  static constexpr int arity = Arity;

  static Arguments<T> draw(Inputs<T>& inputs) { return (inputs.*Draw)(); }

  // The special values, then `count` seeded arguments.
  static std::vector<Arguments<T>> arguments(int count) {
    std::vector<Arguments<T>> all = special_arguments<T>(Arity);
    Inputs<T> inputs;
    for (int i = 0; i < count; ++i) all.push_back(draw(inputs));
    return all;
  }
};

template <class T>
struct Exp : Function<T, 1, &Inputs<T>::for_exp> {
  static constexpr const char* name = "exp";
  static auto call(const auto& x) { return isokern::exp(x[0]); }
};

template <class T>
struct Log : Function<T, 1, &Inputs<T>::for_log> {
  static constexpr const char* name = "log";
  static auto call(const auto& x) { return isokern::log(x[0]); }
};

template <class T>
struct Sin : Function<T, 1, &Inputs<T>::for_angle> {
  static constexpr const char* name = "sin";
  static auto call(const auto& x) { return isokern::sin(x[0]); }
};

template <class T>
struct Cos : Function<T, 1, &Inputs<T>::for_angle> {
  static constexpr const char* name = "cos";
  static auto call(const auto& x) { return isokern::cos(x[0]); }
};

template <class T>
struct Pow : Function<T, 2, &Inputs<T>::for_pow> {
  static constexpr const char* name = "pow";
  static auto call(const auto& x) { return isokern::pow(x[0], x[1]); }
};

template <class T>
struct Erf : Function<T, 1, &Inputs<T>::for_erf> {
  static constexpr const char* name = "erf";
  static auto call(const auto& x) { return isokern::erf(x[0]); }
};

template <class T>
struct Fma : Function<T, 3, &Inputs<T>::for_fma> {
  static constexpr const char* name = "fma";
  static auto call(const auto& x) { return isokern::fma(x[0], x[1], x[2]); }
};

template <template <class...> class List>
using AllFunctions =
    List<Exp<float>, Exp<double>, Log<float>, Log<double>, Sin<float>, Sin<double>, Cos<float>, Cos<double>,
         Pow<float>, Pow<double>, Erf<float>, Erf<double>, Fma<float>, Fma<double>>;

template <class Fn>
std::string full_name() {
  return std::string(Fn::name) + (sizeof(typename Fn::Type) == 4 ? "_f32" : "_f64");
}

// For GoogleTest's typed suites.
struct FunctionNames {
  template <class Fn>
  static std::string GetName(int /*index*/) {
    return full_name<Fn>();
  }
};

template <class T>
std::string hex(T x) {
  std::ostringstream text;
  text << std::hexfloat << x;
  return text.str();
}

template <class Fn>
std::string describe(const Arguments<typename Fn::Type>& arguments) {
  std::string text = full_name<Fn>() + "(" + hex(arguments[0]);
  for (int i = 1; i < Fn::arity; ++i) text += ", " + hex(arguments[i]);
  return text + ")";
}

}  // namespace isokern::math_test
