#include "cuda/emulator/nan.hpp"
#include "cuda/emulator/statement.hpp"
#include "support/exact_fma.hpp"

namespace fake_cuda {
namespace {

// Off by an ulp, so that nothing comes to rely on an approximation being exact. Special values are exact.
float approximately(float exact) {
  const auto bits = std::bit_cast<std::uint32_t>(exact);
  return std::isnormal(exact) && (bits & 0x7f'ffff) != 0 ? std::bit_cast<float>(bits ^ 1) : canonical(exact);
}

template <class T>
bool is_below(T a, T b) {
  return a == b ? std::signbit(a) : a < b;
}

void decode_approximation(Statement& in) {
  const std::string_view op = in.opcode();
  if (op == "sqrt") in.compute([](float a) { return approximately(std::sqrt(a)); });
  if (op == "rcp") in.compute([](float a) { return approximately(1 / a); });
  if (op == "ex2") in.compute([](float a) { return approximately(std::exp2(a)); });
  if (op == "lg2") in.compute([](float a) { return approximately(std::log2(a)); });
}

template <class T>
void decode_rounded(Statement& in) {
  const std::string_view op = in.opcode();
  if (op == "add") in.compute([](T a, T b) { return canonical(a + b); });
  if (op == "sub") in.compute([](T a, T b) { return canonical(a - b); });
  if (op == "mul") in.compute([](T a, T b) { return canonical(a * b); });
  if (op == "div") in.compute([](T a, T b) { return canonical(a / b); });
  if (op == "rcp") in.compute([](T a) { return canonical(1 / a); });
  if (op == "fma") in.compute([](T a, T b, T c) { return canonical(exact_fma(a, b, c)); });
  if (op == "sqrt") in.compute([](T a) { return canonical(std::sqrt(a)); });
}

// add, sub and mul are not here: without a rounding modifier the assembler may fuse them.
template <class T>
void decode_exact(Statement& in) {
  const std::string_view op = in.opcode();
  if (op == "neg") in.compute([](T a) { return canonical(-a); });
  if (op == "abs") in.compute([](T a) { return canonical(std::abs(a)); });
  if (op == "min") in.compute([](T a, T b) { return canonical(std::isnan(b) || is_below(a, b) ? a : b); });
  if (op == "max") in.compute([](T a, T b) { return canonical(std::isnan(b) || is_below(b, a) ? a : b); });
  if (op == "copysign") in.compute([](T sign, T magnitude) { return std::copysign(magnitude, sign); });
}

}  // namespace

void decode_float(Statement& in) {
  if (in.take("approx")) return in.dispatch<float>(in.take_type(), [&](float) { decode_approximation(in); });
  if (in.opcode() == "div" && in.take("full")) {
    return in.dispatch<float>(
        in.take_type(), [&](float) { in.compute([](float a, float b) { return approximately(a / b); }); });
  }
  const bool rounds = in.take("rn");
  in.dispatch<float, double>(in.take_type(),
                             [&]<class T>(T) { (rounds ? decode_rounded<T> : decode_exact<T>)(in); });
}

}  // namespace fake_cuda
