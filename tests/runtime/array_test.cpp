// What an array holds, whichever side wrote it last.
#include <list>

#include "runtime/fixture.hpp"

namespace {

using Arrays = WithKernels;

TEST_F(Arrays, StartAsZeros) {
  const Ints on_the_host(3);
  EXPECT_THAT(on_the_host.to_vector(), ElementsAre(0, 0, 0));
  Ints on_the_device(3);
  add.launch(2, Ints{1, 2, 3}, on_the_device);
  EXPECT_THAT(on_the_device.to_vector(), ElementsAre(1, 2, 0));
}

TEST_F(Arrays, AreNeitherFilledNorUploadedWhenUnspecified) {
  // The pool hands the same buffer on, so the elements that nothing writes show that no fill ran.
  ik::trim_memory();
  fill.launch(1234, 7, Ints(1234));
  Ints y = Ints::unspecified(1234);
  fill.launch(2, 1, y);
  EXPECT_THAT(y.slice(0, 4).to_vector(), ElementsAre(1, 1, 7, 7));
  EXPECT_EQ(y.copy_counts().uploads, 0U);
}

TEST_F(Arrays, CopyAnySizedRange) {
  EXPECT_THAT(Ints(std::list{4, 5}).to_vector(), ElementsAre(4, 5));
  const ik::Array<int, 2> rows(std::vector{1, 2, 3, 4, 5, 6}, {2, 3});
  EXPECT_EQ(rows.read()(1, 0), 4);
  const auto too_few = [] { ik::Array<int, 2>(std::vector{1, 2, 3}, {2, 2}); };
  EXPECT_THAT(too_few, fails_with(IK_ERROR_ARGUMENT, "the shape has 4 elements, but the data has 3"));
}

TEST_F(Arrays, KeepWhatAPartialWriteLeaves) {
  const ik::Kernel zero_one = [](View<int> y) { y[1] = 0; };
  Ints y{5, 6, 7};
  scale.launch(3, 3, y);
  zero_one.launch(1, y);
  EXPECT_THAT(y.to_vector(), ElementsAre(15, 0, 21));

  Ints only_on_the_host{5, 6, 7};
  zero_one.launch(1, only_on_the_host);
  EXPECT_THAT(only_on_the_host.to_vector(), ElementsAre(5, 0, 7));
}

TEST_F(Arrays, ShareTheirElementsWithSlices) {
  Ints y(6);
  fill.launch(3, 1, y.slice(0, 3));
  y.write()[5] = 9;
  add_constant(2).launch(3, y.slice(2, 5));
  EXPECT_THAT(y.to_vector(), ElementsAre(1, 1, 3, 2, 2, 9));
  EXPECT_THAT(y.slice(1, 6).slice(1, 3).to_vector(), ElementsAre(3, 2));
}

TEST_F(Arrays, KeepTheirConstInSlicesAndReshapes) {
  const Ints fixed{1, 2, 3};
  auto part = fixed.slice(0, 2);
  auto row = fixed.reshape<2>({1, 3});
  const auto refused = fails_with(IK_ERROR_ARGUMENT, "shares the elements of a const one");
  EXPECT_THAT([&] { part.write(); }, refused);
  EXPECT_THAT([&] { row.overwrite(); }, refused);
  EXPECT_THAT([&] { part += 1; }, refused);
  EXPECT_THAT([&] { fill.launch(1, 7, part.slice(0, 1)); }, refused);
  EXPECT_THAT([&] { fill.launch(3, 7, row.reshape<1>(3)); }, refused);
  Ints moved = std::move(part), sum = moved.clone();
  EXPECT_THAT([&] { moved.assign(0); }, refused);
  add.launch(2, moved, sum);
  EXPECT_THAT(sum.to_vector(), ElementsAre(2, 4));
  EXPECT_THAT(fixed.to_vector(), ElementsAre(1, 2, 3));
  moved = Ints(1);
  moved.write()[0] = 1;
}

TEST_F(Arrays, TakeBracesAsElementsLikeAVector) {
  EXPECT_THAT(Ints{5}.to_vector(), ElementsAre(5));
  EXPECT_THAT(Ints(std::initializer_list<int>{2, 3}).to_vector(), ElementsAre(2, 3));
  EXPECT_EQ(Ints(5).size(), 5U);
}

TEST_F(Arrays, LiveAsLongAsASlice) {
  Ints tail = Ints{1, 2, 3}.slice(1, 3);
  const Ints other{7, 7, 7};
  scale.launch(2, 10, tail);
  EXPECT_THAT(tail.to_vector(), ElementsAre(20, 30));
}

TEST_F(Arrays, AreSlicedByRows) {
  ik::Array<int, 2> rows(std::vector{1, 2, 3, 4, 5, 6}, {3, 2});
  scale.launch(2, -1, rows.slice(1, 2).reshape<1>(2));
  EXPECT_THAT(rows.to_vector(), ElementsAre(1, 2, -3, -4, 5, 6));
}

TEST_F(Arrays, RefuseSlicesThatDoNotFit) {
  Ints y(4);
  EXPECT_THAT([&] { y.slice(2, 5); },
              fails_with(IK_ERROR_ARGUMENT, "cannot slice [2, 5) from an extent of 4"));
  EXPECT_THAT([&] { y.slice(3, 2); }, fails_with(IK_ERROR_ARGUMENT, "cannot slice [3, 2)"));
  EXPECT_THAT([&] { y.slice(-1, 2); }, fails_with(IK_ERROR_ARGUMENT, "cannot be negative, but is -1"));
}

TEST_F(Arrays, ShareTheirElementsWhenReshaped) {
  Ints flat{1, 2, 3, 4, 5, 6};
  ik::Array<int, 2> rows = flat.reshape<2>({2, 3});
  scale.launch(6, 2, flat);
  EXPECT_EQ(rows.read()(1, 1), 10);
  rows.write()(0, 2) = 0;
  EXPECT_THAT(flat.to_vector(), ElementsAre(2, 4, 0, 8, 10, 12));
  EXPECT_THAT(([&] { flat.reshape<2>({2, 2}); }),
              fails_with(IK_ERROR_ARGUMENT, "the shape has 4 elements, but the data has 6"));
}

TEST_F(Arrays, ShareNothingWithAClone) {
  Ints original{1, 2, 3};
  scale.launch(3, 2, original);
  Ints clone = original.slice(1, 3).clone();
  scale.launch(2, 10, clone);
  fill.launch(2, 0, original);
  EXPECT_THAT(original.to_vector(), ElementsAre(0, 0, 6));
  EXPECT_THAT(clone.to_vector(), ElementsAre(40, 60));
}

// NOLINTBEGIN(bugprone-use-after-move)
TEST_F(Arrays, SayWhenTheyHaveBeenMovedFrom) {
  Ints from{1, 2};
  scale.launch(2, 2, from);
  const Ints to = std::move(from);
  EXPECT_THAT(to.to_vector(), ElementsAre(2, 4));
  EXPECT_TRUE(from.empty());
  EXPECT_THAT([&] { from.read(); }, fails_with(IK_ERROR_ARGUMENT, "has been moved from"));
  EXPECT_THAT([&] { add.launch(2, to, from); },
              fails_with(IK_ERROR_ARGUMENT, "array argument 2 is missing, or has been moved from"));
  from = Ints{5, 5};
  add.launch(2, to, from);
  EXPECT_THAT(from.to_vector(), ElementsAre(7, 9));
}
// NOLINTEND(bugprone-use-after-move)

TEST_F(Arrays, MayBeEmpty) {
  Ints none, whole{1, 2};
  scale.launch(0, 2, none);
  scale.launch(0, 2, whole);
  scale.launch(0, 2, whole.slice(2, 2));
  EXPECT_TRUE(none.clone().to_vector().empty());
  EXPECT_TRUE(Ints::wrap({}).write().empty());
  EXPECT_THAT(whole.to_vector(), ElementsAre(1, 2));

  const ik::Kernel count = [](View<int, 2> grid, View<int> items) {
    const auto [row, column] = ik::index<2>();
    items[0] += 1 + grid(row, column);
  };
  ik::Array<int, 2> no_rows({0, 5}), no_columns({5, 0});
  count.launch(no_rows.shape(), no_rows, whole);
  count.launch(no_columns.shape(), no_columns, whole);
  EXPECT_THAT(whole.to_vector(), ElementsAre(1, 2));
}

TEST_F(Arrays, MayBeAnEmptyExtraArgument) {
  const ik::Kernel sum = [](View<const int> x, View<int> total) {
    Value<int> so_far = 0;
    for (auto k : ik::range(x.size())) so_far += x[k];
    total[ik::index()] = so_far;
  };
  Ints total = filled(wide_launch(), 9);
  sum.launch(total.size(), Ints(), total);
  EXPECT_TRUE(repeats(total, {0}));
}

TEST_F(Arrays, RefuseSizesThatOverflow) {
  constexpr std::int64_t vast = std::int64_t{1} << 40;
  EXPECT_THAT([] { Ints(std::int64_t{1} << 61); }, fails_with(IK_ERROR_ARGUMENT, "cannot have 2^63 bytes"));
  EXPECT_THAT(([&] { ik::Array<int, 2>({vast, vast}); }),
              fails_with(IK_ERROR_ARGUMENT, "cannot have 2^63 bytes"));
  const ik::Kernel nothing = [] {};
  EXPECT_THAT(([&] { nothing.launch({vast, vast}); }), fails_with(IK_ERROR_ARGUMENT, "more than 2^62 items"));
}

TEST_F(Arrays, FollowKernelsFromDeviceToDevice) {
  Ints y{1, 2};
  const Ints x{1, 1};
  int expected = 1;
  for (int round = 0; round < 2; ++round) {
    for (const ik::Device& device : ik::devices()) {
      scale.launch_on(device, 1, 2, y);
      add.launch_on(device, 1, x, y);
      expected = 2 * expected + 1;
    }
  }
  EXPECT_THAT(y.to_vector(), ElementsAre(expected, 2));
}

}  // namespace
