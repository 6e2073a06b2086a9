#include <set>

#include "random/frozen.hpp"
#include "support/each.hpp"

namespace {

using std::int64_t;
using std::uint32_t;
using std::uint64_t;
using testing::ElementsAre;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

TEST(Philox, GivesThePublishedAnswers) {
  // The philox4x32 10 lines of Random123's kat_vectors: the counter, then the key.
  const ik::Array<uint32_t, 2> inputs(
      std::vector<uint32_t>{0, 0, 0, 0, 0, 0, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, 0x243f6a88, 0x85a308d3,
                            0x13198a2e, 0x03707344, 0xa4093822, 0x299f31d0},
      {3, 6});
  const std::vector<uint32_t> answers{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8, 0x408f276d, 0x41c83b0e,
                                      0xa20bc7c6, 0x6d5451fd, 0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1};
  const auto encrypt = []<class U>(const auto& in, const auto& out, const auto& i, std::type_identity<U>) {
    const auto block = ik::philox4x32<U>({in(i, 0), in(i, 1), in(i, 2), in(i, 3)}, {in(i, 4), in(i, 5)});
    for (int k = 0; k < 4; ++k) out(i, k) = block[k];
  };
  ik::Array<uint32_t, 2> on_host({3, 4}), on_device({3, 4});
  for (int i = 0; i < 3; ++i) encrypt(inputs.read(), on_host.write(), i, std::type_identity<uint32_t>());
  ik::Kernel([&](View<const uint32_t, 2> in, View<uint32_t, 2> out) {
    encrypt(in, out, ik::index(), std::type_identity<Value<uint32_t>>());
  }).launch(3, inputs, on_device);
  EXPECT_EQ(on_host.to_vector(), answers);
  EXPECT_EQ(on_device.to_vector(), answers);
}

TEST(Streams, AreLaidOutAsDocumented) {
  const auto published = [] {
    return ik::Random<double>(0x299f31d0a4093822, 0x0370734413198a2e, 0x85a308d3243f6a88);
  };
  auto random = published();
  EXPECT_EQ(random.bits32(), 0xd16cfe09);
  EXPECT_EQ(random.bits64(), 0x24126ea15001e420U);
  EXPECT_EQ(random.next_block(), 0x85a308d3243f6a89);
  EXPECT_EQ(published().uniform(), std::ldexp(0x94fdccebd16cfe09 >> 11, -53));
  EXPECT_EQ(published().integer(10, 1010), 10 + 818);  // 0xd16cfe09 is 0.818 of 2^32

  const double exponential = -std::log(0x0.94fdccebd16cfe09p0);
  const double angle = std::numbers::pi * (2 * 0x0.24126ea15001e420p0 - 1);
  EXPECT_NEAR(published().exponential(), exponential, 1e-15);
  random = published();
  EXPECT_NEAR(random.normal(), std::sqrt(2 * exponential) * std::cos(angle), 1e-15);
  EXPECT_NEAR(random.normal(), std::sqrt(2 * exponential) * std::sin(angle), 1e-15);
}

TEST(Streams, AreFrozen) {
  EXPECT_EQ(hash_of_draws<float>(), frozen_f32);
  EXPECT_EQ(hash_of_draws<double>(), frozen_f64);
}

TEST(Streams, DoNotRepeatOrDependOnTheLaunch) {
  const ik::Kernel draw = [](Value<uint64_t> seed, View<uint64_t> out) {
    const auto i = ik::index();
    out[i] = ik::Random<Value<float>>(seed, i).bits64();
  };
  std::vector<uint64_t> expected(65536);
  for (std::size_t i = 0; i < expected.size(); ++i) expected[i] = ik::Random<float>(42, i).bits64();
  EXPECT_EQ(std::set(expected.begin(), expected.end()).size(), expected.size());
  for (const ik::Grid& grid : {ik::Grid(65536), ik::groups(2048, 32), ik::groups(256, 256)}) {
    ik::Array<uint64_t> out(expected.size());
    draw.launch(grid, 42, out);
    EXPECT_TRUE(repeats(out, expected));
  }
}

constexpr int kinds = 8, most_rounds = 6;

// Items make different numbers of draws, so their generators fall out of step.
template <class F, class I, class Store>
void wander(const I& item, const F& a, const F& b, const Store& store) {
  ik::Random<F> random(-3, item, item % 2);
  for (auto round : ik::range<I>(most_rounds - item % 3)) {
    if (ik::continue_if(random.uniform() < 0.2F)) continue;
    store(round, 0, random.normal(a, b));
    ik::when(random.bits32() % 2U == 0U, [&] {
      store(round, 1, random.uniform(a, b));
      store(round, 2, random.gamma(a, b));
    }).otherwise([&] { store(round, 3, random.exponential(a)); });
    store(round, 4, random.poisson(a));
    store(round, 5, random.integer(-1000000000, 1200000000));
    store(round, 6, random.integer(INT64_MIN, item << 54) % 1000003);
    store(round, 7, random.normal());
  }
}

template <class T>
void expect_the_hosts_draws() {
  const std::vector<double> choices{0.25, 3, 0, 9.75, 10, 123.4, 1e7, -1, infinity, 2e30, not_a_number};
  const std::size_t items = choices.size() * choices.size();
  ik::Array<T> a(items), b(items);
  ik::Array<double, 3> expected({items, most_rounds, kinds}), drawn(expected.shape());
  for (std::size_t i = 0; i < items; ++i) {
    const T first = a.write()[i] = static_cast<T>(choices[i % choices.size()]);
    const T second = b.write()[i] = static_cast<T>(choices[i / choices.size()]);
    wander(int64_t(i), first, second, [&](int64_t round, int kind, auto draw) {
      expected.write()(i, round, kind) = static_cast<double>(draw);
    });
  }
  // Nothing in a sampler may be fused, so this is the harder of the two exact modes.
  const ik::Kernel kernel(
      [](View<const T> first, View<const T> second, View<double, 3> out) {
        const auto i = ik::index();
        wander(i, first[i], second[i],
               [&](const auto& round, int kind, const auto& draw) { out(i, round, kind) = draw; });
      },
      {.mode = ik::FloatMode::fused});
  kernel.launch(items, a, b, drawn);
  EXPECT_TRUE(repeats(drawn.reshape<1>(drawn.size()), expected.to_vector()));
}

TEST(Draws, AreTheHostsInLoopsAndBranches) {
  expect_the_hosts_draws<float>();
  expect_the_hosts_draws<double>();
}

TEST(Draws, GiveTheDocumentedResultsForBadAndEdgeParameters) {
  ik::Random<double> random(1);
  for (const double bad : {-1.0, -infinity, infinity, not_a_number}) {
    EXPECT_TRUE(std::isnan(random.uniform(0, bad)));
    EXPECT_TRUE(std::isnan(random.normal(0, bad)));
    EXPECT_TRUE(std::isnan(random.gamma(bad)));
    EXPECT_TRUE(std::isnan(random.gamma(1, bad)));
    EXPECT_EQ(random.poisson(bad), -1);
  }
  for (const double bad : {-1.0, 0.0, not_a_number}) EXPECT_TRUE(std::isnan(random.exponential(bad)));
  EXPECT_TRUE(std::isnan(random.normal(infinity, 1)));
  EXPECT_TRUE(std::isnan(random.uniform(-1e308, 1e308)));
  EXPECT_EQ(random.poisson(0x1.1p62), -1);
  EXPECT_EQ(random.integer(5, 5), 5);
  EXPECT_EQ(random.integer(5, -5), 5);
  for (int round = 0; round < 100; ++round) {
    EXPECT_EQ(random.uniform(2, 2), 2);
    EXPECT_EQ(random.uniform(1, 1 + 0x1p-52), 1);
    EXPECT_EQ(random.normal(3, 0), 3);
    EXPECT_EQ(random.exponential(infinity), 0);
    EXPECT_EQ(random.gamma(0), 0);
    EXPECT_EQ(random.gamma(1e300), 1e300);
    EXPECT_EQ(random.poisson(0), 0);
    EXPECT_NEAR(static_cast<double>(random.poisson(0x1p62)), 0x1p62, 0x1p34);
    EXPECT_LT(random.integer(-3, 0U), 0);
  }
}

TEST(Draws, AreFiniteForTheExtremeBits) {
  namespace sampling = ik::detail::sampling;
  EXPECT_EQ(sampling::unit<float>(~0U), 1 - 0x1p-24F);
  EXPECT_EQ(sampling::unit<double>(UINT64_MAX), 1 - 0x1p-53);
  EXPECT_TRUE(same_bits(sampling::exponential<float>(~0U), 0.0F));
  EXPECT_NEAR(sampling::normal_pair<float>(0, 0)[0], -6.7637, 1e-4);
  EXPECT_NEAR(sampling::normal_pair<double>(0, 0)[0], -9.4926, 1e-4);
}

// `draw` makes the same draw from a generator on the host.
template <class F, class Distribution, class Draw>
void expect_filled(const Distribution& distribution, Draw draw, std::size_t length = 301) {
  ik::Random<F> random(5, 6);
  std::vector<typename Distribution::value_type> expected(length);
  for (auto& element : expected) element = draw(random);
  EXPECT_TRUE(repeats(ik::random_array(length, distribution, {5, 6}), expected));
}

TEST(RandomArrays, HoldAGeneratorsSuccessiveDraws) {
  expect_filled<float>(
      ik::Uniform<float>{-1, 3}, [](auto& r) { return r.uniform(-1, 3); }, 4 * wide_launch());
  expect_filled<float>(ik::UniformBits<int64_t>(), [](auto& r) { return r.bits64(); }, 300);
  expect_filled<float>(ik::UniformInteger<int>{INT_MIN, 99}, [](auto& r) { return r.integer(INT_MIN, 99); });
  expect_filled<float>(
      ik::UniformInteger<uint64_t>{7, ~0ULL - 5}, [](auto& r) { return r.integer(7U, ~0ULL - 5); }, 300);
  expect_filled<double>(ik::Normal<double>{1, 2}, [](auto& r) { return r.normal(1, 2); });
  expect_filled<double>(ik::Exponential<double>{4}, [](auto& r) { return r.exponential(4); }, 300);
  expect_filled<float>(ik::Gamma<float>{0.5, 2}, [](auto& r) { return r.gamma(0.5, 2); });
  expect_filled<float>(ik::Poisson<float>{33}, [](auto& r) { return r.poisson(33); });
}

TEST(RandomArrays, AreTheSameInShards) {
  const ik::Normal<float> normal;
  for (const uint64_t first : {uint64_t{0}, UINT64_MAX - 39}) {
    const auto whole = ik::random_array<2>({5, 8}, normal, {.seed = 9, .first = first}).to_vector();
    ik::Random<float> random(9, 0, first / 4);
    EXPECT_EQ(whole[0], random.normal());
    ik::Array<float> sharded(40);
    const ik::DeviceScope in_another_queue{ik::Queue()};
    // Backwards, so that a shard which overran its end would be seen.
    std::size_t end = 40;
    for (const std::size_t begin : {39, 39, 37, 23, 21, 20, 8, 3, 0}) {
      ik::fill_random(sharded.slice(begin, end), normal, {.seed = 9, .first = first + begin});
      EXPECT_TRUE(begin == 0 || sharded.read()[begin - 1] == 0);
      end = begin;
    }
    EXPECT_EQ(sharded.to_vector(), whole);
  }
  EXPECT_TRUE(ik::random_array(0, normal, {}).empty());
}

TEST(RandomArrays, RefuseBadParametersAndKeepTheirElements) {
  ik::Array<float> x{1, 2};
  EXPECT_THAT([&] { ik::fill_random(x, ik::Gamma<float>{-0.1F}, {}); },
              fails_with(IK_ERROR_ARGUMENT,
                         "a gamma distribution needs a finite shape and scale >= 0, but got -0.1 and 1"));
  const auto refused = [](auto distribution, const std::string& text, uint64_t first = 0) {
    const auto make = [&] { ik::random_array(2, distribution, {.first = first}); };
    EXPECT_THAT(make, fails_with(IK_ERROR_ARGUMENT, text));
    EXPECT_THAT(make, fails_with(IK_ERROR_ARGUMENT, "stream_test.cpp:"));
  };
  refused(ik::Uniform<float>{2, 1}, "needs low <= high");
  refused(ik::Uniform<float>{-3e38F, 3e38F}, "a finite distance apart");
  refused(ik::Normal<double>{0, not_a_number}, "but got 0 and nan");
  refused(ik::Exponential<double>{0}, "needs a rate > 0, but got 0");
  refused(ik::Poisson<double>{1e19}, "needs a mean from 0 to 2^62, but got 1e+19");
  refused(ik::UniformInteger<int>{3, 3}, "need low < high, but got 3 and 3");
  refused(ik::Normal<float>(), "2 draws from number 18446744073709551615 on would pass the last", UINT64_MAX);

  const ik_draws draws{};
  const auto refused_in_c = [&](ik_array* array, const ik_distribution& distribution, const char* text) {
    EXPECT_EQ(ik_random_fill(array, &distribution, &draws, nullptr), IK_ERROR_ARGUMENT);
    EXPECT_THAT(ik_last_error(), testing::HasSubstr(text));
  };
  refused_in_c(nullptr, ik::Normal<float>().describe(), "the array is null");
  refused_in_c(x.slice(0, 1).handle(), ik::Normal<double>().describe(), "4 bytes cannot hold elements of 8");
  refused_in_c(x.handle(), {ik_distribution_kind(7), IK_F32, {}, 0, 0}, "no kind of distribution numbered 7");
  refused_in_c(x.handle(), {IK_RANDOM_NORMAL, IK_I32, {}, 0, 0}, "must be IK_F32 or IK_F64");
  refused_in_c(x.handle(), {IK_RANDOM_BITS, IK_U8, {}, 0, 0}, "must be a 32- or 64-bit integer");
  refused_in_c(x.handle(), {IK_RANDOM_INTEGER, IK_U32, {}, -1, 5}, "the bounds -1 and 5 do not fit");
  EXPECT_THAT(x.to_vector(), ElementsAre(1, 2));
}

}  // namespace
