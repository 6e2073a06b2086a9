#include "checks/checking.hpp"

namespace {

using namespace checks;
using Tile = decltype(ik::shared<int, 64>());

class Sharing : public Checking {
 protected:
  void SetUp() override {
    if (ik::default_device().backend() != "interp") GTEST_SKIP() << "only the interpreter looks for races";
    Checking::SetUp();
  }

  // The body gets an item's place in its group, and gives its result.
  template <class Body>
  static auto in_groups(Body body) {
    return [body] {
      const ik::Kernel kernel = [&](View<int> out) {
        Tile tile = ik::shared<int, 64>();
        out[ik::index()] = body(tile, ik::cast<int>(ik::local_index()));
      };
      ik::Array<int> out(192);
      kernel.launch(ik::groups(3, 64), out);
      return out.to_vector();
    };
  }

  static void fill(Tile& tile, const Value<int>& own) {
    tile[own] = own;
    ik::barrier();
  }
};

TEST_F(Sharing, FindsAReadOfAnotherItemsWrite) {
  for (const int distance : {1, 32}) {
    EXPECT_THAT(
        in_groups([=](Tile& tile, Value<int> own) -> Value<int> {
          fill(tile, own);
          tile[own] = 1;
          return tile[own ^ distance];
        }),
        fails_with(IK_ERROR_KERNEL, "read shared memory that item " + std::to_string(distance) +
                                        " of its group wrote, with no barrier between them (work item 0 "));
  }
}

TEST_F(Sharing, FindsAnAtomicAfterAnotherWarpsStore) {
  EXPECT_THAT(
      in_groups([](Tile& tile, Value<int> own) {
        ik::when(own < 8, [&] { tile[own] = 0; });
        return ik::atomic_add(tile[own % 8], 1);
      }),
      fails_with(IK_ERROR_KERNEL, "wrote shared memory that item 0 of its group wrote, with no barrier"));
}

TEST_F(Sharing, LetsABitFieldBeTheFirstThingWritten) {
  const auto run = in_groups([](Tile& tile, Value<int> own) {
    tile[own] = (tile[own] & ~63) | own;
    ik::barrier();
    return tile[63 - own] & 63;
  });
  EXPECT_EQ(run()[0], 63);
}

TEST_F(Sharing, FindsAWriteAfterAnyOfSeveralReads) {
  EXPECT_THAT(
      in_groups([](Tile& tile, Value<int> own) {
        fill(tile, own);
        Value<int> seen = tile[0];
        ik::when(own == 63, [&] { tile[0] = 9; });
        return seen;
      }),
      fails_with(
          IK_ERROR_KERNEL,
          "wrote shared memory that item 62 of its group read, with no barrier between them (work item 63 "));
}

TEST_F(Sharing, FindsTwoWritesUnlessTheyAgree) {
  const auto writing = [](int factor) {
    return in_groups([=](Tile& tile, Value<int> own) -> Value<int> {
      tile[0] = own * factor + 4;
      ik::barrier();
      return tile[0];
    });
  };
  EXPECT_THAT(writing(1), fails_with(IK_ERROR_KERNEL, "wrote shared memory that item 0 of its group wrote"));
  EXPECT_THAT(writing(0)(), testing::Each(4));
}

TEST_F(Sharing, TakesAWarpSyncWithinItsWarpOnly) {
  const auto exchanging = [](int distance) {
    return in_groups([=](Tile& tile, Value<int> own) -> Value<int> {
      fill(tile, own);
      tile[own] = 7;
      ik::warp_sync();
      return tile[own ^ distance];
    });
  };
  EXPECT_THAT(exchanging(31)(), testing::Each(7));
  EXPECT_THAT(exchanging(32), fails_with(IK_ERROR_KERNEL, "with no barrier"));
}

TEST_F(Sharing, WantsAHistogramClearedAndFenced) {
  const auto counting_up = [](bool clears, bool waits_before, bool waits_after) {
    return in_groups([=](Tile& tile, Value<int> own) -> Value<int> {
      if (clears) ik::when(own == 0, [&] { tile[0] = 0; });
      if (waits_before) ik::barrier();
      ik::atomic_add(tile[0], 1);
      if (waits_after) ik::barrier();
      return tile[0];
    });
  };
  EXPECT_THAT(counting_up(true, true, true)(), testing::Each(64));
  EXPECT_THAT(counting_up(false, true, true),
              fails_with(IK_ERROR_KERNEL, "read shared memory that no item had yet written"));
  EXPECT_THAT(counting_up(true, true, false), fails_with(IK_ERROR_KERNEL, "with no barrier"));
}

TEST_F(Sharing, ForgetsWhatAnEarlierGroupWrote) {
  EXPECT_THAT(in_groups([](Tile& tile, Value<int> own) -> Value<int> {
                ik::when(ik::index() != 130, [&] { tile[own] = 1; });
                ik::barrier();
                return tile[63 - own];
              }),
              fails_with(IK_ERROR_KERNEL, "no item had yet written (work item 189 of 192"));
}

TEST_F(Sharing, FindsABarrierThatSomeItemsMiss) {
  const auto skipping = [](bool meets_later) {
    return in_groups([=](Tile&, Value<int> own) {
      ik::when(own >= 40, [] { ik::barrier(); });
      if (meets_later) ik::barrier();
      return own * 0;
    });
  };
  EXPECT_THAT(skipping(true),
              fails_with(IK_ERROR_KERNEL,
                         "missed an earlier one at which other items of its group waited (work item 0 "));
  // The others end without a barrier, and so count as arrived.
  EXPECT_THAT(skipping(false)(), testing::Each(0));
}

TEST_F(Sharing, LeavesTheLimitsAsTheyAre) {
  const ik::Kernel kernel = [](View<int> out) { out[0] = ik::cast<int>(ik::dynamic_shared<char>().size()); };
  ik::Array<int> out(1);
  const auto most = static_cast<int>(ik::default_device().most_shared_bytes());
  kernel.launch(ik::groups(1, 1).with_shared_bytes(most), out);
  EXPECT_EQ(out.read()[0], most);
  EXPECT_THAT([&] { kernel.launch(ik::groups(1, 1).with_shared_bytes(most + 1), out); },
              fails_with(IK_ERROR_ARGUMENT, "the device's limit is"));
}

}  // namespace
