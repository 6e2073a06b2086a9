#include <algorithm>
#include <limits>

#include "cuda/emulator/statement.hpp"

namespace fake_cuda {
namespace {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

template <class T>
constexpr std::uint32_t width = 8 * sizeof(T);

// Twice as wide, with the same signedness.
template <class T>
using Wide =
    std::conditional_t<sizeof(T) == 4, std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>,
                       std::conditional_t<std::is_signed_v<T>, Int128, Uint128>>;

template <class T>
bool has_quotient(T a, T b) {
  return b != 0 && !(std::is_signed_v<T> && a == std::numeric_limits<T>::min() && b == static_cast<T>(-1));
}

template <class T>
void decode_logic(Statement& in) {
  const std::string_view op = in.opcode();
  if (op == "and") in.compute([](T a, T b) { return static_cast<T>(a & b); });
  if (op == "or") in.compute([](T a, T b) { return static_cast<T>(a | b); });
  if (op == "xor") in.compute([](T a, T b) { return static_cast<T>(a ^ b); });
  if (op == "not") in.compute([](T a) { return static_cast<T>(a ^ std::numeric_limits<T>::max()); });
}

// Counts past the width are clamped to it.
template <class T>
T shift_right(T a, std::uint32_t count) {
  return count < width<T> ? a >> count : a >> (width<T> - 1) >> 1;
}

// Each 4 bits of the choices name a byte, and the highest of them asks for its sign alone.
std::uint32_t permute_bytes(std::uint32_t low, std::uint32_t high, std::uint32_t choices) {
  std::uint32_t result = 0;
  for (unsigned place = 0; place < 4; ++place, choices >>= 4) {
    const auto byte = static_cast<std::int8_t>((std::uint64_t{high} << 32 | low) >> 8 * (choices & 7));
    result |= static_cast<std::uint32_t>(((choices & 8) != 0 ? byte >> 7 : byte) & 0xff) << 8 * place;
  }
  return result;
}

template <class T>
void decode_bits(Statement& in) {
  const std::string_view op = in.opcode();
  if (op == "shl") in.compute([](T a, std::uint32_t count) { return count < width<T> ? a << count : T{0}; });
  if (op == "shr") in.compute([](T a, std::uint32_t count) { return shift_right(a, count); });
  if (op == "popc") in.compute([](T a) { return static_cast<std::uint32_t>(std::popcount(a)); });
  if (op == "clz") in.compute([](T a) { return static_cast<std::uint32_t>(std::countl_zero(a)); });
  if (op == "prmt" && sizeof(T) == 4)
    in.compute(
        [](std::uint32_t a, std::uint32_t b, std::uint32_t choices) { return permute_bytes(a, b, choices); });
  decode_logic<T>(in);
}

template <class T>
void decode_arithmetic(Statement& in) {
  using U = std::make_unsigned_t<T>;
  const std::string_view op = in.opcode();
  if (op == "add") in.compute([](U a, U b) { return a + b; });
  if (op == "sub") in.compute([](U a, U b) { return a - b; });
  if (op == "div") in.compute([](T a, T b) { return has_quotient(a, b) ? a / b : static_cast<T>(junk); });
  if (op == "min") in.compute([](T a, T b) { return std::min(a, b); });
  if (op == "max") in.compute([](T a, T b) { return std::max(a, b); });
  if (op == "shr") in.compute([](T a, std::uint32_t count) { return shift_right(a, count); });
  if constexpr (std::is_signed_v<T>) {
    if (op == "neg") in.compute([](U a) { return U{0} - a; });
    if (op == "abs") in.compute([](T a) { return a < 0 ? U{0} - static_cast<U>(a) : static_cast<U>(a); });
  }
}

template <class T>
void decode_product(Statement& in, std::string_view part) {
  using U = std::make_unsigned_t<T>;
  const bool adds = in.opcode() == "mad";
  if (part == "lo" && !adds) in.compute([](U a, U b) { return a * b; });
  if (part == "lo" && adds) in.compute([](U a, U b, U c) { return a * b + c; });
  if (part == "hi" && !adds) in.compute([](T a, T b) { return static_cast<T>(Wide<T>{a} * b >> width<T>); });
  if constexpr (sizeof(T) == 4) {
    if (part == "wide" && !adds) in.compute([](T a, T b) { return Wide<T>{a} * b; });
    if (part == "wide" && adds)
      in.compute([](T a, T b, std::uint64_t c) { return static_cast<std::uint64_t>(Wide<T>{a} * b) + c; });
  }
}

template <class A, class B>
void decode_dot_product(Statement& in) {
  in.compute([](std::uint32_t a, std::uint32_t b, std::uint32_t sum) {
    for (unsigned shift = 0; shift < 32; shift += 8)
      sum += static_cast<A>(a >> shift) * static_cast<B>(b >> shift);
    return sum;
  });
}

template <class T>
using ByteOf = std::conditional_t<std::is_signed_v<T>, std::int8_t, std::uint8_t>;

}  // namespace

void decode_integer(Statement& in) {
  if (in.opcode() == "dp4a") {
    const Type first = in.take_type(), second = in.take_type();
    return in.dispatch<std::int32_t, std::uint32_t>(first, [&]<class A>(A) {
      in.dispatch<std::int32_t, std::uint32_t>(
          second, [&]<class B>(B) { decode_dot_product<ByteOf<A>, ByteOf<B>>(in); });
    });
  }
  const bool multiplies = in.opcode() == "mul" || in.opcode() == "mad";
  const std::string_view part = !multiplies       ? ""
                                : in.take("lo")   ? "lo"
                                : in.take("hi")   ? "hi"
                                : in.take("wide") ? "wide"
                                                  : "";
  const Type type = in.take_type();
  if (type.kind == Type::predicate) return decode_logic<bool>(in);
  if (type.kind == Type::untyped)
    return in.dispatch<std::uint32_t, std::uint64_t>(type, [&]<class T>(T) { decode_bits<T>(in); });
  in.dispatch<std::int32_t, std::uint32_t, std::int64_t, std::uint64_t>(
      type, [&]<class T>(T) { multiplies ? decode_product<T>(in, part) : decode_arithmetic<T>(in); });
}

}  // namespace fake_cuda
