// FIPS 180-4.
#include "platform/sha256.hpp"

#include <array>
#include <bit>
#include <cstdint>

#include "platform/text.hpp"

namespace isokern {
namespace {

using State = std::array<std::uint32_t, 8>;

// The first 32 bits of the fractions of a root of each of the first primes. Newton's method in double is
// right to about 49 such bits.
template <std::size_t Count>
constexpr std::array<std::uint32_t, Count> prime_root_fractions(int degree) {
  std::array<std::uint32_t, Count> fractions{};
  std::size_t found = 0;
  for (int candidate = 2; found < Count; ++candidate) {
    int divisor = 2;
    while (candidate % divisor != 0) ++divisor;
    if (divisor != candidate) continue;
    double root = candidate;
    for (int step = 0; step < 40; ++step) {
      root = ((degree - 1) * root + candidate / (degree == 2 ? root : root * root)) / degree;
    }
    fractions[found++] = static_cast<std::uint32_t>(static_cast<std::uint64_t>(root * 0x1p32));
  }
  return fractions;
}

void compress(State& state, std::string_view block) {
  static constexpr auto round_constants = prime_root_fractions<64>(3);
  using std::rotr;
  std::array<std::uint32_t, 64> w{};
  for (std::size_t i = 0; i < 64; ++i) w[i / 4] = w[i / 4] << 8 | static_cast<std::uint8_t>(block[i]);
  for (std::size_t i = 16; i < 64; ++i) {
    w[i] = w[i - 16] + (rotr(w[i - 15], 7) ^ rotr(w[i - 15], 18) ^ w[i - 15] >> 3) + w[i - 7] +
           (rotr(w[i - 2], 17) ^ rotr(w[i - 2], 19) ^ w[i - 2] >> 10);
  }
  auto [a, b, c, d, e, f, g, h] = state;
  for (std::size_t i = 0; i < 64; ++i) {
    const std::uint32_t t1 =
        h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) + round_constants[i] + w[i];
    const std::uint32_t t2 = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    h = g, g = f, f = e, e = d + t1, d = c, c = b, b = a, a = t1 + t2;
  }
  const State mixed{a, b, c, d, e, f, g, h};
  for (std::size_t i = 0; i < 8; ++i) state[i] += mixed[i];
}

}  // namespace

std::string sha256(std::string_view bytes) {
  static constexpr State initial = prime_root_fractions<8>(2);
  State state = initial;
  const std::uint64_t bit_length = 8 * std::uint64_t{bytes.size()};
  for (; bytes.size() >= 64; bytes.remove_prefix(64)) compress(state, bytes);

  std::string tail(bytes);
  tail += '\x80';
  tail.resize(tail.size() <= 56 ? 56 : 120);
  for (int shift = 56; shift >= 0; shift -= 8) tail += static_cast<char>(bit_length >> shift);
  for (std::size_t at = 0; at < tail.size(); at += 64) compress(state, std::string_view(tail).substr(at));
  return join(state, "", [](std::uint32_t word) { return hex_digits(word, 8); });
}

}  // namespace isokern
