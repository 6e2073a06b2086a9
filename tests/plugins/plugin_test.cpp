// Runs with the real back ends loaded as plugins.
#include <dlfcn.h>
#include <gmock/gmock.h>

#include "isokern/isokern.hpp"

namespace {

namespace ik = isokern;

TEST(Plugin, ServesTheDevice) {
  Dl_info origin{};
  ASSERT_NE(dladdr(ik_device_describe(ik::default_device().handle())->backend, &origin), 0);
  EXPECT_THAT(origin.dli_fname, testing::EndsWith("/isokern/" + ik::default_device().backend() + ".so"));
}

TEST(Plugin, ExpandsMathWithItsOwnBuilder) {
  const ik::Kernel kernel([](ik::View<float> x) { x[ik::index()] = ik::exp(x[ik::index()]); });
  ik::Array<float> x{0, 1};
  kernel.launch(2, x);
  EXPECT_THAT(x.to_vector(), testing::ElementsAre(1, testing::FloatEq(2.7182818F)));
}

TEST(Plugin, PathCannotChangeOnceSearched) {
  EXPECT_THAT([] { ik::configure("ISOKERN_PLUGIN_PATH", "/"); },
              testing::ThrowsMessage<ik::Error>(testing::HasSubstr("before the first use of a device")));
}

}  // namespace
