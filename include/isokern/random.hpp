// Random numbers for both sides. docs/random.md defines the streams.
#pragma once

#include "isokern/random/samplers.hpp"

namespace isokern {

// One of a seed's 2^64 streams. F is float or double on the host, and a Value of either in a kernel: it names
// the side, and the type of the real numbers drawn. A copy repeats the original's draws.
template <class F>
class Random {
  using T = ScalarOf<F>;
  static_assert(std::is_floating_point_v<T>,
                "isokern: ik::Random<F> takes float, double, or an ik::Value of either");
  using U32 = Like<F, std::uint32_t>;
  using U64 = Like<F, std::uint64_t>;
  using Chain = detail::sampling::Chain<F>;

 public:
  template <Integer Seed, Integer Stream = int, Integer Block = int>
  explicit Random(const Seed& seed, const Stream& stream = 0, const Block& first_block = 0)
      : key_(halves(on_this_side<std::uint64_t>(seed))),
        stream_(halves(on_this_side<std::uint64_t>(stream))),
        next_block_(on_this_side<std::uint64_t>(first_block)) {}

  // A generator that starts at this block goes on with the stream, and repeats nothing.
  U64 next_block() const { return next_block_; }

  U32 bits32() {
    fill_if_spent();
    const U32 low = isokern::select(used_ == 0U, words_[0], words_[1]);
    const U32 high = isokern::select(used_ == 2U, words_[2], words_[3]);
    used_ += 1U;
    return isokern::select(used_ <= 2U, low, high);
  }

  U64 bits64() {
    used_ += used_ & 1U;
    fill_if_spent();
    used_ += 2U;
    return detail::sampling::joined<U32>(isokern::select(used_ == 2U, words_[0], words_[2]),
                                         isokern::select(used_ == 2U, words_[1], words_[3]));
  }

  // Each of [low, high) is equally likely. If that is empty, it gives `low`.
  template <Integer Low, Integer High>
  auto integer(const Low& low, const High& high) {
    using I = detail::Promoted<typename detail::CommonBound<Low, High>::type, int>;
    using U = Like<F, std::make_unsigned_t<I>>;
    const Like<F, I> first = on_this_side<I>(low), limit = on_this_side<I>(high);
    const U count = isokern::select(first < limit, isokern::cast<U>(limit) - isokern::cast<U>(first), 0U);
    const U bits = draw<I>();
    Chain retries({words_[0] ^ used_, words_[1], words_[2], words_[3]}, key_);
    return isokern::cast<I>(isokern::cast<U>(first) + detail::sampling::below(count, bits, retries));
  }

  // In [0, 1).
  F uniform() { return detail::sampling::unit<F>(draw<T>()); }

  // In [low, high).
  F uniform(const F& low, const F& high) {
    const F width = high - low;
    const F x = isokern::fma(uniform(), width, low);
    return if_valid(is_finite_size(width), isokern::select(x < high, x, low));
  }

  F normal() {
    F x = spare_normal_;
    when(!has_spare_normal_, [&] {
      const auto for_radius = draw<T>();
      const auto pair = detail::sampling::normal_pair<F>(for_radius, draw<T>());
      x = pair[0];
      spare_normal_ = pair[1];
    });
    has_spare_normal_ = !has_spare_normal_;
    return x;
  }

  F normal(const F& mean, const F& deviation) {
    return if_valid(isokern::isfinite(mean) && is_finite_size(deviation),
                    isokern::fma(normal(), deviation, mean));
  }

  F exponential() { return detail::sampling::exponential<F>(draw<T>()); }

  // Its mean is 1 / rate.
  F exponential(const F& rate) { return if_valid(rate > 0, exponential() / rate); }

  // Its mean is shape * scale.
  F gamma(const F& shape, const F& scale = T{1}) {
    const Like<F, bool> valid = is_finite_size(shape) && is_finite_size(scale);
    Chain chain(take_counter(), key_);
    return if_valid(valid, detail::sampling::gamma<F>(isokern::select(valid, shape, T{1}), chain) * scale);
  }

  // -1 unless the mean is in [0, 2^62].
  Like<F, std::int64_t> poisson(const F& mean) {
    Chain chain(take_counter(), key_);
    return detail::sampling::poisson<F>(mean, chain);
  }

 private:
  template <class I, class N>
  static Like<F, I> on_this_side(const N& number) {
    static_assert(Traced<F> || !Traced<N>,
                  "isokern: in a kernel, make an ik::Random<ik::Value<float>> or <ik::Value<double>>");
    return isokern::cast<I>(number);
  }

  static std::array<U32, 2> halves(const U64& bits) {
    return {isokern::cast<U32>(bits), isokern::cast<U32>(bits >> 32)};
  }

  static Like<F, bool> is_finite_size(const F& x) { return x >= 0 && isokern::isfinite(x); }
  static F if_valid(const Like<F, bool>& valid, const F& x) {
    return isokern::select(valid, x, std::numeric_limits<T>::quiet_NaN());
  }

  std::array<U32, 4> take_counter() {
    const std::array<U32, 2> block = halves(next_block_++);
    return {block[0], block[1], stream_[0], stream_[1]};
  }

  // `used_` depends on which draws were made, and never on their results. So this branch folds away in
  // straight code, and in a loop all lanes take it together.
  void fill_if_spent() {
    when(used_ == 4U, [&] {
      words_ = isokern::philox4x32(take_counter(), key_);
      used_ = 0U;
    });
  }

  template <class Sized>
  auto draw() {
    if constexpr (sizeof(Sized) == 4) {
      return bits32();
    } else {
      return bits64();
    }
  }

  std::array<U32, 2> key_, stream_;
  U64 next_block_;
  std::array<U32, 4> words_{};
  U32 used_ = 4U;
  F spare_normal_ = 0;
  Like<F, bool> has_spare_normal_ = false;
};

}  // namespace isokern
