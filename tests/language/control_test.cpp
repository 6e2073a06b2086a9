#include "support/each.hpp"

namespace {

template <class I>
void expect_every_round_from(I first) {
  const ik::Kernel sum = [](Value<I> start, View<const int> weights, View<int> sums) {
    const Value<I> limit = start + ik::cast<I>(ik::index());
    ik::LocalArray<Value<int>, 32> own;
    Value<int> total = 0;
    for (auto k : ik::range<I>(start, limit)) total += weights[k - start];
    for (auto k : ik::range<I>(start, limit)) own[k - start + 1] = own[k - start] + 1;
    sums[ik::index()] = total + 100 * own[ik::index()];
  };
  ik::Array<int> sums(21);
  sum.launch(sums.size(), first, ik::Array<int>(std::vector<int>(20, 1)), sums);
  for (int i = 0; i <= 20; ++i) EXPECT_EQ(sums.read()[i], 101 * i) << "from " << first;
}

TEST(Loops, TakeEveryRoundAtBothEndsOfTheCountersRange) {
  for (const int first : {INT32_MIN, -3, INT32_MAX - 20}) expect_every_round_from(first);
  for (const unsigned first : {0U, UINT32_MAX - 20}) expect_every_round_from(first);
}

TEST(Loops, RunToTheirBounds) {
  const auto sum_to = []<class I>(I high) {
    I k = 0, sum = 0;
    ik::loop_while([&] { return k <= high; }, [&] { sum += k++; });
    return sum;
  };
  EXPECT_TRUE((maps_on_both_sides<int, int>(sum_to, {0, 3, 31, 32, 33, -1}, {0, 6, 496, 528, 561, 0})));
}

TEST(Loops, ContinueInNestedLoops) {
  const auto neighbours = []<class I>(I cell) {
    I count = 0;
    for (auto row : ik::range<I>(cell / 4 - 1, cell / 4 + 2)) {
      if (ik::continue_if(row < 0 || row >= 3)) continue;
      for (auto column : ik::range<I>(cell % 4 - 1, cell % 4 + 2)) {
        if (ik::continue_if(column < 0 || column >= 4)) continue;
        if (ik::continue_if(row * 4 + column == cell)) continue;
        ++count;
      }
    }
    return count;
  };
  EXPECT_TRUE((maps_on_both_sides<int, int>(neighbours, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11},
                                            {3, 5, 5, 3, 5, 8, 8, 5, 3, 5, 5, 3})));
}

TEST(Loops, Break) {
  const auto by_range = []<class I>(I i) {
    I count = 0;
    for (auto k : ik::range<I>(100)) {
      if (ik::break_if(k * k >= i)) break;
      count += 1;
    }
    return count;
  };
  const auto by_while = []<class I>(I i) {
    I k = 0;
    ik::loop_while([&] { return k < 100; },
                   [&] {
                     if (ik::break_if(k * k >= i)) return;
                     k += 1;
                   });
    return k;
  };
  const std::vector inputs{0, 1, 2, 3, 4, 5, 6, 7, 8}, expected{0, 1, 2, 2, 2, 3, 3, 3, 3};
  EXPECT_TRUE(maps_on_both_sides(by_range, inputs, expected));
  EXPECT_TRUE(maps_on_both_sides(by_while, inputs, expected));
}

TEST(Loops, SwapTheirVariables) {
  const auto rotate = []<class I>(I times) {
    I a = 1, b = 2, c = 3;
    for ([[maybe_unused]] auto k : ik::range<I>(times)) {
      std::swap(a, b);
      std::swap(b, c);
    }
    return 100 * a + 10 * b + c;
  };
  EXPECT_TRUE((maps_on_both_sides<int, int>(rotate, {0, 1, 2, 3, 4}, {123, 231, 312, 123, 231})));
}

TEST(Loops, StepEitherWayAndNeverWrap) {
  const auto digits = []<class I>(I step) {
    I seen = 0;
    for (auto k : ik::range<I>(ik::select(step < 0, 7, 1), ik::select(step < 0, 1, 7), step))
      seen = 10 * seen + k;
    return seen;
  };
  EXPECT_TRUE((maps_on_both_sides<int, int>(digits, {2, 3, 6, -2, -5, 0}, {135, 14, 1, 753, 72, 0})));
  const auto near_the_end = []<class I>(I step) {
    I rounds = 0;
    for ([[maybe_unused]] auto k : ik::range<I>(INT32_MAX - 10, INT32_MAX, step)) ++rounds;
    return rounds;
  };
  EXPECT_TRUE((maps_on_both_sides<int, int>(near_the_end, {3, 100, INT32_MAX}, {4, 1, 1})));
}

TEST(Loops, KeepANegativeBoundBesideAnUnsignedOne) {
  const auto rounds = [](Value<int> first) {
    Value<int> count = 0;
    for ([[maybe_unused]] auto k : ik::range(first, std::size_t{4})) ++count;
    return count;
  };
  EXPECT_TRUE((maps_to<int, int>(rounds, {-3, 2}, {7, 2})));
}

