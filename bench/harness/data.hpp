// A contest's arrays. Each exists twice: as an ik::Array, and in the peers' own memory.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "harness/contest.hpp"
#include "harness/random.hpp"

namespace bench {

template <class T>
void generate(T* elements, std::size_t count, const auto& element) {
#pragma omp parallel for schedule(static, 1 << 14)
  for (std::size_t i = 0; i < count; ++i) elements[i] = static_cast<T>(element(i));
}

template <class T, std::size_t Rank>
class Twin {
 public:
  Twin(const Contest& contest, const ik::Shape<Rank>& shape) : array(shape), space_(contest.space()) {
    if (space_ != nullptr) memory_ = space_->allocate(bytes());
  }

  T* peer() const { return static_cast<T*>(memory_.get()); }

  ik::Array<T, Rank> array;

 protected:
  std::size_t bytes() const { return array.size() * sizeof(T); }
  Space* space() const { return space_; }

  void fill(Side side, unsigned char byte) {
    if (side == Side::peer) {
      space_->fill(peer(), byte, bytes());
    } else {
      const auto host = array.overwrite();
      host_space().fill(host.data(), byte, bytes());
    }
  }

  // Calls `look` with that side's elements, on the host.
  Verdict inspect(Side side, const auto& look) {
    if (side == Side::isokern) return look(array.read().data());
    if (space_ == &host_space()) return look(peer());
    const auto host = array.overwrite();
    space_->download(host.data(), peer(), bytes());
    return look(host.data());
  }

 private:
  Space* space_;
  std::shared_ptr<void> memory_;
};

template <class T, std::size_t Rank = 1>
class Input : public Twin<T, Rank> {
 public:
  Input(const Contest& contest, const ik::Shape<Rank>& shape, const auto& element)
      : Twin<T, Rank>(contest, shape) {
    const auto host = this->array.overwrite();
    generate(host.data(), host.size(), element);
    if (this->space() != nullptr) this->space()->upload(this->peer(), host.data(), this->bytes());
  }
};

struct Tolerance {
  double error = 0;     // absolute
  double outliers = 0;  // the share of elements that may be further off, though never unwritten
  // Where the expected result is costly: only one element in so many is compared, and the rest must be
  // written.
  std::size_t one_in = 1;
};

// What an output holds before each contender's first run: a NaN, or -1.
template <class T>
T unwritten() {
  std::array<unsigned char, sizeof(T)> bytes{};
  bytes.fill(0xff);
  return std::bit_cast<T>(bytes);
}

template <class T, std::size_t Rank = 1>
class Output : public Twin<T, Rank>, public Checkable {
 public:
  Output(const Contest& contest, const ik::Shape<Rank>& shape, Tolerance tolerance, const auto& expected)
      : Twin<T, Rank>(contest, shape),
        tolerance_(tolerance),
        expected_(host_space().allocate(this->bytes())) {
    generate(static_cast<T*>(expected_.get()), shape.size(),
             [&](std::size_t i) { return i % tolerance.one_in == 0 ? static_cast<T>(expected(i)) : T(); });
  }

  void erase(Side side) override { this->fill(side, 0xff); }

  Verdict check(Side side) override {
    return this->inspect(side, [&](const T* found) { return compare(found); });
  }

 private:
  static std::uint64_t bits(T value) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof value);
    return bits;
  }

  Verdict compare(const T* found) const {
    const auto* expected = static_cast<const T*>(expected_.get());
    const std::size_t count = this->array.size();
    const auto blank = bits(unwritten<T>());
    std::size_t misplaced = 0, outliers = 0;
    std::uint64_t hash = 0;
#pragma omp parallel for reduction(+ : misplaced, outliers, hash)
    for (std::size_t i = 0; i < count; ++i) {
      hash += random_bits(bits(found[i]), i);
      if (bits(found[i]) == bits(expected[i])) continue;
      if (bits(found[i]) == blank || bits(expected[i]) == blank) ++misplaced;
      if (i % tolerance_.one_in != 0) continue;
      if (!(std::abs(static_cast<double>(found[i]) - expected[i]) <= tolerance_.error)) ++outliers;
    }
    const auto allowed = static_cast<std::size_t>(tolerance_.outliers * static_cast<double>(count));
    return {outliers > allowed ? outliers : misplaced, hash};
  }

  Tolerance tolerance_;
  std::shared_ptr<void> expected_;
};

// An output that launches add to. It is checked after one launch from zero.
template <class T>
class Totals : public Output<T> {
 public:
  using Output<T>::Output;
  void erase(Side side) override { this->fill(side, 0); }
};

}  // namespace bench
