// A kernel gives the host's bits, and so does the host in any float mode.
#include <gtest/gtest.h>

#include <cfenv>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#include "functions.hpp"
#include "isokern/isokern.hpp"

namespace isokern::math_test {
namespace {

// Puts back the float mode that it found.
class SavedFloatMode {
 public:
  SavedFloatMode() { std::fegetenv(&saved_); }
  SavedFloatMode(const SavedFloatMode&) = delete;
  SavedFloatMode& operator=(const SavedFloatMode&) = delete;
  ~SavedFloatMode() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
};

void flush_subnormals() {
#ifdef __x86_64__
  constexpr unsigned flush_results = 0x8000, flush_operands = 0x40;
  _mm_setcsr(_mm_getcsr() | flush_results | flush_operands);
#else
  constexpr std::uint64_t flush = 1U << 24;
  asm volatile("msr fpcr, %0" : : "r"(flush));
#endif
}

template <class Fn>
class MathSameBits : public testing::Test {
 protected:
  using T = typename Fn::Type;

  std::vector<T> on_host() const {
    std::vector<T> results;
    results.reserve(arguments_.size());
    for (const Arguments<T>& arguments : arguments_) results.push_back(Fn::call(arguments));
    return results;
  }

  std::vector<T> on_device(FloatMode mode) const {
    const auto body = [](View<const T> a, View<const T> b, View<const T> c, View<T> results) {
      const auto i = isokern::index();
      results[i] = Fn::call(std::array<Value<T>, 3>{a[i], b[i], c[i]});
    };
    const Array<T> a = column(0), b = column(1), c = column(2);
    Array<T> results(arguments_.size());
    Kernel(body, KernelOptions{full_name<Fn>(), mode}).launch(results.size(), a, b, c, results);
    return results.to_vector();
  }

  void expect_host_bits(const std::vector<T>& results) const {
    const std::vector<T> expected = on_host();
    ASSERT_EQ(results.size(), expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
      ASSERT_TRUE(same_bits(results[i], expected[i]))
          << describe<Fn>(arguments_[i]) << " gave " << hex(results[i]) << ", not " << hex(expected[i]);
    }
  }

  template <class Change>
  std::vector<T> on_host_after(Change change_mode) const {
    const SavedFloatMode saved;
    change_mode();
    return on_host();
  }

 private:
  Array<T> column(std::size_t place) const {
    std::vector<T> values;
    values.reserve(arguments_.size());
    for (const Arguments<T>& arguments : arguments_) values.push_back(arguments[place]);
    return Array<T>(values);
  }

  std::vector<Arguments<T>> arguments_ = Fn::arguments(50'001);
};

TYPED_TEST_SUITE(MathSameBits, AllFunctions<testing::Types>, FunctionNames);

TYPED_TEST(MathSameBits, InAnExactKernel) { this->expect_host_bits(this->on_device(FloatMode::exact)); }

// Contraction applies to the user's arithmetic, never to the library's.
TYPED_TEST(MathSameBits, InAFusedKernel) { this->expect_host_bits(this->on_device(FloatMode::fused)); }

TYPED_TEST(MathSameBits, OnAHostThatFlushesSubnormals) {
  this->expect_host_bits(this->on_host_after(flush_subnormals));
}

TYPED_TEST(MathSameBits, OnAHostThatRoundsAnotherWay) {
  for (const int direction : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
    this->expect_host_bits(this->on_host_after([&] { ASSERT_EQ(std::fesetround(direction), 0); }));
  }
}

}  // namespace
}  // namespace isokern::math_test
