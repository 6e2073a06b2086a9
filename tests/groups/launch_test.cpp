#include "groups/each_item.hpp"

namespace {

TEST(Groups, KnowTheirPlaces) {
  const ik::Kernel places = [](View<std::int64_t, 3> out) {
    const auto index = ik::index<3>(), local = ik::local_index<3>(), group = ik::group_index<3>();
    Value<std::int64_t> code = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) code = (code * 100 + group[axis]) * 100 + local[axis];
    const auto size = ik::group_size<3>(), count = ik::group_count<3>();
    out(index[0], index[1], index[2]) = ik::select(size[1] * count[1] == ik::grid_size<3>()[1], code, -1);
  };
  for (const ik::Shape<3>& size : {ik::Shape<3>{1, 1, 1}, {2, 3, 5}, {2, 4, 16}, {1, 2, 64}, {4, 1, 1}}) {
    ik::Array<std::int64_t, 3> out({2 * size[0], 3 * size[1], 4 * size[2]});
    places.launch(ik::groups({2, 3, 4}, size), out);
    const auto host = out.read();
    for (std::size_t i = 0; i < host.size(); ++i) {
      const std::array index{i / out.extent(2) / out.extent(1), i / out.extent(2) % out.extent(1),
                             i % out.extent(2)};
      std::size_t code = 0;
      for (std::size_t axis = 0; axis < 3; ++axis)
        code = (code * 100 + index[axis] / size[axis]) * 100 + index[axis] % size[axis];
      ASSERT_EQ(host[i], code) << "groups " << size[2] << " wide";
    }
  }
}

TEST(Groups, MayBeMoreThanOneCudaLaunchHolds) {
  const ik::Kernel number = [](View<int> out) {
    out[ik::group_index<2>()[0]] += 1 + ik::group_index<2>()[0] % 3;
  };
  ik::Array<int> out(66'000);
  number.launch(ik::groups({out.size(), 1}, {1, 1}), out);
  EXPECT_TRUE(repeats(out, {1, 2, 3}));
}

TEST(Groups, RoundTheGridUp) {
  const ik::Kernel count = [](View<int> total) { ik::atomic_add(total.ref(0), 1); };
  ik::Array<int> total(1);
  count.launch(ik::Grid(100).in_groups_of(32), total);
  EXPECT_EQ(total.read()[0], 128);
}

const auto reverse = [](View<int> data) {
  const auto fixed = ik::shared<std::int8_t, 3>();
  const auto slots = ik::dynamic_shared<int>();
  const auto item = ik::local_index(), last = slots.size() - 1;
  ik::when(item == 0, [&] { fixed[2] = 100; });
  slots[last - item] = data[ik::index()];
  ik::barrier();
  data[ik::index()] = slots[last - ik::group_size() + 1 + item] + fixed[2];
};

TEST(SharedMemory, DynamicHasTheSizeOfEachLaunch) {
  const ik::Kernel kernel = reverse;
  const std::size_t most = std::min<std::size_t>(ik::default_device().most_shared_bytes(), 90'000) - 1024;
  for (const std::size_t bytes : {std::size_t{12}, std::size_t{402}, most}) {
    ik::Array<int> data{1, 2, 3, 4, 5, 6};
    kernel.launch(ik::groups(2, 3).with_shared_bytes(bytes), data);
    EXPECT_THAT(data.to_vector(), testing::ElementsAre(103, 102, 101, 106, 105, 104)) << bytes;
  }
}

TEST(SharedMemory, StaticMayPass48Kilobytes) {
  if (ik::default_device().most_shared_bytes() < 70'000) GTEST_SKIP() << "this device has too little";
  const auto exchange = [](auto item) {
    const auto first = ik::shared<int, 8000>(), second = ik::shared<int, 8000>();
    first[7999 - item] = item;
    second[item] = 2 * item;
    ik::barrier();
    return first[7990] + second[9];
  };
  EXPECT_TRUE(gives(10, exchange, always(27)));
}

TEST(Groups, AreRefusedPastTheDevicesLimits) {
  const ik::Device device = ik::default_device();
  const ik::Kernel kernel = reverse;
  ik::Array<int> data{1, 2};
  const auto launching = [&](const ik::Grid& grid) { return [&, grid] { kernel.launch(grid, data); }; };
  EXPECT_THAT(launching(2), fails_with(IK_ERROR_ARGUMENT, "the grid must name its groups"));
  EXPECT_THAT(launching(ik::groups(1, 2)), fails_with(IK_ERROR_ARGUMENT, "the grid gives it none"));
  EXPECT_THAT(launching(ik::groups(1, device.most_group_items() + 1)),
              fails_with(IK_ERROR_ARGUMENT,
                         "items, and the device's limit is " + std::to_string(device.most_group_items())));
  EXPECT_THAT(launching(ik::groups(1, 2).with_shared_bytes(device.most_shared_bytes())),
              fails_with(IK_ERROR_ARGUMENT, "shared memory, and the device's limit is " +
                                                std::to_string(device.most_shared_bytes())));
  EXPECT_THAT([] { ik::groups(1, 0); }, fails_with(IK_ERROR_ARGUMENT, "a group cannot be 0 items across"));
  kernel.launch(ik::groups(1, 2).with_shared_bytes(8), data);
  EXPECT_THAT(data.to_vector(), testing::ElementsAre(102, 101));
}

}  // namespace
