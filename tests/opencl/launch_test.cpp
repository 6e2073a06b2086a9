// What this back end does in a way of its own: pointers, arguments, and the shapes of groups.
#include <numeric>

#include "support/each.hpp"

namespace {

using ik::detail::emit;

// Stores through what `detour` makes of an array's address.
template <class Detour>
void store_through(Detour detour) {
  const ik::Kernel kernel = [&](View<int> y) {
    const ik_value pointer = detour(y[0].address());
    emit("store", IK_VOID, {pointer, ik::detail::constant(1)}, {4});
  };
  kernel.launch(1, ik::Array<int>(2));
}

TEST(Pointers, MustTraceBackToAnArgument) {
  const auto refusal = [](const std::string& cause) {
    return testing::AllOf(fails_with(IK_ERROR_KERNEL, "launch_test.cpp:"),
                          fails_with(IK_ERROR_KERNEL, cause));
  };
  EXPECT_THAT([] { store_through([](ik_value y) { return emit("load", IK_PTR_GLOBAL, {y}, {8}); }); },
              refusal("keeps a pointer in memory"));
  EXPECT_THAT(
      [] {
        store_through(
            [](ik_value y) { return emit("convert", IK_PTR_GLOBAL, {emit("load", IK_U64, {y}, {8})}); });
      },
      refusal("makes a pointer from a number"));
  EXPECT_THAT([] { store_through([](ik_value y) { return emit("convert", IK_PTR, {y}); }); },
              refusal("whose address space is not known"));
}

TEST(Arguments, MayPassTheDevicesLimitForThem) {
  static constexpr std::uint32_t count = 900;
  const ik::Module module(ik::detail::build_module([] {
    ik::detail::check(ik_build_begin_kernel("copy", IK_FLOAT_EXACT));
    const ik_parameter table{IK_PTR_PARAMETER, IK_VOID, 4 * count, 4}, array{IK_PTR_GLOBAL, IK_I32, 4, 4};
    ik_value from = 0, to = 0;
    ik::detail::check(ik_build_parameter(&table, &from));
    ik::detail::check(ik_build_parameter(&array, &to));
    const ik_value i = emit("index", IK_I64, {}, {0});
    const ik_value value = emit("load", IK_I32, {emit("offset", IK_PTR_PARAMETER, {from, i}, {4})}, {4});
    emit("store", IK_VOID, {emit("offset", IK_PTR_GLOBAL, {to, i}, {4}), value}, {4});
    ik::detail::check(ik_build_end_function(nullptr, 0));
  }));
  ik_kernel* kernel = nullptr;
  ASSERT_EQ(ik_kernel_create(module.handle(), "copy", &kernel), IK_OK) << ik_last_error();
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 7);
  ik::Array<int> y(count);
  std::array<ik_argument, 2> arguments{};
  arguments[0].bytes = numbers.data();
  arguments[0].size = 4 * count;
  arguments[1].array = y.handle();
  EXPECT_EQ(ik_launch(kernel, nullptr, &ik::Grid(count).grid(), arguments.data(), 2, nullptr), IK_OK)
      << ik_last_error();
  ik_kernel_release(kernel);
  EXPECT_EQ(y.to_vector(), numbers);
}

TEST(Grids, RunEachItemOnceWhetherOrNotTheyDivideEvenly) {
  const ik::Kernel count = [](View<int, 2> y) {
    const auto [row, column] = ik::index<2>();
    y(row, column) += 1;
  };
  for (const auto& [rows, columns] :
       {std::pair{256, 512}, {257, 512}, {256, 513}, {1, 1 << 16}, {1 << 15, 4}}) {
    ik::Array<int, 2> y({rows + 1, columns + 1});
    count.launch({rows, columns}, y);
    const auto host = y.read();
    int wrong = 0;
    for (int row = 0; row <= rows; ++row) {
      for (int column = 0; column <= columns; ++column)
        wrong += host(row, column) != (row < rows && column < columns);
    }
    EXPECT_EQ(wrong, 0) << rows << " by " << columns;
  }
}

}  // namespace