TEST(Loops, AreRealEvenForAPlainCount) {
  const ik::Kernel count = [](View<int> out) {
    Value<int> sum = 0;
    for (auto k : ik::range(1'000'000)) sum += k & 1;
    out[0] = sum;
  };
  EXPECT_LT(count.module().text().size(), 2000U);
  ik::Array<int> out(1);
  count.launch(1, out);
  EXPECT_EQ(out.read()[0], 500'000);
}

TEST(Loops, JumpFromInsideABranch) {
  const auto collect = [](Value<int> stop) {
    Value<int> seen = 0;
    for (auto k : ik::range(1, 7)) {
      ik::when(k % 2 == 0, [&] { ik::continue_if(k != 4); }).otherwise([&] { ik::break_if(k == stop); });
      seen = 10 * seen + k;
    }
    return seen;
  };
  EXPECT_TRUE((maps_to<int, int>(collect, {1, 3, 4, 5}, {0, 1, 1345, 134})));
}

TEST(Loops, WalkRunsOfDifferentLengths) {
  const ik::Kernel add_up = [](View<const int> starts, View<const int> x, View<int> sums) {
    const auto row = ik::index();
    Value<int> sum = 0;
    for (const auto k : ik::range(starts[row], starts[row + 1])) sum += x[k];
    sums[row] = sum;
  };
  ik::Array<int> sums(4);
  add_up.launch(4, ik::Array<int>(std::vector{0, 3, 3, 4, 6}),
                ik::Array<int>(std::vector{1, 2, 4, 8, 16, 32}), sums);
  EXPECT_TRUE(repeats(sums, {7, 0, 8, 48}));
}

// `cpu` compiles such a kernel in another way.
TEST(Loops, MayBeHundredsInALargeKernel) {
  if (ik::default_device().name().starts_with("opencl")) GTEST_SKIP() << "PoCL takes a minute to compile it";
  constexpr int parts = 260, items = 37;
  const ik::Kernel large = [](Value<int> rounds, View<unsigned, 2> out) {
    const auto i = ik::index();
    auto state = ik::cast<unsigned>(i);
    for (int part = 0; part < parts; ++part) {
      for (const auto round : ik::range(rounds)) state = state * 5 + round + part;
      out(part, i) = state;
    }
  };
  std::vector<unsigned> expected(std::size_t{parts} * items);
  for (unsigned i = 0; i < items; ++i) {
    for (unsigned part = 0, state = i; part < parts; ++part)
      expected[part * items + i] = state = (state * 5 + part) * 5 + 1 + part;
  }
  ik::Array<unsigned, 2> out({parts, items});
  large.launch(items, 2, out);
  EXPECT_EQ(out.to_vector(), expected);
}

TEST(Branches, NestAndMerge) {
  const auto classify = []<class I>(I x) {
    I result = 7;
    ik::when(x > 0, [&] { ik::when(x > 10, [&] { result = 2; }); }).otherwise([&] {
      ik::when(x == 0, [&] { result = 0; }).otherwise([&] { result *= x; });
    });
    return result;
  };
  EXPECT_TRUE((maps_on_both_sides<int, int>(classify, {5, 11, 0, -3}, {7, 2, 0, -21})));
}

TEST(Branches, KeepTheirConditionWhenALambdaCopiesValues) {
  const auto flip = [](Value<int> x) {
    Value<int> result = x;
    ik::when(result > 0, [&] { result = -1; }).otherwise([&result, x] { result = x - 10; });
    return result;
  };
  EXPECT_TRUE((maps_to<int, int>(flip, {4, -4}, {-1, -14})));
}

TEST(Branches, TreatNanAsUnordered) {
  const auto tests = []<class F>(F x) {
    ik::Like<F, int> taken = 0;
    const auto note = [&](auto condition) {
      ik::when(condition, [&] { taken = taken * 10 + 2; }).otherwise([&] { taken = taken * 10 + 1; });
    };
    const F same = x;
    note(x < 1);
    note(x >= 1);
    note(!(x < 1));
    note(x == same);
    note(x != same);
    return taken;
  };
  EXPECT_TRUE((maps_on_both_sides<float, int>(tests, {NAN, 0, 1}, {11212, 21121, 12221})));
  EXPECT_TRUE((maps_on_both_sides<double, int>(tests, {NAN, 0, 1}, {11212, 21121, 12221})));
}

TEST(Branches, DoNotDivideInLanesThatAreOff) {
  const auto guarded = []<class I>(I d) {
    I result = -1;
    ik::when(d != 0, [&] { result = 12 / d; });
    return result;
  };
  EXPECT_TRUE((maps_on_both_sides<int, int>(guarded, {3, 0, -4, 0, 6}, {4, -1, -3, -1, 2})));
  EXPECT_TRUE((maps_on_both_sides<std::int64_t, int>(guarded, {3, 0, -4, 0, 6}, {4, -1, -3, -1, 2})));
}

TEST(Return, EndsOnlyThatItem) {
  const ik::Kernel mark = [](View<const int> in, View<int> out) {
    const auto i = ik::index();
    if (ik::return_if(in[i] == 0)) return;
    for (auto k : ik::range(3)) {
      out[i] += 1;
      if (ik::return_if(in[i] == k + 1)) return;
    }
    out[i] += 10;
  };
  ik::Array<int> out(wide_launch());
  mark.launch(out.size(), repeated<int>({0, 1, 2, 3, 4}, out.size()), out);
  EXPECT_TRUE(repeats(out, {0, 1, 2, 3, 13}));
}

// A GPU writes out several rounds of these.
TEST(Control, JumpsOutOfLoopsOfAKnownLength) {
  const auto wander = [](auto x) {
    using Int = decltype(x);
    Int a = 1, b = 2;
    for (const int limit : {3, 9, 34, 51}) {
      for (auto k : ik::range<Int>(2, limit)) {
        std::swap(a, b);
        if (ik::continue_if((k + x) % 3 == 0)) continue;
        a = (a * 3 + k) % 1009;
        if (ik::break_if(k == x)) break;
      }
    }
    return a * 1009 + b;
  };
  const std::vector inputs{0, 2, 4, 8, 19, 33, 50};
  std::vector<int> expected(inputs.size());
  std::ranges::transform(inputs, expected.begin(), wander);
  EXPECT_TRUE(maps_to(wander, inputs, expected));
}

}  // namespace
