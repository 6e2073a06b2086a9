#include <map>
#include <ranges>

#include "algorithms/data.hpp"

namespace {

TEST(Scan, IsRightAtEveryEdgeOfATile) {
  const std::vector<unsigned> all = random_numbers<unsigned>(long_length());
  for (const std::size_t n : std::vector<std::size_t>{0, 1, 17, 4095, 4096, 4097, 32 * 4096, all.size()}) {
    std::vector<unsigned> numbers(all.data(), all.data() + n);
    const ik::Array<unsigned> x(numbers);
    std::inclusive_scan(numbers.begin(), numbers.end(), numbers.begin());
    EXPECT_TRUE(holds(ik::inclusive_scan(x), numbers)) << n;
  }
}

TEST(Scan, KeepsTheOrderOfAUsersOperator) {
  std::vector<Affine> maps = random_maps(long_length() / 2);
  const ik::Array<Affine> x(maps);
  std::exclusive_scan(maps.begin(), maps.end(), maps.begin(), Affine{3, 5}, compose);
  EXPECT_TRUE(ik::exclusive_scan(x, {3, 5}, compose).to_vector() == maps);
}

TEST(Scan, OfFloatsIsAlikeEverywhere) {
  const std::vector<float> numbers = random_numbers<float>(long_length());
  const Floats x(numbers);
  const Floats totals = alike_everywhere([&] { return ik::inclusive_scan(x); });
  EXPECT_NEAR(totals.read()[x.size() - 1], std::accumulate(numbers.begin(), numbers.end(), 0.0), 0.01);
  const std::vector<float> after_nan = ik::inclusive_scan(Floats{-0.0F, 2, NAN, 1}).to_vector();
  EXPECT_TRUE(same_bits(after_nan[0], -0.0F) && after_nan[1] == 2 && std::isnan(after_nan[3]));
}

TEST(Scan, CountsBools) {
  EXPECT_THAT(ik::exclusive_scan(Ints{5, 0, 7, 1} > 0).to_vector(), ElementsAre(0, 1, 1, 2));
}

TEST(Compact, KeepsTheOrder) {
  std::vector<float> numbers = random_numbers<float>(20'001);
  const Floats x(numbers);
  std::erase_if(numbers, [](float number) { return !(number > 0.3F); });
  EXPECT_TRUE(holds(ik::compact(x, x > 0.3F), numbers));
  EXPECT_TRUE(ik::compact(x, x > 2.0F).empty());
  EXPECT_TRUE(ik::compact(Floats(), Ints()).empty());
  EXPECT_THAT([&] { ik::compact(x, Ints(2)); },
              fails_with(IK_ERROR_ARGUMENT, "the shapes (20001) and (2) do not match"));
}

TEST(ByKey, CombinesEachKeysValuesInOrder) {
  const std::vector<Affine> maps = random_maps(9'001);
  std::vector<std::int8_t> keys = random_numbers<std::int8_t>(maps.size(), 2);
  std::fill(keys.begin() + 4000, keys.end(), 7);
  std::map<std::int8_t, Affine> expected;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    Affine& so_far = expected.try_emplace(keys[i], Affine{1, 0}).first->second;
    so_far = compose(so_far, maps[i]);
  }
  const auto [distinct, totals] =
      ik::reduce_by_key(ik::Array<std::int8_t>(keys), ik::Array<Affine>(maps), compose);
  EXPECT_TRUE(std::ranges::equal(distinct.read(), std::views::keys(expected)));
  EXPECT_TRUE(std::ranges::equal(totals.read(), std::views::values(expected)));
}

TEST(ByKey, TakesBothZerosAndAllNaNsAsOneKey) {
  const auto [keys, sums] = ik::sum_by_key(Floats{NAN, -0.0F, -1, 0, -NAN}, Ints{1, INT_MAX, 4, INT_MAX, 16});
  EXPECT_TRUE(holds(keys, {-1, -0.0F, NAN}));
  EXPECT_THAT(sums.to_vector(), ElementsAre(4, 2LL * INT_MAX, 17));
  EXPECT_TRUE(ik::sum_by_key(Floats(), Ints()).keys.empty());
}

}  // namespace
