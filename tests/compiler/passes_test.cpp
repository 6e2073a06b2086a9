// The shapes of code that speed depends on. tests/language checks that the results are right.
#include <regex>

#include "support/errors.hpp"

namespace {

using ik::Value;
using ik::View;

std::ptrdiff_t count(const std::string& text, const char* pattern) {
  const std::regex expression(pattern);
  return std::distance(std::sregex_iterator(text.begin(), text.end(), expression), std::sregex_iterator());
}

template <class T>
void triad(Value<T> a, View<const T> x, View<const T> y, View<T> out) {
  const auto i = ik::index();
  out[i] = a * x[i] + y[i];
}

TEST(Cuda, MergesItemsIntoSixteenByteAccesses) {
  const std::string floats = ik::Kernel(triad<float>).show("cuda"),
                    doubles = ik::Kernel(triad<double>).show("cuda");
  EXPECT_EQ(count(floats, R"(ld\.global\.nc\.v4\.f32)"), 2);
  EXPECT_EQ(count(floats, R"(st\.global\.v4\.f32)"), 1);
  EXPECT_EQ(count(doubles, R"(ld\.global\.nc\.v2\.f64)"), 2);
  EXPECT_EQ(count(floats, R"(fma|(add|mul)\.f32)"), 0);
}

TEST(Cuda, MergesThroughAnIntIndexAndRows) {
  const ik::Kernel copy = [](View<const float, 2> in, View<float> out) {
    const auto [row, column] = ik::index<2>();
    out[ik::cast<int>(row * in.extent(1) + column)] = in(row, column);
  };
  EXPECT_EQ(count(copy.show("cuda"), R"(\.v4\.f32)"), 2);
}

TEST(Cuda, KeepsTheReadOnlyPathFromWhatItWrites) {
  const ik::Kernel in_place = [](View<float> y) { y[ik::index()] *= 2; };
  EXPECT_EQ(count(in_place.show("cuda"), R"(\.nc)"), 0);
}

TEST(Cuda, DividesIndicesIn32Bits) {
  const ik::Kernel rows = [](View<int, 2> out) { out[ik::index()] = ik::index() / out.extent(1); };
  EXPECT_EQ(count(rows.show("cuda"), R"(div\.s64)"), 0);
  EXPECT_GT(count(rows.show("cuda"), R"(div\.s32)"), 0);
}

TEST(Cuda, DividesByConstantsWithoutDividing) {
  const ik::Kernel digits = [](View<int> x, View<std::uint64_t> y) {
    x[ik::index()] /= 2;
    y[ik::index()] %= 10;
  };
  EXPECT_EQ(count(digits.show("cuda"), R"((div|rem)\.)"), 0);
}

TEST(Cuda, OverlapsTheLoadsOfALoopOfAnyLength) {
  const ik::Kernel sum = [](View<const int> ends, View<const float> x, View<float> y) {
    Value<float> total = 0;
    for (auto k : ik::range(ends[ik::index()])) total += x[k];
    y[ik::index()] = total;
  };
  EXPECT_EQ(count(sum.show("cuda"), R"(ld\.global\.nc\.f32)"), 4 + 1);
}

TEST(Cuda, KeepsABusyLocalArrayInSharedMemoryAndLoadsEachElementOnce) {
  const ik::Kernel smooth = [](Value<int> length, View<float> y) {
    ik::LocalArray<Value<float>, 100> row;
    row[length] = y[ik::index()];
    for (auto k : ik::range(length)) row[k] += row[k + 1];
    y[ik::index()] = row[0];
  };
  EXPECT_EQ(count(smooth.show("cuda"), R"(\.local)"), 0);
  EXPECT_EQ(count(smooth.show("cuda"), R"(ld\.shared)"), 9 + 4 + 2 + 1);
}

TEST(Cuda, KeepsTheAssemblersLoopsOfSharedAtomicsApart) {
  const ik::Kernel total = [](Value<float> x, Value<std::int64_t> n) {
    ik::atomic_add(ik::shared<float, 1>()[0], x);
    ik::atomic_max(ik::shared<std::int64_t, 1>()[0], n);
  };
  EXPECT_EQ(count(total.show("cuda"), R"(ld\.volatile\.shared.*\n *atom\.shared\.(add|max))"), 2);
}

TEST(Cuda, UnrollsALoopThatHalvesAConstant) {
  const ik::Kernel sum = [](View<int> x) {
    Value<int> part = x[ik::index()], distance = 16;
    ik::loop_while([&] { return distance > 0; },
                   [&] {
                     part += ik::shuffle_down(part, distance);
                     distance /= 2;
                   });
    x[ik::index()] = part;
  };
  EXPECT_EQ(count(sum.show("cuda"), "shfl"), 5);
  EXPECT_EQ(count(sum.show("cuda"), "setp"), 0);
}

TEST(Vectors, TheMainLoopHasNoMaskAndNoGather) {
  const std::string code = ik::Kernel(triad<float>).show("cpu");
  const std::string main_loop = code.substr(0, code.find("void @partial"));
  EXPECT_EQ(count(main_loop, R"(= load <\d+ x float>)"), 2);
  EXPECT_EQ(count(main_loop, "masked"), 0);
  EXPECT_EQ(count(code, "gather|scatter"), 0);
}

TEST(Vectors, UniformControlFlowStaysUnmasked) {
  const ik::Kernel sum = [](Value<int> n, View<const float, 2> in, View<float> out) {
    for (auto k : ik::range(n)) ik::when(k % 2 == 0, [&] { out[ik::index()] += in(k, ik::index()); });
  };
  const std::string code = sum.show("interp");
  EXPECT_EQ(count(code, "= any|= select|masked_"), 0);
  EXPECT_EQ(count(code, "vector_load"), 2);
}

TEST(Vectors, GridStrideLoopsAndLocalArraysAreAdjacent) {
  const ik::Kernel kernel = [](Value<int> slot, View<float> data) {
    ik::LocalArray<Value<float>, 100> local;
    for (auto i : ik::range(ik::index(), data.size(), ik::grid_size())) data[i] = local[slot] += data[i];
  };
  EXPECT_EQ(count(kernel.show("interp"), "masked_| (load|store) "), 0);
}

TEST(Vectors, ShortRunsOfDifferentLengthsAreLeftScalarUnlessThereIsWork) {
  const auto show = [](bool has_work) {
    return ik::Kernel([=](View<const int> starts, View<const float> x, View<float> y) {
             const auto row = ik::index();
             Value<float> sum = 0;
             for (const auto k : ik::range(starts[row], starts[row + 1]))
               sum += has_work ? ik::exp(x[k]) : x[k] * 2;
             y[row] = sum;
           })
        .show("cpu");
  };
  EXPECT_EQ(count(show(false), "gather"), 0);
  EXPECT_GT(count(show(true), "gather"), 0);
}

TEST(Vectors, ALargeKernelIsCalledFromTheLoopAndHasShortBlocks) {
  const ik::Kernel large = [](View<float> y) {
    for (int k = 0; k < 1200; ++k) y[ik::index() + 64 * k] += 1;
  };
  const std::string code = large.show("cpu");
  EXPECT_NE(code.find("noinline"), std::string::npos);
  EXPECT_NE(code.find("icmp eq i64 %x, -"), std::string::npos);
  EXPECT_EQ(ik::Kernel(triad<float>).show("cpu").find("noinline"), std::string::npos);
}

TEST(Simplify, SharesValuesAndDropsDeadLoads) {
  const ik::Kernel kernel = [](View<const float> x, View<const float> unused, View<float> out) {
    const auto i = ik::index();
    [[maybe_unused]] const auto dead = unused[i];
    out[i] = ik::sqrt(x[i]) + ik::sqrt(x[i]) * (Value<float>(2) + 3);
  };
  const std::string code = kernel.show("interp");
  EXPECT_EQ(count(code, "= sqrt"), 1);
  EXPECT_EQ(count(code, "constant 0x1.4p2"), 1);
  EXPECT_EQ(ik_kernel_parameter(kernel.handle(), 2)->reads, 0);
  EXPECT_EQ(ik_kernel_parameter(kernel.handle(), 4)->reads, 0);
}

}  // namespace
