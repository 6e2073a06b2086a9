// Checks that depend on data, and so stay in the code.
#include "checks/checks.hpp"

namespace {

using namespace checks;
using Ints = ik::Array<int>;
using testing::HasSubstr;

void gather(View<const int> table, View<const int> places, View<int> out) {
  out[ik::index()] = at(table, places[ik::index()]);
}

TEST(RemainingChecks, KeepVectorsWhole) {
  const ik::Kernel kernel = gather;
  const std::string ptx = kernel.show("cuda");
  EXPECT_THAT(ptx, HasSubstr("ld.global.nc.v4.s32"));
  EXPECT_THAT(ptx, HasSubstr("st.global.v4.s32"));
}

// Long enough for a GPU's thread to take several items.
TEST(RemainingChecks, StopAScatterBeforeItLeavesItsArray) {
  const ik::Kernel scatter = [](View<const int> places, View<int> out) { at(out, places[ik::index()]) = 1; };
  const int length = 600'001;
  std::vector<int> places = counting(length);
  for (const int bad : {0, 1027, length - 1}) {
    Ints all(length + 8);
    places[bad] = length + bad % 2;
    EXPECT_THAT([&] { scatter.launch(length, Ints(places), all.slice(0, length)); },
                fails_with(IK_ERROR_INDEX, "of 600001 (work item " + std::to_string(bad) + " of"));
    EXPECT_THAT(all.slice(length, length + 8).to_vector(), testing::Each(0));
    places[bad] = bad;
  }
  Ints out(length);
  scatter.launch(length, Ints(places), out);
  EXPECT_EQ(out.to_vector(), std::vector<int>(length, 1));
}

TEST(RemainingChecks, IgnoreLanesThatAreNotThere) {
  const ik::Kernel sum_rows = [](View<const int> starts, View<const int> columns, View<const int> x,
                                 Value<int> rows, View<int> out) {
    ik::when(item() < rows, [&] {
      Value<int> sum = 0;
      for (const auto k : ik::range(at(starts, item()), at(starts, item() + 1))) sum += at(x, at(columns, k));
      at(out, item()) = sum;
    });
  };
  Ints out(3);
  sum_rows.launch(70, Ints{0, 3, 3, 4}, Ints{0, 1, 1, 0}, Ints{1, 10}, 3, out);
  EXPECT_THAT(out.to_vector(), testing::ElementsAre(21, 0, 1));
  EXPECT_THAT(([&] { sum_rows.launch(70, Ints{0, 3, 3, 4}, Ints{0, 1, 2, 0}, Ints{1, 10}, 3, out); }),
              fails_with(IK_ERROR_INDEX, "element 2 of 2 (work item 0 of"));
}

TEST(RemainingChecks, WorkInTheLoopsOfAGroup) {
  const ik::Kernel sum_tiles = [](View<const int> places, View<const int> x, View<int> out) {
    const auto tile = ik::shared<int, 64>();
    const Value<int> local = ik::cast<int>(ik::local_index());
    Value<int> sum = 0;
    for (const auto first : ik::range(0, ik::cast<int>(places.size()), 64)) {
      at(tile, local) = at(x, at(places, first + local));
      ik::barrier();
      for (const auto k : ik::range(3)) ik::when(local >= k, [&] { sum += at(tile, at(places, local - k)); });
      ik::barrier();
    }
    at(out, item()) = sum;
  };
  std::vector<int> places = counting(192), expected(128);
  for (int i = 0; i < 128; ++i) {
    for (int k = 0; k <= std::min(i % 64, 2); ++k) expected[i] += 3 * (i % 64 - k) + 64 + 128;
  }
  const Ints x(counting(192));
  Ints out(128);
  sum_tiles.launch(ik::groups(2, 64), Ints(places), x, out);
  EXPECT_EQ(out.to_vector(), expected);
  places[70] = -9;
  EXPECT_THAT([&] { sum_tiles.launch(ik::groups(2, 64), Ints(places), x, out); },
              fails_with(IK_ERROR_INDEX, "element -9 of 192 (work item 6 of"));
}

TEST(RemainingChecks, EndNoItemThatOthersMayWaitFor) {
  const ik::Kernel kernel = [](View<const int> in, View<int> lock, View<int> count) {
    Value<bool> is_done = false;
    ik::loop_while([&] { return !is_done; },
                   [&] {
                     is_done = ik::atomic_exchange(lock[0], 1) == 0;
                     ik::when(!is_done, [&] { divisor(in[ik::index()]); });
                     ik::when(is_done, [&] {
                       ik::atomic_add(count[0], 1);
                       ik::atomic_store(lock[0], 0);
                     });
                   });
    divisor(in[ik::index()]);
  };
  Ints lock(1), count(1);
  EXPECT_THAT(([&] { kernel.launch(3, Ints{1, 1, 0}, lock, count); }),
              fails_with(IK_ERROR_DIVISION, "item 2 of 3"));
  EXPECT_EQ(lock.to_vector()[0], 0);
  EXPECT_GE(count.to_vector()[0], 2);
}

}  // namespace
