#include <numeric>

#include "support/each.hpp"
#include "support/guarded_page.hpp"

namespace {

using testing::ElementsAre;

TEST(Elements, AreCopiesUnlessReferenced) {
  const ik::Kernel edit = [](View<int> y) {
    auto copy = y[0];
    auto reference = y.ref(1);
    y[0] = 10;
    y[1] = 20;
    copy += 1;
    reference += 1;
    y[2] = copy;
    y[3] = y[4] = reference;
    y[5] = y[4]++;
  };
  ik::Array<int> y{1, 2, 0, 0, 0, 0};
  edit.launch(1, y);
  EXPECT_THAT(y.to_vector(), ElementsAre(10, 21, 2, 21, 22, 21));
}

TEST(Elements, BindToReferencesAsInCpp) {
  const auto edit = [](auto&& y) {
    auto&& first = y[0];
    first += 10;
    std::swap(y[1], y[2]);
    const auto& watched = y[3];
    y[4] = std::exchange(y[3], 9);
    y[5] = watched;
    // Neither a returned copy nor a moved one leads back to the array.
    const auto doubled = [&] {
      auto copy = y[0];
      copy *= 2;
      return copy;
    };
    auto moved = doubled();
    y[6] = std::exchange(moved, 0) + 1;
  };
  std::vector<int> expected{5, 3, 8, 1, 0, 0, 0};
  ik::Array<int> y(expected), local(expected);
  edit(expected);
  ik::Kernel([&](View<int> view) { edit(view); }).launch(1, y);
  EXPECT_EQ(y.to_vector(), expected);
  ik::Kernel([&](View<int> view) {
    ik::LocalArray<Value<int>, 7> copy;
    int i = 0;
    for (auto& element : copy) element = view[i++];
    edit(copy);
    for (auto k : ik::range(7)) view[k] = copy[k];
  }).launch(1, local);
  EXPECT_EQ(local.to_vector(), expected);
}

TEST(Elements, TheRightSideIsEvaluatedFirst) {
  const ik::Kernel add = [](View<int> a) {
    const auto f = [&] {
      a[0] = 100;
      return Value<int>(1);
    };
    a[0] = 5;
    a[0] += f();
  };
  ik::Array<int> a(1);
  add.launch(1, a);
  EXPECT_EQ(a.read()[0], 101);
}

TEST(Elements, LanesThatAreOffTouchNoMemory) {
  const GuardedPage page;
  const ik::Kernel shift = [](View<int> in, View<int> out) {
    const auto i = ik::index() - 3;
    out[i + 3] = -1;
    ik::when(i >= 0 && i < in.size(), [&] { out[i + 3] = in[i]++; });
  };
  for (char* start : {page.begin(), page.end() - 3 * sizeof(int)}) {
    const std::span memory(reinterpret_cast<int*>(start), 3);
    std::iota(memory.begin(), memory.end(), 5);
    ik::Array<int> out(1000);
    shift.launch(out.size(), ik::Array<int>::wrap(memory), out);
    EXPECT_THAT(out.slice(0, 8).to_vector(), ElementsAre(-1, -1, -1, 5, 6, 7, -1, -1));
    EXPECT_THAT(std::vector(memory.begin(), memory.end()), ElementsAre(6, 7, 8));
  }
}

// `index` is a function of the item and the length, for both sides.
template <class Index>
void expect_gather(const char* name, Index index) {
  const ik::Kernel gather = [&](View<const int> in, View<int> out) {
    out[ik::index()] = in[index(ik::index(), in.size())];
  };
  std::vector<int> numbers(wide_launch() + 1), expected(numbers.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  for (std::int64_t i = 0; i < std::ssize(numbers); ++i)
    expected[i] = static_cast<int>(index(i, std::ssize(numbers)));
  ik::Array<int> out(numbers.size());
  gather.launch(out.size(), ik::Array<int>(numbers), out);
  EXPECT_TRUE(repeats(out, expected)) << name;
}

// Each looks like a plain vector access, and is one only in places.
TEST(Indices, ThatWrapOrClampAreNotTakenForAdjacent) {
  expect_gather("narrowed", [](auto i, auto) { return ik::cast<std::uint8_t>(i + 5); });
  expect_gather("signed and narrowed", [](auto i, auto) { return ik::cast<std::int8_t>(i + 3) + 128; });
  expect_gather("wrapping u32",
                [](auto i, auto) { return ik::cast<std::int64_t>(ik::cast<unsigned>(i) - 6U) % 1000; });
  expect_gather("int", [](auto i, auto n) { return ik::min(ik::cast<int>(i) + 2, ik::cast<int>(n) - 1); });
  expect_gather("clamped", [](auto i, auto n) { return ik::clamp(i - 7, 0, n - 20); });
  expect_gather("periodic", [](auto i, auto n) { return (i + 11) % n; });
  expect_gather("negative remainder", [](auto i, auto) { return (i - 500) % 100 + 99; });
  expect_gather("rows", [](auto i, auto) { return i / 300 % 2 * 500 + i % 300; });
  expect_gather("reversed", [](auto i, auto n) { return n - 1 - i; });
  expect_gather("far and back", [](auto i, auto) {
    return ik::max(i + (std::int64_t{1} << 40), 0) - (std::int64_t{1} << 40);
  });
}

TEST(Indices, MayStrideOverTheGrid) {
  const ik::Kernel increment = [](View<int> data) {
    for (auto i : ik::range(ik::index(), data.size(), ik::grid_size())) data[i] += 1;
    for (auto i :
         ik::range(ik::cast<int>(ik::index()), ik::cast<int>(data.size()), ik::cast<int>(ik::grid_size())))
      data[i] += 2;
  };
  ik::Array<int> data(5000);
  increment.launch(333, data);
  EXPECT_TRUE(repeats(data, {3}));
}

TEST(LocalArrays, StartAtZeroAndTakeTracedIndices) {
  const auto commonest_digit = []<class I>(I number) {
    ik::LocalArray<I, 10> counts{};
    ik::loop_while([&] { return number > 0; },
                   [&] {
                     counts[number % 10] += 1;
                     number /= 10;
                   });
    I best = 0;
    for (auto digit : ik::range<I>(10)) best = ik::select(counts[digit] > counts[best], digit, best);
    return best;
  };
  EXPECT_TRUE((maps_on_both_sides<int, int>(commonest_digit, {0, 7, 1223, 9098, 55544445}, {0, 7, 2, 9, 4})));
}

TEST(LocalArrays, AreFreshInEachRoundAndCopiedByValue) {
  const auto function = []<class I>(I x) {
    I total = 0;
    for (auto round : ik::range<I>(3)) {
      ik::LocalArray<I, 100> first{};
      first[x + round] += 1 + round;
      ik::LocalArray<I, 100> second = first;
      first[x + round] = 50;
      total = 10 * total + second[x] + second[x + 2];
    }
    return total;
  };
  EXPECT_TRUE((maps_on_both_sides<int, int>(function, {0, 41, 97}, {103, 103, 103})));
}

TEST(LocalArrays, WithConstantIndicesTakeNoMemory) {
  const ik::Kernel sort_pair = [](View<float> data) {
    ik::LocalArray<Value<float>, 2> pair{data[0], data[1]};
    ik::when(pair[0] > pair[1], [&] { pair = {pair[1], pair[0]}; });
    for (int i = 0; i < 2; ++i) data[i] = pair[i];
  };
  EXPECT_THAT(sort_pair.show("cuda"), testing::Not(testing::HasSubstr(".local")));
  ik::Array<float> data{2, 1};
  sort_pair.launch(1, data);
  EXPECT_THAT(data.to_vector(), ElementsAre(1, 2));
}

TEST(Tables, AreReadOnBothSides) {
  const std::array<std::int16_t, 4> table{7, -8, 9, -10};
  EXPECT_TRUE(
      (maps_on_both_sides<int, int>([&](auto i) { return ik::lookup(table, i); }, {3, 0, 1}, {-10, 7, -8})));
}

// `cpu` makes one wide access of lanes that are a few elements apart.
TEST(Memory, SpacedAccessesLeaveTheGapsAlone) {
  for (const int step : {2, 3, 4, 5}) {
    const ik::Kernel add = [&](View<const double> x, View<int> y) {
      const auto i = ik::index();
      y[i * step + step - 1] += x[i * step] + x[i];
    };
    const std::size_t n = wide_launch();
    std::vector<double> x(n * step);
    std::vector<int> expected(n * step, 7);
    for (std::size_t i = 0; i < x.size(); ++i) x[i] = static_cast<double>(i);
    ik::Array<int> y(expected);
    for (std::size_t i = 0; i < n; ++i) expected[i * step + step - 1] += static_cast<int>(i * step + i);
    add.launch(n, ik::Array<double>(x), y);
    EXPECT_TRUE(repeats(y, expected)) << step;
  }
}

}  // namespace
