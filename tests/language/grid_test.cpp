#include "support/each.hpp"

namespace {

TEST(Grids, RunEachItemOnceInTwoDimensions) {
  const ik::Kernel number = [](View<std::int64_t, 2> out) {
    const auto [row, column] = ik::index<2>();
    out(row, column) += 1 + row * ik::grid_size<2>()[1] + column;
  };
  for (const ik::Shape<2>& shape : {ik::Shape<2>{1, 1},
                                    {5, 7},
                                    {3, 70'000},
                                    {70'000, 3},
                                    {wide_launch() / 128, 260},
                                    {wide_launch() / 128, 257}}) {
    ik::Array<std::int64_t, 2> out(shape);
    number.launch(shape, out);
    const auto host = out.read();
    for (std::size_t i = 0; i < host.size(); ++i) ASSERT_EQ(host[i], i + 1) << shape[0] << " x " << shape[1];
  }
}

TEST(Grids, RunEachItemOnceInThreeDimensions) {
  const ik::Kernel number = [](View<int, 3> out) {
    const auto [plane, row, column] = ik::index<3>();
    out(plane, row, column) += 1 + (plane * out.extent(1) + row) * out.extent(2) + column;
  };
  for (const ik::Shape<3>& shape : {ik::Shape<3>{2, 3, 4}, {70'000, 1, 2}, {wide_launch() / 512, 5, 132}}) {
    ik::Array<int, 3> out(shape);
    number.launch(shape, out);
    const auto host = out.read();
    for (std::size_t i = 0; i < host.size(); ++i) ASSERT_EQ(host[i], i + 1) << shape[0] << " planes";
  }
}

TEST(Grids, StencilsSeeTheirNeighbours) {
  const ik::Kernel blur = [](View<const int, 2> in, View<int, 2> out) {
    const auto [row, column] = ik::index<2>();
    if (ik::return_if(row == 0 || column == 0 || row + 1 == in.extent(0) || column + 1 == in.extent(1)))
      return;
    out(row, column) =
        in(row - 1, column) + 2 * in(row + 1, column) + 3 * in(row, column - 1) + 5 * in(row, column + 1);
  };
  const std::size_t rows = wide_launch() / 128, columns = 300;
  ik::Array<int> flat = repeated<int>({3, 1, 4, 1, 5, 9, 2}, rows * columns);
  const ik::Array<int, 2> in = flat.reshape<2>({rows, columns});
  ik::Array<int, 2> out(in.shape());
  blur.launch({rows, columns}, in, out);

  const auto a = in.read(), b = out.read();
  for (std::size_t r = 0; r < rows; ++r) {
    for (std::size_t c = 0; c < columns; ++c) {
      const bool edge = r == 0 || c == 0 || r + 1 == rows || c + 1 == columns;
      ASSERT_EQ(b(r, c), edge ? 0 : a(r - 1, c) + 2 * a(r + 1, c) + 3 * a(r, c - 1) + 5 * a(r, c + 1))
          << r << ", " << c;
    }
  }
}

// Large enough for the CPU's streaming stores, which an unaligned slice must not use.
TEST(Grids, LargeOutputsAreComplete) {
  if (wide_launch() == 4099) GTEST_SKIP() << "too slow on an emulated GPU";
  const ik::Kernel fill = [](View<double> out) { out[ik::index()] = ik::index() % 3; };
  for (const std::size_t start : {0, 3}) {
    ik::Array<double> whole(start + (1 << 22) + 5);
    ik::Array<double> out = whole.slice(start, whole.size());
    fill.launch(out.size(), out);
    EXPECT_TRUE(repeats(out, {0, 1, 2}));
  }
}

}  // namespace
