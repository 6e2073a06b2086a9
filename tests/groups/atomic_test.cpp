#include <algorithm>
#include <numeric>

#include "groups/each_item.hpp"

namespace {

using testing::ElementsAre;

template <class T>
class Atomics : public testing::Test {};
using AtomicTypes = testing::Types<int, std::uint32_t, std::int64_t, std::uint64_t, float, double>;
TYPED_TEST_SUITE(Atomics, AtomicTypes, );

template <class T>
void update(View<T> cells, const Value<int>& item) {
  ik::atomic_add(cells.ref(0), item);
  ik::atomic_sub(cells.ref(1), 2, ik::Order::release);
  ik::atomic_min(cells.ref(2), item - 7, ik::Order::acquire);
  ik::atomic_max(cells.ref(3), item - 7, {ik::Order::sequential, ik::Scope::system});
}

template <class T>
std::vector<T> updated_by_300() {
  const bool wraps = std::is_unsigned_v<T>;
  return {45'850, 400, static_cast<T>(wraps ? 0 : -7), static_cast<T>(wraps ? -1 : 1000)};
}

TYPED_TEST(Atomics, LoseNoUpdateToAnArray) {
  const ik::Kernel kernel = [](View<TypeParam> cells) { update<TypeParam>(cells, ik::index()); };
  ik::Array<TypeParam> cells{1000, 1000, 1000, 1000};
  kernel.launch(300, cells);
  EXPECT_EQ(cells.to_vector(), updated_by_300<TypeParam>());
}

TYPED_TEST(Atomics, LoseNoUpdateToSharedMemory) {
  const auto kernel = [](auto item) {
    const auto cells = ik::shared<TypeParam, 4>();
    ik::when(item < 4, [&] { cells[item] = 1000; });
    ik::barrier();
    for (auto k : ik::range(item, 300, 100)) update<TypeParam>(cells, k);
    ik::barrier();
    return cells[item % 4];
  };
  EXPECT_TRUE(gives<TypeParam>(100, kernel, [](int item) { return updated_by_300<TypeParam>()[item % 4]; }));
}

TYPED_TEST(Atomics, LeaveEachItemItsRoundsOfALoopThatTheyStart) {
  const auto kernel = [](auto item) {
    const auto cells = ik::shared<TypeParam, 2>();
    ik::when(item < 2, [&] { cells[item] = 0; });
    ik::barrier();
    Value<float> rounds = 0;
    for ([[maybe_unused]] auto k : ik::range(ik::cast<int>(ik::group_count()) * 5)) {
      ik::atomic_max(cells[0], TypeParam{7});
      rounds += 1;
    }
    for ([[maybe_unused]] auto k : ik::range(ik::cast<int>(ik::group_count()) * 5)) {
      ik::atomic_add(cells[1], TypeParam{1});
      rounds += 1;
    }
    return rounds;
  };
  EXPECT_TRUE(gives<float>(5, kernel, always(30)));
}

TYPED_TEST(Atomics, GiveEachOldValueOnce) {
  const ik::Kernel kernel = [](View<TypeParam> cells, View<TypeParam, 2> seen) {
    const auto i = ik::index();
    seen(0, i) = ik::atomic_add(cells.ref(0), 1);
    seen(1, i) = ik::atomic_exchange(cells.ref(1), i + 1);
    auto guess = ik::atomic_load(cells.ref(2), ik::Order::acquire);
    ik::loop_while([] { return Value<bool>(true); },
                   [&] {
                     const auto found = ik::atomic_cas(cells.ref(2), guess, guess + 1);
                     if (ik::break_if(found == guess)) return;
                     guess = found;
                   });
    seen(2, i) = guess;
    ik::when(i == 5, [&] { ik::atomic_store(cells.ref(3), 9, ik::Order::release); });
  };
  ik::Array<TypeParam> cells(4);
  ik::Array<TypeParam, 2> seen({3, 70});
  kernel.launch(70, cells, seen);
  for (std::size_t row = 0; row < 3; ++row) {
    std::vector<TypeParam> values = seen.slice(row, row + 1).to_vector(), expected(71);
    values.push_back(cells.read()[row]);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_THAT(values, testing::UnorderedElementsAreArray(expected)) << row;
  }
  EXPECT_EQ(cells.read()[3], 9);
}

TEST(AtomicBits, AndOrXor) {
  const ik::Kernel kernel = [](View<std::uint64_t> cells) {
    const auto bit = std::uint64_t{1} << ik::index();
    ik::atomic_and(cells.ref(0), ~bit);
    ik::atomic_or(cells.ref(1), bit);
    ik::atomic_xor(cells.ref(2), bit | 1U);
  };
  ik::Array<std::uint64_t> cells{UINT64_MAX, 0, 0};
  kernel.launch(40, cells);
  EXPECT_THAT(cells.to_vector(), ElementsAre(0xffffff0000000000, 0xffffffffff, 0xfffffffffe));
}

TEST(AtomicHistogram, CountsAcrossThreads) {
  const ik::Kernel count = [](View<int> bins) { ik::atomic_add(bins.ref(ik::index() % 3), 1); };
  ik::Array<int> bins(3);
  count.launch(3 * wide_launch() * 8, bins);
  EXPECT_TRUE(repeats(bins, {static_cast<int>(8 * wide_launch())}));
}

// cells[0] is the lock, and cells[1] the count.
void add_one(View<int> cells) {
  ik::atomic_store(cells.ref(1), ik::atomic_load(cells.ref(1)) + 1);
  ik::atomic_exchange(cells.ref(0), 0, ik::Order::release);
}

Value<bool> try_lock(View<int> cells, Given given) {
  return ik::atomic_cas(cells.ref(0), given(0), given(1), ik::Order::acquire) == given(0);
}

TEST(SpinLocks, ReleasedInsideTheLoop) {
  for (const Given given : constant_and_loaded) {
    SCOPED_TRACE(given.is_loaded);
    const ik::Kernel count = [&](View<int> cells) {
      Value<bool> done = false;
      ik::loop_while([&] { return !done; },
                     [&] {
                       ik::when(try_lock(cells, given), [&] {
                         add_one(cells);
                         done = true;
                       });
                     });
    };
    ik::Array<int> cells(2);
    count.launch(100, cells);
    EXPECT_THAT(cells.to_vector(), ElementsAre(0, 100));
  }
}

TEST(SpinLocks, ReleasedAfterTheLoopWorkOrAreRefused) {
  for (const Given given : constant_and_loaded) {
    SCOPED_TRACE(given.is_loaded);
    for (const int cooperation : {0, 1, 2}) {
      const ik::Kernel count = [&](View<int> cells) {
        if (cooperation == 1) ik::barrier();
        if (cooperation == 2) ik::warp_sync();
        ik::loop_while([&] { return !try_lock(cells, given); }, [] {});
        add_one(cells);
      };
      ik::Array<int> cells(2);
      try {
        count.launch(ik::groups(2, 50), cells);
        EXPECT_THAT(cells.to_vector(), ElementsAre(0, 100));
      } catch (const ik::Error& error) {
        EXPECT_TRUE(cooperation == 2 || ik::default_device().is_gpu()) << error.what();
        EXPECT_THAT(error.what(),
                    testing::AllOf(testing::HasSubstr("atomic_test.cpp:"), testing::HasSubstr("lock")));
      }
    }
  }
}

TEST(SpinLocks, MayBeReleasedThroughAnotherIndex) {
  if (ik::default_device().is_gpu() && ik::default_device().backend() != "cuda")
    GTEST_SKIP() << "it may run in step";
  const ik::Kernel count = [](View<int> cells, Value<int> zero) {
    ik::loop_while([&] { return ik::atomic_cas(cells.ref(zero), 0, 1, ik::Order::acquire) != 0; }, [] {});
    ++cells[1];
    ik::atomic_exchange(cells.ref(0), 0, ik::Order::release);
  };
  ik::Array<int> cells(2);
  count.launch(100, cells, 0);
  EXPECT_THAT(cells.to_vector(), ElementsAre(0, 100));
}

TEST(SpinLocks, ThatExpectWhatTheyLastSawEnd) {
  if (ik::default_device().is_gpu() && ik::default_device().backend() != "cuda")
    GTEST_SKIP() << "it may run in step";
  const ik::Kernel count = [](View<int> cells) {
    Value<int> expected = 0;
    ik::loop_while([] { return Value<bool>(true); },
                   [&] {
                     const Value<int> seen =
                         ik::atomic_cas(cells.ref(0), expected, expected | 1, ik::Order::acquire);
                     ik::when(seen == expected, [&] { ik::break_if(seen == 0); });
                     expected = seen;
                   });
    add_one(cells);
  };
  ik::Array<int> cells(2);
  count.launch(100, cells);
  EXPECT_THAT(cells.to_vector(), ElementsAre(0, 100));
}

TEST(SpinLocks, GiveEachItemItsOwnViewOfOneAddress) {
  if (ik::default_device().is_gpu() && ik::default_device().backend() != "cuda")
    GTEST_SKIP() << "it may run in step";
  const ik::Kernel take_tickets = [](View<int> cells, View<int> tickets) {
    ik::loop_while([&] { return !try_lock(cells, Given{}); }, [] {});
    const auto ticket = cells[1]++;
    ik::atomic_exchange(cells.ref(0), 0, ik::Order::release);
    ik::barrier();
    tickets[ticket] += 1;
  };
  ik::Array<int> cells(2), tickets(40);
  take_tickets.launch(ik::groups(1, 40), cells, tickets);
  EXPECT_TRUE(repeats(tickets, {1}));
}

TEST(OldIdioms, AReductionWithAVolatileTail) {
  if (ik::default_device().description().starts_with("Fake"))
    GTEST_SKIP() << "emulated threads do not run in step";
  for (const Given given : constant_and_loaded) {
    SCOPED_TRACE(given.is_loaded);
    const auto sum = [&](auto item) {
      const auto slots = ik::shared<int, 64>();
      slots[item] = item;
      ik::barrier();
      ik::when(item < given(32), [&] {
        for (int stride = 32; stride > 0; stride /= 2) {
          const auto own = ik::atomic_load(slots.ref(item));
          ik::atomic_store(slots.ref(item), own + ik::atomic_load(slots.ref(item + given(stride))));
        }
      });
      ik::barrier();
      return slots[0];
    };
    EXPECT_TRUE(gives(64, sum, always(2016)));
  }
}

TEST(OldIdioms, AReductionFinishedByTheLastGroup) {
  for (const Given given : constant_and_loaded) {
    SCOPED_TRACE(given.is_loaded);
    const ik::Kernel sum = [&](View<int> partial, View<int> finished, View<int> total) {
      const auto is_first = ik::local_index() == given(0);
      const auto odd_items = ik::barrier_count(ik::index() % 2 == 1);
      Value<bool> is_last = false;
      ik::when(is_first, [&] {
        partial[ik::group_index()] = odd_items;
        ik::fence();
        is_last = ik::atomic_add(finished.ref(0), given(1)) == given(199);
      });
      ik::when(ik::barrier_any(is_last), [&] {
        ik::fence();
        for (auto k : ik::range(ik::local_index(), partial.size(), ik::group_size()))
          ik::atomic_add(total.ref(0), ik::atomic_load(partial.ref(k)));
      });
    };
    ik::Array<int> partial(200), finished(1), total(1);
    sum.launch(ik::groups(200, 64), partial, finished, total);
    EXPECT_EQ(total.read()[0], 6400);
  }
}

}  // namespace
