#include "random_kernels/numbers.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <stdexcept>
#include <string>

#include "isokern/c/math.h"
#include "support/exact_fma.hpp"

namespace random_kernels {
namespace {

// So that integer operations are exact before they wrap.
__extension__ using Wide = __int128;
__extension__ using WideUnsigned = unsigned __int128;

template <class T>
Bits bits_of(T value) {
  Bits bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  return bits;
}

template <class T>
T value_of(Bits bits) {
  T value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

struct Integer {
  explicit Integer(ik_type type)
      : width(type == IK_BOOL ? 1 : 8 * size_of(type)), has_sign(is_signed(type)) {}

  Wide lowest() const { return has_sign ? -(Wide{1} << (width - 1)) : 0; }
  Wide highest() const { return lowest() + (Wide{1} << width) - 1; }
  Wide value(Bits bits) const { return bits > highest() ? bits - (Wide{1} << width) : bits; }
  Bits wrap(Wide exact) const { return static_cast<Bits>(exact & ((Wide{1} << width) - 1)); }

  unsigned width;
  bool has_sign;
};

Wide product(Wide a, Wide b) {
  return static_cast<Wide>(static_cast<WideUnsigned>(a) * static_cast<WideUnsigned>(b));
}

Function integer_function(std::string_view op, Integer type) {
  const auto of = [type](auto exact) -> Function {
    return [=](Bits a, Bits b, Bits) { return type.wrap(exact(type.value(a), type.value(b))); };
  };
  const unsigned width = type.width;
  if (op == "add") return of(std::plus());
  if (op == "sub") return of(std::minus());
  if (op == "mul") return of(product);
  if (op == "mul_high") return of([=](Wide a, Wide b) { return product(a, b) >> width; });
  if (op == "div") return of([](Wide a, Wide b) { return b == 0 ? 0 : a / b; });
  if (op == "rem") return of([](Wide a, Wide b) { return b == 0 ? a : a % b; });
  if (op == "min") return of([](Wide a, Wide b) { return a < b ? a : b; });
  if (op == "max") return of([](Wide a, Wide b) { return a < b ? b : a; });
  if (op == "neg") return of([](Wide a, Wide) { return -a; });
  if (op == "abs") return of([](Wide a, Wide) { return a < 0 ? -a : a; });
  if (op == "and") return of(std::bit_and());
  if (op == "or") return of(std::bit_or());
  if (op == "xor") return of(std::bit_xor());
  if (op == "shl") return of([=](Wide a, Wide b) { return a << (b & (width - 1)); });
  if (op == "shr") return of([=](Wide a, Wide b) { return a >> (b & (width - 1)); });
  if (op == "popcount") return [](Bits a, Bits, Bits) { return static_cast<Bits>(std::popcount(a)); };
  if (op == "countl_zero")
    return [=](Bits a, Bits, Bits) { return width - static_cast<Bits>(std::bit_width(a)); };
  if (op == "eq") return of(std::equal_to());
  if (op == "ne") return of(std::not_equal_to());
  if (op == "lt") return of(std::less());
  if (op == "le") return of(std::less_equal());
  throw std::logic_error("no rule for " + std::string(op));
}

template <class F>
bool is_below(F a, F b) {
  return a < b || (a == b && std::signbit(a));
}

template <class F>
Function float_function(std::string_view op) {
  const auto of = [](auto function) -> Function {
    return [=](Bits a, Bits b, Bits) { return bits_of(function(value_of<F>(a), value_of<F>(b))); };
  };
  // The library's functions for the host are its algorithms as plain C++, which no pass has touched.
  const auto of_library = [&](float (*narrow)(float), double (*wide)(double)) {
    return of([=](F a, F) { return std::get<F (*)(F)>(std::pair(narrow, wide))(a); });
  };
  if (op == "add") return of(std::plus());
  if (op == "sub") return of(std::minus());
  if (op == "mul") return of(std::multiplies());
  if (op == "div") return of(std::divides());
  if (op == "min") return of([](F a, F b) { return std::isnan(b) || is_below(a, b) ? a : b; });
  if (op == "max") return of([](F a, F b) { return std::isnan(b) || is_below(b, a) ? a : b; });
  if (op == "neg") return of([](F a, F) { return -a; });
  if (op == "abs") return of([](F a, F) { return std::abs(a); });
  if (op == "sqrt") return of([](F a, F) { return std::sqrt(a); });
  if (op == "floor") return of([](F a, F) { return std::floor(a); });
  if (op == "ceil") return of([](F a, F) { return std::ceil(a); });
  if (op == "trunc") return of([](F a, F) { return std::trunc(a); });
  if (op == "rint") return of([](F a, F) { return std::nearbyint(a); });
  if (op == "round") return of([](F a, F) { return std::round(a); });
  if (op == "fmod")
    return of([](F a, F b) { return std::isinf(b) && std::isfinite(a) ? a : std::fmod(a, b); });
  if (op == "copysign") return of([](F a, F b) { return std::isnan(b) ? std::abs(a) : std::copysign(a, b); });
  if (op == "exp") return of_library(ik_exp_f32, ik_exp_f64);
  if (op == "log") return of_library(ik_log_f32, ik_log_f64);
  if (op == "sin") return of_library(ik_sin_f32, ik_sin_f64);
  if (op == "eq") return of(std::equal_to());
  if (op == "ne") return of(std::not_equal_to());
  if (op == "lt") return of(std::less());
  if (op == "le") return of(std::less_equal());
  if (op != "fma") throw std::logic_error("no rule for " + std::string(op));
  return [](Bits a, Bits b, Bits c) {
    return bits_of(exact_fma(value_of<F>(a), value_of<F>(b), value_of<F>(c)));
  };
}

double float_value(ik_type type, Bits bits) {
  return type == IK_F32 ? value_of<float>(bits) : value_of<double>(bits);
}

template <class Number>
Bits float_bits(ik_type type, Number number) {
  return type == IK_F32 ? bits_of(static_cast<float>(number)) : bits_of(static_cast<double>(number));
}

Bits convert(ik_type from, ik_type to, Bits bits) {
  if (!is_float(from)) {
    const Wide exact = Integer(from).value(bits);
    if (!is_float(to)) return Integer(to).wrap(exact);
    return exact < 0 ? float_bits(to, static_cast<std::int64_t>(exact)) : float_bits(to, bits);
  }
  const double number = float_value(from, bits);
  if (is_float(to)) return float_bits(to, number);
  const Integer type(to);
  if (std::isnan(number)) return 0;
  if (number >= static_cast<double>(type.highest())) return type.wrap(type.highest());
  return type.wrap(number <= static_cast<double>(type.lowest()) ? type.lowest() : static_cast<Wide>(number));
}

std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ bits >> 31) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 29) * 0xd1342543de82ef95;
  return bits ^ bits >> 32;
}

}  // namespace

