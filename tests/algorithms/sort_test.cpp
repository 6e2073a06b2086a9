#include "algorithms/data.hpp"

namespace {

// Ties go by place, which is what a stable sort does.
template <class T, class Less>
std::vector<int64_t> sorting_order(const std::vector<T>& keys, Less less) {
  std::vector<int64_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](int64_t a, int64_t b) {
    return less(keys[a], keys[b]) || (!less(keys[b], keys[a]) && a < b);
  });
  return order;
}

template <class T>
void expect_sorted(std::vector<T> keys) {
  const ik::Array<T> x(keys), sorted = ik::sort(x);
  EXPECT_TRUE(holds(x, keys));
  std::ranges::sort(keys);
  EXPECT_TRUE(holds(sorted, keys)) << keys.size() << " keys of " << sizeof(T) << " bytes";
}

TEST(Sort, IsRightAtEveryEdgeOfATile) {
  for (const std::size_t n : std::vector<std::size_t>{0, 1, 2, 33, 5120, 5121, long_length() / 8})
    expect_sorted(random_numbers<unsigned>(n));
  expect_sorted(std::vector(6000, UINT32_MAX));
}

TEST(Sort, TakesEveryWidthAndSign) {
  expect_sorted(random_numbers<std::int16_t>(9001));
  expect_sorted(random_numbers<double>(3100));
  EXPECT_THAT(ik::sort(Ints{1, 0, 1} > 0).to_vector(), ElementsAre(false, true, true));
}

TEST(Sort, PutsNaNsLastAndKeepsZerosInOrder) {
  const Floats x{NAN, 0, INFINITY, -0.0F, -NAN, -1e-45F, 0, -INFINITY};
  EXPECT_THAT(ik::argsort(x).to_vector(), ElementsAre(7, 5, 1, 3, 6, 2, 0, 4));
  EXPECT_TRUE(
      holds(ik::sort(x, ik::SortOrder::descending), {INFINITY, 0, -0.0F, 0, -1e-45F, -INFINITY, NAN, NAN}));
}

TEST(Sort, IsStableAndMovesStructs) {
  const std::vector<std::int8_t> keys = random_numbers<std::int8_t>(20'011);
  const std::vector<Affine> maps = random_maps(keys.size());
  std::vector<Affine> expected;
  for (const int64_t place : sorting_order(keys, std::greater<>())) expected.push_back(maps[place]);
  EXPECT_TRUE(
      ik::sort_by_key(ik::Array<std::int8_t>(keys), ik::Array<Affine>(maps), ik::SortOrder::descending)
          .values.to_vector() == expected);
  EXPECT_THAT([] { ik::sort_by_key(Ints(2), Ints(3)); },
              fails_with(IK_ERROR_ARGUMENT, "the keys have the shape (2), and the values (3)"));
}

TEST(Sort, TakesAUsersComparison) {
  const auto less = [](const auto& a, const auto& b) { return a.shift % 97U < b.shift % 97U; };
  for (const std::size_t n : {0, 1, 2, 3, 16, 17, 1000, 2049}) {
    const std::vector<Affine> maps = random_maps(n);
    EXPECT_TRUE(holds(ik::argsort(ik::Array<Affine>(maps), less), sorting_order(maps, less))) << n;
  }
}

TEST(Sort, NeedsOneSpareCopy) {
  const ik::Array<unsigned> x = ik::Array<unsigned>(random_numbers<unsigned>(30'000)) + 0U;
  ik::trim_memory();
  const std::uint64_t before = ik_count(IK_COUNT_ALLOCATIONS);
  ik::sort(x ^ 5U);
  // The result, its twin, the counts, and the totals of their scan.
  EXPECT_EQ(ik_count(IK_COUNT_ALLOCATIONS) - before, 4U);
}

TEST(Sort, LosesNothingToAComparisonThatContradictsItself) {
  const Floats x{5, 1, 4, 8, 3, 12, 11, 17, 14, 6, 10, 2, 9, 16, NAN, 7, 13};
  EXPECT_THAT([&] { ik::sort(x, std::less<>()); },
              fails_with(IK_ERROR_ARGUMENT, "must be a strict weak order"));
}

}  // namespace
