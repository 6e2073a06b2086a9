// Kernels are specialised on their arguments not overlapping, so each launch must notice when they do.
#include "runtime/fixture.hpp"

namespace {

class Aliasing : public testing::Test {
 protected:
  // Gives 3x for separate arrays, and 4x for one.
  const ik::Kernel<void(View<const int>, View<int>)> double_and_add = [](View<const int> x, View<int> y) {
    const auto i = ik::index();
    y[i] = 2 * x[i];
    y[i] += x[i];
  };
};

TEST_F(Aliasing, OneArrayAsBothArguments) {
  for (const std::size_t length : {std::size_t{3}, wide_launch()}) {
    Ints x = repeated<int>({1, 2, 3}, length), y(length);
    double_and_add.launch(length, x, y);
    EXPECT_TRUE(repeats(y, {3, 6, 9}));
    double_and_add.launch(length, x, x);
    EXPECT_TRUE(repeats(x, {4, 8, 12}));
    double_and_add.launch(length, x, y);
    EXPECT_TRUE(repeats(y, {12, 24, 36}));
  }
}

TEST_F(Aliasing, AnArrayAndItsOwnSlice) {
  Ints x{1, 2, 3, 4};
  double_and_add.launch(3, x, x.slice(0, 3));
  EXPECT_THAT(x.to_vector(), ElementsAre(4, 8, 12, 4));
}

TEST_F(Aliasing, SlicesThatTouchButDoNotOverlap) {
  Ints x{1, 2, 0, 0};
  double_and_add.launch(2, x.slice(0, 2), x.slice(2, 4));
  EXPECT_THAT(x.to_vector(), ElementsAre(1, 2, 3, 6));
}

TEST_F(Aliasing, SlicesThatShareOneElement) {
  const ik::Kernel store_then_load = [](Value<int> from, Value<int> to, View<const int> x, View<int> y,
                                        View<int> seen) {
    const auto before = x[from];
    y[to] = 50;
    seen[0] = before + x[from];
  };
  Ints x{1, 2, 3}, seen(1);
  store_then_load.launch(1, 1, 0, x.slice(0, 2), x.slice(1, 3), seen);
  EXPECT_THAT(seen.to_vector(), ElementsAre(52));
  store_then_load.launch(1, 0, 1, x.slice(1, 3), x.slice(0, 2), seen);
  EXPECT_THAT(seen.to_vector(), ElementsAre(100));
}

TEST_F(Aliasing, ShiftedSlicesInALoop) {
  const ik::Kernel carry = [](View<const int> previous, View<int> next) {
    for (auto k : ik::range(next.size())) next[k] += previous[k];
  };
  Ints x = filled(5, 1);
  carry.launch(1, x.slice(0, 4), x.slice(1, 5));
  EXPECT_THAT(x.to_vector(), ElementsAre(1, 2, 3, 4, 5));
}

TEST_F(Aliasing, TwoOutputsAreWrittenInOrder) {
  const ik::Kernel both = [](View<int> first, View<int> second) {
    const auto i = ik::index();
    first[i] = 1;
    second[i] = 2;
    first[i] += 10;
  };
  Ints y(wide_launch());
  both.launch(y.size(), y, y);
  EXPECT_TRUE(repeats(y, {12}));
}

}  // namespace
