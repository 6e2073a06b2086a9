#include <thread>

#include "algorithms/data.hpp"

namespace {

TEST(Expressions, GiveTheHostsBitsWithNoTemporaryArray) {
  const std::size_t n = wide_launch();
  const std::vector<float> xs = random_numbers<float>(n), ys = random_numbers<float>(n, 2);
  std::vector<float> expected(n);
  for (std::size_t i = 0; i < n; ++i) expected[i] = ik::exp(-xs[i] * xs[i]) + ys[i];
  const Floats x(xs), y(ys);
  x.prefetch(ik::Queue::default_of(ik::default_device()));
  y.prefetch(ik::Queue::default_of(ik::default_device()));
  ik::trim_memory();
  const std::uint64_t before = ik_count(IK_COUNT_ALLOCATIONS);
  ik::Array<float> z = ik::exp(-x * x) + y;
  z += x;
  z = z - x * 1.0F;
  z = ik::exp(-x * x) + y;
  EXPECT_EQ(ik_count(IK_COUNT_ALLOCATIONS) - before, 1U);
  EXPECT_TRUE(holds(z, expected));
}

TEST(Expressions, PromoteAsCppDoes) {
  const ik::Array<std::uint8_t> bytes{200, 100};
  const Ints n{-7, 2};
  static_assert(std::same_as<decltype(bytes + bytes), ik::Expression<int>>);
  static_assert(std::same_as<decltype(n * 0.5), ik::Expression<double>>);
  static_assert(std::same_as<decltype(ik::sqrt(n)), ik::Expression<double>>);
  EXPECT_THAT((bytes + bytes - n % 4 + (~n << 1)).to_vector(), ElementsAre(415, 192));
  EXPECT_THAT(ik::select(n < 5U || !(bytes != 200), ik::abs(n) / 2, 0.5F).to_vector(), ElementsAre(3, 1));
  EXPECT_THAT((n > 0 && 100 >= bytes).to_vector(), ElementsAre(false, true));
  EXPECT_THAT(Ints(ik::clamp(n * 1e10F, -3, 1e30F)).to_vector(), ElementsAre(-3, INT_MAX));
}

TEST(Expressions, Broadcast) {
  const Ints row{1, 2, 3}, column{10, 20}, planes{100, 200};
  const ik::Array<int, 3> all = row + column.reshape<2>({2, 1}) + planes.reshape<3>({2, 1, 1});
  EXPECT_THAT(all.to_vector(), ElementsAre(111, 112, 113, 121, 122, 123, 211, 212, 213, 221, 222, 223));
  ik::Array<int, 2> table({2, 3});
  table = row * Ints{2};
  table.slice(1, 2) -= ik::iota(3);
  EXPECT_THAT(table.to_vector(), ElementsAre(2, 4, 6, 2, 3, 4));
  EXPECT_THAT((table + row).reshape<2>({3, 2}).to_vector(), ElementsAre(3, 6, 9, 3, 5, 7));
  table.assign(7);
  EXPECT_THAT(table.to_vector(), testing::Each(7));
}

TEST(Expressions, NameBothShapesAndTheLine) {
  ik::Array<float, 2> table({2, 3});
  Floats four(4);
  const std::string line = "expression_test.cpp:" + std::to_string(__LINE__ + 1);
  const auto add = [&] { table + four; };
  EXPECT_THAT(add, fails_with(IK_ERROR_ARGUMENT, line + ": the shapes (2, 3) and (4) do not match"));
  EXPECT_THAT([&] { four = Floats(5) * 2; },
              fails_with(IK_ERROR_ARGUMENT, "the shapes (5) and (4) do not match"));
  EXPECT_THAT([&] { Floats(1) += four; },
              fails_with(IK_ERROR_ARGUMENT, "the shape (4) does not fit into (1)"));
  EXPECT_THAT([&] { (four + 1).reshape<1>(5); },
              fails_with(IK_ERROR_ARGUMENT, "the shapes (4) and (5) have different"));
  EXPECT_THAT([&] { ik::assign(std::tie(four, four), std::tuple{1, 2}); },
              fails_with(IK_ERROR_ARGUMENT, "targets 1 and 2 overlap"));
  EXPECT_THAT([&] { ik::map([](auto x) { return x + ik::index(); }, four); },
              fails_with(IK_ERROR_KERNEL, "pass ik::iota"));
}

TEST(Expressions, MayBeEmpty) {
  const ik::Array<float, 2> none({0, 5});
  const ik::Array<float, 2> sum = none + Floats(5);
  EXPECT_EQ(sum.shape(), none.shape());
  Floats fresh;
  fresh = Floats{1, 2} * 2;
  EXPECT_THAT(fresh.to_vector(), ElementsAre(2, 4));
}

TEST(Expressions, CompileNothingForANewScalarOrLength) {
  const auto run = [](int n) {
    return Ints(ik::map([](auto x, auto a) { return x * a; }, Ints(n) + n, n) - 1).read()[0];
  };
  run(2);
  const std::uint64_t before = compilations();
  for (int n = 1; n < 200; n += 7) ASSERT_EQ(run(n), n * n - 1);
  EXPECT_EQ(compilations(), before);
}

TEST(Map, TellsCapturedValuesApart) {
  for (const int added : {1, 2})
    EXPECT_THAT(ik::map([&](auto x) { return x + added; }, Ints{10}).to_vector(), ElementsAre(10 + added));
}

struct Particle {
  bool alive;
  ik::Vec2<float> at;
  std::int16_t tags[2];
};
ISOKERN_STRUCT(Particle, alive, at, tags);

TEST(Map, TakesAndGivesStructsAndSeveralResults) {
  const ik::Array<Particle> particles{{true, {3, 4}, {1, 2}}, {false, {6, 8}, {3, 4}}};
  static constexpr std::array<int, 2> bonus{0, 100};
  const auto step = [](Value<Particle> p, Value<ik::Vec2<float>> wind, Value<int64_t> i) {
    const Value<float> speed = ik::length(p.at);
    ik::when(p.alive, [&] { p.at += wind; });
    p.tags[i] += ik::lookup(bonus, i);
    return std::tuple{p, speed};
  };
  const auto [moved, speeds] = ik::evaluate(ik::map(step, particles, ik::Vec2<float>{1, 1}, ik::iota(2)));
  EXPECT_THAT(speeds.to_vector(), ElementsAre(5, 10));
  const auto found = moved.read();
  EXPECT_TRUE(found[0].alive && found[0].at == ik::Vec2<float>({4, 5}) &&
              found[1].at == ik::Vec2<float>({6, 8}));
  EXPECT_THAT(found[1].tags, ElementsAre(3, 104));
}

TEST(Map, ReportsAFailedAssertionEvenInAScan) {
  const auto checked = [](Value<int64_t> i) {
    ik::assert_that(i != 5000, "i != 5000");
    return i;
  };
  EXPECT_THAT([&] { ik::inclusive_scan(ik::map(checked, ik::iota(9000))); },
              fails_with(IK_ERROR_KERNEL, "i != 5000"));
}

TEST(Gather, FusesWithBothSides) {
  const ik::Array<int, 2> table(std::vector{0, 1, 2, 3, 4, 5}, {2, 3});
  const Ints order{5, 0, 3, 3};
  EXPECT_THAT((ik::gather(table * 10 + Ints{1, 2, 3}, order) + order).to_vector(),
              ElementsAre(58, 1, 34, 34));
  EXPECT_THAT(ik::gather(ik::gather(table, order), 3 - ik::iota(4)).to_vector(), ElementsAre(3, 3, 0, 5));
  EXPECT_EQ(ik::gather(Ints(), Ints()).size(), 0U);
  EXPECT_THAT([&] { ik::gather(table, order + 1); },
              fails_with(IK_ERROR_ARGUMENT, "the index 6 is outside the 6 elements"));
  EXPECT_THAT([&] { ik::gather(table, order - 1); },
              fails_with(IK_ERROR_ARGUMENT, "the index -1 is outside"));
}

TEST(Scatter, LetsTheLastOfEqualIndicesWin) {
  const int64_t n = 70'000;
  ik::Array<int64_t> target(11);
  ik::scatter(target.slice(1, 11), ik::iota(n) % 10, ik::iota(n));
  std::vector<int64_t> expected(11);
  std::iota(expected.begin() + 1, expected.end(), n - 10);
  EXPECT_TRUE(holds(target, expected));
  EXPECT_THAT([&] { ik::scatter(target, ik::iota(12) % 20, -1); },
              fails_with(IK_ERROR_ARGUMENT, "the index 11 is outside"));
  EXPECT_TRUE(holds(target, expected));

  Ints turned{1, 2, 0};
  ik::scatter(turned, turned, turned * 10);
  EXPECT_THAT(turned.to_vector(), ElementsAre(0, 10, 20));
}

TEST(Expressions, MayBeAHundredThousandOperationsDeep) {
  ik::Expression<unsigned> x = ik::Array<unsigned>{1, 2};
  std::array<unsigned, 2> expected{1, 2};
  for (unsigned k = 0; k < 50'000; ++k) {
    x = x * 3U + k;
    for (unsigned& number : expected) number = number * 3 + k;
  }
  EXPECT_THAT(x.to_vector(), testing::ElementsAreArray(expected));
}

TEST(Expressions, DoNotGrowWithTheWaysThroughTheirGraph) {
  ik::Expression<unsigned> a = ik::Array<unsigned>{1, 1}, b = a;
  unsigned plain_a = 1, plain_b = 1;
  for (int k = 0; k < 150; ++k) {
    a = std::exchange(b, a + b * b);
    plain_a = std::exchange(plain_b, plain_a + plain_b * plain_b);
  }
  const Ints swapped{1, 0};
  for (int k = 0; k < 20; ++k) b = ik::gather(b, swapped) + b;
  EXPECT_THAT(b.to_vector(), testing::Each(plain_b << 20));
}

TEST(DeviceScope, DirectsOneThread) {
  const ik::Device usual = ik::default_device(), other("interp");
  {
    const ik::DeviceScope scope(other);
    EXPECT_EQ(ik::default_device(), other);
    std::thread([&] { EXPECT_EQ(ik::default_device(), usual); }).join();
    Ints x{1, 2};
    x *= 2;
    ik::Kernel([](View<int> y) { y[ik::index()] += 1; }).launch(2, x);
    EXPECT_THAT(x.to_vector(), ElementsAre(3, 5));
    EXPECT_EQ(x.copy_counts().uploads, 0U);
  }
  EXPECT_EQ(ik::default_device(), usual);
}

TEST(Assignment, NeverQuietlyMissesSharedElements) {
  std::vector<int> mine{3, 1, 2};
  Ints wrapped = Ints::wrap(mine), part = wrapped.slice(0, 2), none = wrapped.slice(1, 1);
  EXPECT_THAT([&] { wrapped = ik::sort(wrapped); }, fails_with(IK_ERROR_ARGUMENT, "use x.assign(y)"));
  EXPECT_THAT([&] { part = ik::sort(part); }, fails_with(IK_ERROR_ARGUMENT, "use x.assign(y)"));
  EXPECT_THAT([&] { none = wrapped + 1; }, fails_with(IK_ERROR_ARGUMENT, "(3) and (0)"));
  wrapped.assign(ik::sort(wrapped));
  part = wrapped.slice(1, 3);
  Ints own{7, 8};
  std::swap(own, part);
  EXPECT_THAT(own.to_vector(), ElementsAre(2, 3));
}

}  // namespace