Function function_of(std::string_view op, ik_type operand, ik_type result) {
  if (op == "select") return [](Bits condition, Bits a, Bits b) { return condition != 0 ? a : b; };
  if (op == "bitcast") return [](Bits a, Bits, Bits) { return a; };
  if (op == "convert") return [=](Bits a, Bits, Bits) { return convert(operand, result, a); };
  if (!is_float(operand)) return integer_function(op, Integer(operand));
  return operand == IK_F32 ? float_function<float>(op) : float_function<double>(op);
}

bool is_nan(ik_type type, Bits bits) { return is_float(type) && std::isnan(float_value(type, bits)); }

Bits sample_value(ik_type type, std::uint64_t noise) {
  const std::uint64_t kind = noise % 8, rest = mix(noise);
  const auto small = static_cast<std::int64_t>(rest % 41) - 12;
  if (!is_float(type)) {
    const Integer integer(type);
    const std::array<Wide, 5> edges{0, integer.lowest(), integer.highest(),
                                    Wide{1} << rest / 16 % integer.width,
                                    -(Wide{1} << rest / 16 % integer.width)};
    if (kind < 4) return integer.wrap(small);
    return integer.wrap(kind < 6 ? edges[rest % 5] + (rest >> 60 < 8 ? 0 : (rest >> 40) % 3 - Wide{1})
                                 : rest);
  }
  using Limits = std::numeric_limits<double>;
  constexpr std::array edges{0.0,
                             1.0,
                             0.5,
                             0x1p31,
                             0x1p32,
                             0x1p63,
                             0x1p64,
                             0x1p-140,
                             0x1p127,
                             0x1p-1060,
                             Limits::max(),
                             Limits::infinity(),
                             Limits::quiet_NaN()};
  if (kind < 3) return float_bits(type, static_cast<double>(small) / 2);
  if (kind < 6) return float_bits(type, static_cast<double>(static_cast<std::int64_t>(rest)) * 0x1p-58);
  if (kind == 6)
    return float_bits(type, rest >> 63 != 0 ? -edges[rest % edges.size()] : edges[rest % edges.size()]);
  return type == IK_F32 ? rest >> 32 : rest;
}

Bits input_value(ik_type type, std::size_t key, std::uint64_t index) {
  // Some stretches are constant, so that whole vectors sometimes go one way.
  return sample_value(type, mix((index / 512 % 3 == 1 ? index / 128 : index) * 64 + key + 1));
}

}  // namespace random_kernels
