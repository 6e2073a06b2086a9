#include "support/errors.hpp"

namespace {

using ik::Value;
using ik::View;
using testing::ElementsAre;

ik::Module counters() {
  return ik::Module::trace({{"add",
                             [] {
                               const auto i = ik::index();
                               ik::module_variable<int>("totals", 3)[i] +=
                                   ik::constant_variable<int>("step", std::array{10})[0];
                             }},
                            {"copy", [](View<int> out) {
                               const auto i = ik::index();
                               out[i] = ik::module_variable<int>("totals", std::vector{1, 2, 3})[i];
                             }}});
}

TEST(Variables, LastBetweenLaunchesAndAreSharedByKernelsAndTheHost) {
  const ik::Module module = counters();
  const ik::Kernel<void()> add(module, "add");
  const ik::Kernel<void(View<int>)> copy(module, "copy");
  add.launch(3);
  module.variable<int>("step").write()[0] = 100;
  add.launch(2);
  ik::Array<int> out(3);
  copy.launch(3, out);
  EXPECT_THAT(out.to_vector(), ElementsAre(111, 112, 13));
  EXPECT_THAT(module.variable<int>("totals").to_vector(), ElementsAre(111, 112, 13));
}

TEST(Variables, FollowTheKernelBetweenDevices) {
  const ik::Kernel<void()> add(counters(), "add");
  add.launch(3);
  add.launch_on(ik::Device("interp"), 3);
  add.launch(3);
  EXPECT_THAT(add.module().variable<int>("totals").to_vector(), ElementsAre(31, 32, 33));
}

TEST(Variables, AreStoredAsTheirInitialValues) {
  const ik::Module module = counters();
  ik::Kernel<void()>(module, "add").launch(3);
  const ik::Module loaded = ik::Module::parse(module.text());
  EXPECT_EQ(loaded.text(), module.text());
  EXPECT_THAT(loaded.variable<int>("totals").to_vector(), ElementsAre(1, 2, 3));
}

TEST(Variables, StartAsZerosAndTakeAtomics) {
  const ik::Kernel kernel = [] {
    ik::atomic_add(ik::module_variable<std::int64_t>("sum").ref(0), ik::index());
  };
  kernel.launch(1000);
  EXPECT_THAT(kernel.module().variable<std::int64_t>("sum").to_vector(), ElementsAre(499'500));
}

TEST(Variables, RefuseMisuseByTheHost) {
  const ik::Module module = counters();
  EXPECT_THAT([&] { module.variable<float>("step"); }, fails_with(IK_ERROR_ARGUMENT, "another type"));
  EXPECT_THAT([&] { module.variable<int>("sum"); },
              fails_with(IK_ERROR_ARGUMENT, "no variable \"sum\"; it has"));
  const ik::Kernel<void()> add(module, "add");
  const ik::Array<int> totals = module.variable<int>("totals");
  const auto guard = totals.read();
  EXPECT_THAT([&] { add.launch(3); }, fails_with(IK_ERROR_ARRAY_IN_USE, "the variable \"totals\""));
}

TEST(Variables, RefuseMisuseByAKernel) {
  const auto tracing = [](void (*body)()) { return [body] { const ik::Kernel<void()> kernel(body); }; };
  EXPECT_THAT(tracing([] { ik::module_variable<int>("x", 0); }),
              fails_with(IK_ERROR_KERNEL, "has 0 elements"));
  EXPECT_THAT(tracing([] {
                ik::module_variable<int>("x");
                ik::module_variable<float>("x");
              }),
              fails_with(IK_ERROR_KERNEL, "differs from an earlier one"));
  EXPECT_THAT(tracing([] {
                for (int i = 0; i < 501; ++i) ik::module_variable<int>(std::to_string(i));
              }),
              fails_with(IK_ERROR_KERNEL, "counting 8 for each variable"));
}

TEST(Variables, RefuseAWrongStoredForm) {
  const auto loading = [](const std::string& variable) {
    return [variable] {
      const std::string kernel =
          "\nkernel \"k\" exact rank 0\n%p:ptr.global = variable 0\n%x:i32 = constant 1\n"
          "store %p %x 4\nreturn\nend\nend module";
      ik::Kernel<void()>(ik::Module::parse("isokern module 1\n" + variable + kernel), "k");
    };
  };
  EXPECT_THAT(loading(""), fails_with(IK_ERROR_MODULE, "uses variable 0, which is not in the module"));
  EXPECT_THAT(loading("variable 0 \"x\" writable i32 4 4 1 00"),
              fails_with(IK_ERROR_MODULE, "has 4 bytes, and 1 initial ones"));
  EXPECT_THAT(loading("variable 0 \"x\" constant i32 4 4 1"),
              fails_with(IK_ERROR_KERNEL, "writes the constant variable \"x\""));
}

}  // namespace
