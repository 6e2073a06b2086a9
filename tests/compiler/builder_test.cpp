// What only the C ABI can build.
#include "support/errors.hpp"

namespace {

using namespace ik::detail;

TEST(Builder, InlinesAFunctionThatIsDefinedLater) {
  const ik::Module module(build_module([] {
    const std::array<ik_type, 2> results{IK_I32, IK_I32};
    check(ik_build_begin_kernel("sort", IK_FLOAT_EXACT));
    const auto pair = Parameter<ik::View<int>>::declare();
    const std::array given{pair[0].current(), pair[1].current()};
    std::array<ik_value, 2> sorted{};
    check(ik_build_call("ordered", given.data(), 2, results.data(), sorted.data(), 2));
    for (int i = 0; i < 2; ++i) pair[i] = ik::Value<int>(Computed{sorted[i]});
    check(ik_build_end_function(nullptr, 0));

    check(ik_build_begin_function("ordered", results.data(), 2));
    const auto a = Parameter<ik::Value<int>>::declare(), b = Parameter<ik::Value<int>>::declare();
    ik::when(b < a, [&] { check(ik_build_return(std::array{b.current(), a.current()}.data(), 2)); });
    check(ik_build_end_function(std::array{a.current(), b.current()}.data(), 2));
  }));
  const ik::Kernel<void(ik::View<int>)> sort(module, "sort");
  for (const std::vector<int>& numbers : {std::vector{2, 1}, std::vector{1, 2}}) {
    ik::Array<int> pair(numbers);
    sort.launch(1, pair);
    EXPECT_THAT(pair.to_vector(), testing::ElementsAre(1, 2));
  }
}

TEST(Builder, APointerKeptInMemoryCountsAsReadAndWritten) {
  const ik::Module module(build_module([] {
    check(ik_build_begin_kernel("indirect", IK_FLOAT_EXACT));
    const auto parts = Parameter<ik::View<int>>::parts();
    const ik_value array = make(ik_build_parameter, parts.data());
    make(ik_build_parameter, &parts[1]);
    const ik_value slots = emit("local", IK_PTR_PRIVATE, {}, {16, 8});
    const ik_value slot = emit("offset", IK_PTR_PRIVATE, {slots, (ik::index() % 2).current()}, {8});
    emit("store", IK_VOID, {slot, emit("convert", IK_PTR, {array})}, {8});
    const ik::View<int> reloaded(emit("load", IK_PTR, {slot}, {8}), IK_PTR, {constant(std::int64_t{0})});
    reloaded[ik::index()] *= 2;
    check(ik_build_end_function(nullptr, 0));
  }));
  const ik::Kernel<void(ik::View<int>)> twice(module, "indirect");
  EXPECT_EQ(ik_kernel_parameter(twice.handle(), 0)->writes, 1);
  for (const ik::Device& device : ik::devices()) {
    if (device.backend() == "opencl") continue;  // which refuses such a pointer, as tests/opencl checks
    ik::Array<int> numbers{1, 2, 3};
    twice.launch_on(device, 3, numbers);
    EXPECT_THAT(numbers.to_vector(), testing::ElementsAre(2, 4, 6)) << device.name();
  }
}

TEST(Builder, RefusesWhatIsNotWellFormed) {
  const auto building = [](void (*steps)()) {
    return [=] {
      build_module([=] {
        check(ik_build_begin_kernel("k", IK_FLOAT_EXACT));
        steps();
        check(ik_build_end_function(nullptr, 0));
      });
    };
  };
  EXPECT_THAT(building([] { emit("versine", IK_F32, {}); }),
              fails_with(IK_ERROR_KERNEL, "uses the unknown operation `versine`"));
  EXPECT_THAT(building([] { emit("add", IK_F32, {constant(1.0F), constant(1)}); }),
              fails_with(IK_ERROR_KERNEL, "uses `add` on (f32, i32)"));
  EXPECT_THAT(building([] { make(ik_build_loop); }),
              fails_with(IK_ERROR_KERNEL, "ends while a branch or loop is still open"));
  EXPECT_THAT(building([] { check(ik_build_continue(make(ik_build_block))); }),
              fails_with(IK_ERROR_KERNEL, "continues what is not a loop"));
  EXPECT_THAT(building([] {
                for (int i = 0; i < 200; ++i) make(ik_build_block);
              }),
              fails_with(IK_ERROR_KERNEL, "more than 128 deep"));
  EXPECT_THAT(building([] { check(ik_build_read(0, nullptr)); }),
              fails_with(IK_ERROR_KERNEL, "belongs to another kernel"));
}

}  // namespace
