// isokern/c/memory.h
#include <numeric>

#include "isokern/c/memory.h"
#include "runtime/fixture.hpp"

namespace {

using ik::detail::check;
using Numbers = std::vector<int>;

class PlainMemory : public WithKernels {
 protected:
  ~PlainMemory() override {
    for (void* address : owned) EXPECT_EQ(ik_memory_release(address), IK_OK);
  }

  int* allocate(std::size_t length, ik_memory_kind kind = IK_MEMORY_DEVICE) {
    check(ik_memory_allocate(device, kind, length * sizeof(int), &owned.emplace_back()));
    return static_cast<int*>(owned.back());
  }
  int* holding(const Numbers& values, ik_memory_kind kind = IK_MEMORY_DEVICE) {
    int* made = allocate(values.size(), kind);
    copy(made, values.data(), values.size());
    return made;
  }
  void copy(int* to, const int* from, std::size_t length) {
    check(ik_memory_copy(queue.handle(), to, from, length * sizeof(int)));
  }
  Numbers read(const int* address, std::size_t length) {
    Numbers values(length);
    copy(values.data(), address, length);
    return values;
  }
  std::uint64_t fact(ik_device_fact which) const {
    std::uint64_t value = 0;
    check(ik_device_query(device, which, &value));
    return value;
  }

  // For a kernel of views. Each view's length is that of the grid.
  template <class Kernel>
  ik_status launch(const Kernel& kernel, std::uint64_t length, const std::vector<const void*>& addresses) {
    std::vector<ik_argument> arguments;
    auto next = addresses.begin();
    while (const ik_parameter_info* info = ik_kernel_parameter(kernel.handle(), arguments.size())) {
      arguments.push_back(info->parameter.type == IK_PTR_GLOBAL
                              ? ik_argument{nullptr, *next++, IK_ARGUMENT_IS_ADDRESS}
                              : ik_argument{nullptr, &length, sizeof length});
    }
    const ik_grid grid{1, {length}, {}, 0, queue.handle()};
    return ik_launch(kernel.handle(), device, &grid, arguments.data(), arguments.size(), nullptr);
  }

  ik_device* const device = ik::default_device().handle();
  const ik::Queue queue;
  std::vector<void*> owned;
};

TEST_F(PlainMemory, IsAlignedAndFoundFromAnyOfItsAddresses) {
  for (const ik_memory_kind kind : {IK_MEMORY_DEVICE, IK_MEMORY_PINNED, IK_MEMORY_MANAGED}) {
    int* start = allocate(64, kind);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(start) % 256, 0U);
    ik_memory_info info{};
    for (const int offset : {0, 63, 64}) {
      check(ik_memory_find(start + offset, &info));
      EXPECT_EQ(std::tuple(info.kind, info.device, info.start, info.size),
                std::tuple(kind, device, start, 256U));
    }
    for (const int offset : {-1, 65}) {
      check(ik_memory_find(start + offset, &info));
      EXPECT_EQ(info.kind, IK_MEMORY_UNKNOWN);
    }
  }
}

TEST_F(PlainMemory, CopiesAndFillsBetweenAllKindsKeepTheQueuesOrder) {
  const auto kinds = {IK_MEMORY_DEVICE, IK_MEMORY_PINNED, IK_MEMORY_MANAGED};
  for (const ik_memory_kind first : kinds) {
    for (const ik_memory_kind second : kinds) {
      int *from = holding({1, 2, 3, 4}, first), *to = holding({5, 6, 7, 8}, second);
      check(ik_memory_fill(queue.handle(), from + 2, 0xff, sizeof(int)));
      copy(to + 1, from + 1, 2);
      check(ik_memory_fill(queue.handle(), from, 0, 4 * sizeof(int)));
      EXPECT_THAT(read(to, 4), ElementsAre(5, 2, -1, 8)) << first << " to " << second;
    }
  }
}

TEST_F(PlainMemory, LargeCopiesAndFillsReachTheLastByte) {
  Numbers values((5 << 20) / sizeof(int) + 3);
  std::iota(values.begin(), values.end(), 1);
  int* memory = holding(values);
  EXPECT_TRUE(read(memory, values.size()) == values);
  check(ik_memory_fill(queue.handle(), memory + 1, 0, (values.size() - 2) * sizeof(int)));
  std::fill(values.begin() + 1, values.end() - 1, 0);
  EXPECT_TRUE(read(memory, values.size()) == values);
}

TEST_F(PlainMemory, RefusesWhatIsOutOfBounds) {
  int* memory = holding({1, 2});
  EXPECT_EQ(ik_memory_fill(queue.handle(), memory + 1, 0, 5), IK_ERROR_ARGUMENT);
  EXPECT_STREQ(ik_last_error(), "5 bytes at offset 4 go past the end of a buffer of 8");
  EXPECT_EQ(ik_memory_copy(queue.handle(), nullptr, memory, 4), IK_ERROR_ARGUMENT);
  EXPECT_EQ(ik_memory_release(memory + 1), IK_ERROR_ARGUMENT);
  void* none = nullptr;
  EXPECT_EQ(ik_memory_allocate(device, IK_MEMORY_DEVICE, UINT64_MAX, &none), IK_ERROR_OUT_OF_MEMORY);
  EXPECT_EQ(ik_memory_allocate(device, IK_MEMORY_REGISTERED, 4, &none), IK_ERROR_ARGUMENT);
  EXPECT_EQ(launch(add, 1, {reinterpret_cast<char*>(memory) + 1, memory}), IK_ERROR_ARGUMENT);
  EXPECT_THAT(ik_last_error(), HasSubstr("argument 1 is not aligned to 4 bytes"));
  EXPECT_THAT(read(memory, 2), ElementsAre(1, 2));
}

