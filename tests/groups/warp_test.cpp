#include "groups/each_item.hpp"

namespace {

using std::uint32_t;

TEST(Warps, ShuffleInEachDirection) {
  EXPECT_TRUE(gives(
      64, [](auto i) { return ik::shuffle(i, 5 * i + 32); }, [](int i) { return i / 32 * 32 + 5 * i % 32; }));
  EXPECT_TRUE(
      gives(64, [](auto i) { return ik::shuffle_up(i, 3); }, [](int i) { return i % 32 < 3 ? i : i - 3; }));
  EXPECT_TRUE(gives(
      64, [](auto i) { return ik::shuffle_down(i, 3); }, [](int i) { return i % 32 > 28 ? i : i + 3; }));
  EXPECT_TRUE(gives(64, [](auto i) { return ik::shuffle_xor(i, 17); }, [](int i) { return i ^ 17; }));
  EXPECT_TRUE(gives(
      64, [](auto i) { return ik::shuffle_down(i, i + 32); },
      [](int i) { return i % 32 > 15 ? i : i + i % 32; }));
}

TEST(Warps, ShuffleEveryWidth) {
  EXPECT_TRUE(gives<double>(
      32, [](auto i) { return ik::shuffle_xor(i / 3.0, 1); }, [](int i) { return (i ^ 1) / 3.0; }));
  EXPECT_TRUE(gives(
      32, [](auto i) { return ik::shuffle_xor(ik::cast<std::int8_t>(-i), 2); },
      [](int i) { return -(i ^ 2); }));
  EXPECT_TRUE(gives(32, [](auto i) { return ik::shuffle(i == 4, 4); }, always(1)));
}

TEST(Warps, ShuffleUnderABranch) {
  const auto upper_only = [](auto item) {
    Value<int> result = -1;
    ik::when(item >= 32, [&] { result = ik::shuffle_down(item, 1); });
    return result;
  };
  EXPECT_TRUE(gives(96, upper_only, [](int i) { return i < 32 ? -1 : i % 32 == 31 ? i : i + 1; }));
}

TEST(Warps, IndexAnArrayByAVoteOnWhichAllAgree) {
  const auto kernel = [](auto item) -> Value<int> {
    const auto cells = ik::shared<int, 96>();
    for (const int first : {0, 32, 64}) cells[first + item] = first + item;
    ik::barrier();
    return cells[(ik::ballot(ik::group_count() == 3) & 1U) * 32 + ik::local_index()];
  };
  EXPECT_TRUE(gives(32, kernel, [](int i) { return 32 + i; }));
}

TEST(Warps, LoopForDifferentTimes) {
  const auto rotate = [](auto item) {
    Value<int> held = item;
    for ([[maybe_unused]] auto round : ik::range(ik::warp_index()))
      held = ik::shuffle(held, ik::lane_index() + 1);
    return held;
  };
  EXPECT_TRUE(gives(128, rotate, [](int i) { return i / 32 * 32 + (i + i / 32) % 32; }));
}

TEST(Warps, VoteAmongTheLanesThatExist) {
  EXPECT_TRUE(gives<uint32_t>(
      40, [](auto i) { return ik::ballot(i % 4 == 1); }, [](int i) { return i < 32 ? 0x22222222 : 0x22; }));
  const auto votes = [](auto i) {
    const auto any = ik::warp_any(i == 35);
    return 2 * any + ik::warp_all(i != 3);
  };
  EXPECT_TRUE(gives(40, votes, [](int i) { return i < 32 ? 0 : 3; }));
}

TEST(Warps, HonourMemberMasks) {
  const auto halves = [](auto item) {
    const auto is_odd = item % 2 == 1;
    const auto odd = ik::ballot(is_odd);
    Value<uint32_t> result = 0;
    ik::when(is_odd, [&] { result = ik::shuffle(item, 31, odd); }).otherwise([&] {
      result = ik::ballot(item < 8, ~odd);
    });
    return result;
  };
  EXPECT_TRUE(gives(32, halves, [](int i) { return i % 2 == 1 ? 31 : 0x55; }));
  const auto side_by_side = [](auto item) {
    return ik::ballot(true, ik::select(item < 16, 0xffffU, 0xffff0000U));
  };
  EXPECT_TRUE(gives<uint32_t>(32, side_by_side, [](int i) { return i < 16 ? 0xffff : 0xffff0000; }));
}

TEST(Warps, VoteInALoopWhereOthersVoteInTheOtherArm) {
  const auto kernel = [](auto item) {
    Value<uint32_t> votes = 0;
    ik::when(item < 32, [&] {
      for (auto k : ik::range(3)) votes += ik::ballot(item == k);
    }).otherwise([&] { votes = ik::ballot(item == 33); });
    return votes;
  };
  EXPECT_TRUE(gives<uint32_t>(64, kernel, [](int i) { return i < 32 ? 7U : 2U; }));
}

TEST(Warps, MeetAcrossBranchesOrSaySo) {
  const auto in_both_arms = [](auto item) {
    Value<int> result = 0;
    ik::when(item % 2 == 0, [&] { result = ik::shuffle_xor(item, 1); }).otherwise([&] {
      result = ik::shuffle_xor(-item, 1);
    });
    return result;
  };
  const ik::Kernel returns_from_one_arm = [](View<uint32_t> out) {
    ik::when(ik::lane_index() < 3, [&] {
      out[ik::index()] = ik::ballot(true);
      ik::return_if(Value<bool>(true));
    });
    out[ik::index()] = ik::ballot(false);
  };
  const auto swapped = [&] {
    return gives(64, in_both_arms, [](int i) { return i % 2 == 0 ? -i - 1 : i - 1; });
  };
  ik::Array<uint32_t> votes(32);
  const auto vote = [&] { returns_from_one_arm.launch(ik::groups(1, 32), votes); };
  if (ik_device_describe(ik::default_device().handle())->native_warps != 0) {
    EXPECT_TRUE(swapped());
    vote();
    EXPECT_EQ(votes.to_vector(), std::vector<uint32_t>(32, 7));
  } else {
    const auto is_reported =
        testing::ThrowsMessage<ik::Error>(testing::HasSubstr("a call in another branch"));
    EXPECT_THAT(swapped, is_reported);
    EXPECT_THAT(vote, is_reported);
  }
}

TEST(Warps, MayTakeDifferentBranchesWhole) {
  const auto by_warp = [](auto item) {
    Value<int> result = 0;
    ik::when(item < 32, [&] { result = ik::shuffle_xor(item, 1); }).otherwise([&] {
      result = ik::shuffle_xor(item, 2);
    });
    return result;
  };
  EXPECT_TRUE(gives(72, by_warp, [](int i) { return i ^ (i < 32 ? 1 : 2); }));
  const auto by_half = [](auto item) {
    Value<int> result = 0;
    ik::when(item < 16, [&] { result = ik::shuffle(item, 3, 0xffffU); }).otherwise([&] {
      result = ik::shuffle(item, 20, 0xffff0000U);
    });
    return result;
  };
  EXPECT_TRUE(gives(32, by_half, [](int i) { return i < 16 ? 3 : 20; }));
}

TEST(Warps, MatchEqualValues) {
  EXPECT_TRUE(gives<uint32_t>(
      36, [](auto i) { return ik::match(ik::cast<std::int8_t>(-(i / 8))); },
      [](int i) { return i < 32 ? 0xffU << (i / 8 * 8) : 0xfU; }));
  EXPECT_TRUE(gives<uint32_t>(
      32, [](auto i) { return ik::match(i % 2 * 1e300); }, [](int i) { return 0x55555555U << (i % 2); }));
}

TEST(Warps, SpanTheRowsOfAGroup) {
  const ik::Kernel swap_rows = [](View<int, 2> out) {
    const auto [y, x] = ik::index<2>();
    out(y, x) = 100 * ik::warp_index() + ik::shuffle_xor(ik::cast<int>(y), 8);
  };
  ik::Array<int, 2> out({8, 8});
  swap_rows.launch(ik::groups({1, 1}, {8, 8}), out);
  for (std::size_t y = 0; y < 8; ++y) EXPECT_EQ(out.read()(y, 5), y / 4 * 100 + (y ^ 1));
}

TEST(Warps, SyncThroughSharedMemory) {
  const auto neighbour = [](auto item) {
    const auto slots = ik::shared<int, 64>();
    slots[item] = item;
    ik::warp_sync();
    return slots[item ^ 31];
  };
  EXPECT_TRUE(gives(64, neighbour, [](int i) { return i ^ 31; }));
}

}  // namespace
