// Compiling, loading and launching.
#include <cstdlib>

#include "cuda/host/fixture.hpp"

namespace {

using ik::View;
using Launches = OnTheFakeDriver;

TEST_F(Launches, AGridWithTooManyRowsIsSplit) {
  if (ran_in_child()) return;
  constexpr std::int64_t rows_in_one_launch = 65'535 * 256;
  const ik::Kernel count_the_last = [](View<int> runs) {
    const auto from_end = ik::grid_size<2>()[0] - 1 - ik::index<2>()[0];
    ik::when(from_end < runs.size(), [&] { runs[from_end] += 1; });
  };
  Ints runs(1000);
  count_the_last.launch({rows_in_one_launch + 500, 1}, runs);
  EXPECT_THAT(runs.to_vector(), Each(1));
  EXPECT_EQ(counts().launches, 2);
}

TEST_F(Launches, AGridWithTooManyPlanesIsSplit) {
  if (ran_in_child()) return;
  const ik::Kernel count = [](View<std::uint8_t> runs) { runs[ik::index<3>()[0]] += 1; };
  ik::Array<std::uint8_t> runs(65'535 * 64 + 3);
  count.launch({runs.size(), 1, 1}, runs);
  EXPECT_EQ(std::ranges::count(runs.read(), 1), runs.size());
  EXPECT_EQ(counts().launches, 2);
}

// These would take hours to emulate, so the threads are only counted.
TEST_F(Launches, AGridThatIsTooLongOnSeveralAxesIsSplit) {
  if (ran_in_child({{"FAKE_CUDA_SKIP_KERNELS", "1"}})) return;
  const ik::Kernel one_item_a_thread = [](View<int> y) { y[0] = 1; };
  Ints y(1);
  one_item_a_thread.launch(std::int64_t{1} << 40, y);
  EXPECT_EQ(counts().launches, 3);
  EXPECT_EQ(counts().threads, std::uint64_t{1} << 40);
  one_item_a_thread.launch({1 << 17, 1 << 20, 32}, y);
  EXPECT_EQ(counts().launches, 3 + 9);
  EXPECT_EQ(counts().threads, (std::uint64_t{1} << 40) + (std::uint64_t{1} << 42));
}

TEST_F(Launches, AnExpressionStartsItsLoadsBeforeItsArithmetic) {
  if (ran_in_child()) return;
  const TemporaryFolder texts;
  set_variable("FAKE_CUDA_PTX_DIR", texts.path());
  const ik::Array<float> a{6, 8}, b{3, 2}, c{1, 1};
  const ik::Array<float> result = a / b + c;
  EXPECT_THAT(result.to_vector(), ElementsAre(3, 5));
  const std::string ptx = read_file(std::filesystem::directory_iterator(texts.path())->path().string());
  ASSERT_THAT(ptx, testing::AllOf(HasSubstr("ld.global"), HasSubstr("div.rn")));
  EXPECT_LT(ptx.rfind("ld.global"), ptx.find("div.rn"));
}

TEST_F(Launches, AFailedCompilationShowsTheDriversLog) {
  if (ran_in_child({{"FAKE_CUDA_COMPILE_ERROR", "ptxas fatal: out of registers"}})) return;
  Ints y{1, 2};
  const auto launch = [&] { scale.launch(2, 3, y); };
  EXPECT_THAT(launch,
              fails_with(IK_ERROR_DEVICE,
                         "cannot compile \"scale\" (the driver's log: ptxas fatal: out of registers)"));
  EXPECT_THAT(y.to_vector(), ElementsAre(1, 2));
  set_variable("FAKE_CUDA_COMPILE_ERROR", {});
  launch();
  EXPECT_THAT(y.to_vector(), ElementsAre(3, 6));
}

TEST_F(Launches, AKernelsFaultIsAnErrorWhenItsResultIsRead) {
  if (ran_in_child({}, "an access is outside this GPU's allocations")) return;
  Ints y(4);
  fill.launch(1000, 1, y);
  EXPECT_THAT([&] { y.read(); }, fails_with(IK_ERROR_DEVICE, "an illegal memory access was encountered"));
  Ints other{2};
  scale.launch_on(ik::Device("interp"), 1, 3, other);
  EXPECT_EQ(other.read()[0], 6);
}

TEST_F(Launches, AKernelThatIsMadeAgainIsNotLoadedAgain) {
  if (ran_in_child()) return;
  Ints y(1);
  for (int i = 0; i < 10; ++i) add_constant(1).launch(1, y);
  EXPECT_EQ(y.read()[0], 10);
  EXPECT_EQ(counts().loaded_modules, 1);
}

TEST_F(Launches, DeadKernelsAreUnloadedAndLiveOnesAreNot) {
  if (ran_in_child({{"FAKE_CUDA_PTX_DIR", {}}})) return;
  Ints y{1};
  scale.launch(1, 0, y);
  for (int amount = 1; amount <= 200; ++amount) add_constant(amount).launch(1, y);
  scale.launch(1, 2, y);
  EXPECT_EQ(y.read()[0], 200 * 201);
  EXPECT_LT(counts().loaded_modules, 100);
}

}  // namespace