TEST_F(PlainMemory, KernelsTakeInteriorAddresses) {
  int *x = holding({1, 2, 3, 4}), *y = holding({10, 20, 30, 40});
  check(launch(add, 2, {x + 2, y + 1}));
  EXPECT_THAT(read(y, 4), ElementsAre(10, 23, 34, 40));
}

TEST_F(PlainMemory, AnAddressJustPastABufferStillAliasesIt) {
  // Gives 3x for separate buffers, and 4x for one.
  const ik::Kernel<void(View<const int>, View<int>)> double_and_add = [](View<const int> end, View<int> y) {
    const auto i = ik::index();
    y[i] = 2 * end[i - y.size()];
    y[i] += end[i - y.size()];
  };
  const std::size_t length = 256;
  int *x = holding(Numbers(length, 1)), *y = allocate(length);
  check(launch(double_and_add, length, {x + length, y}));
  EXPECT_THAT(read(y, length), Each(3));
  check(launch(double_and_add, length, {x + length, x}));
  EXPECT_THAT(read(x, length), Each(4));
}

TEST_F(PlainMemory, ANegativeIndexCrossesMoreThanFourGibibytes) {
  if (on_a_gpu(1) != 0) GTEST_SKIP() << "only the host has so much memory for nothing";
  constexpr std::int64_t far = std::int64_t{1} << 30;
  const ik::Kernel<void(View<const int>, View<char>)> store = [](View<const int> x, View<char> y) {
    y[ik::cast<std::int64_t>(x[ik::index()]) * -4] = char{7};
  };
  void* huge = nullptr;
  if (ik_memory_allocate(device, IK_MEMORY_DEVICE, 4 * far + 1, &huge) != IK_OK)
    GTEST_SKIP() << ik_last_error();
  owned.push_back(huge);
  check(launch(store, 1, {holding({far}), static_cast<char*>(huge) + 4 * far}));
  EXPECT_EQ(*static_cast<char*>(huge), 7);
}

TEST_F(PlainMemory, TheHostAndKernelsShareManagedMemory) {
  int* both = allocate(4, IK_MEMORY_MANAGED);
  std::iota(both, both + 4, 1);
  check(launch(add, 2, {both, both + 2}));
  queue.synchronize();
  EXPECT_THAT(Numbers(both, both + 4), ElementsAre(1, 2, 4, 6));
}

TEST_F(PlainMemory, KernelsUsePinnedAndRegisteredMemoryOrRefuseIt) {
  Numbers mine{1, 2};
  check(ik_memory_register(device, mine.data(), 2 * sizeof(int)));
  EXPECT_EQ(ik_memory_register(device, &mine[1], sizeof(int)), IK_ERROR_ARRAY_IN_USE);
  ik_memory_info info{};
  check(ik_memory_find(mine.data(), &info));
  const bool maps = fact(IK_FACT_MAPS_HOST_MEMORY) != 0;
  EXPECT_EQ(info.start_in_kernels != nullptr, maps);
  EXPECT_EQ(launch(add, 2, {holding({10, 20}, IK_MEMORY_PINNED), maps ? info.start_in_kernels : mine.data()}),
            maps ? IK_OK : IK_ERROR_ARGUMENT);
  check(ik_memory_release(mine.data()));
  EXPECT_EQ(mine, (maps ? Numbers{11, 22} : Numbers{1, 2}));
}

TEST_F(PlainMemory, AnArraysAddressHoldsItsContents) {
  Ints array{1, 2, 3};
  check(ik_memory_of_array(device, array.handle(), &owned.emplace_back()));
  int* address = static_cast<int*>(owned.back());
  check(launch(add, 3, {holding({10, 10, 10}), address}));
  queue.synchronize();
  scale.launch(3, 2, array);
  check(ik_device_synchronize(device));
  EXPECT_THAT(read(address, 3), ElementsAre(22, 24, 26));
}

TEST_F(PlainMemory, ABufferFromThePoolIsNoLongerWrittenByItsOldArray) {
  check(ik_trim_memory());
  {
    Ints old(192);  // as large as 64 with their padding
    fill.launch(192, 9, old);
  }
  const Rise allocations(IK_COUNT_ALLOCATIONS);
  int* reused = holding(Numbers(64, 1));
  EXPECT_EQ(allocations(), 0U);
  queue.synchronize();
  check(ik_device_synchronize(device));
  EXPECT_THAT(read(reused, 64), Each(1));
}

TEST_F(PlainMemory, DevicesTellTheirSize) {
  EXPECT_GT(fact(IK_FACT_PROCESSORS), 0U);
  EXPECT_GT(fact(IK_FACT_FREE_BYTES), 0U);
  EXPECT_LE(fact(IK_FACT_FREE_BYTES), fact(IK_FACT_TOTAL_BYTES));
}

}  // namespace
