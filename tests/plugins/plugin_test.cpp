// Runs with the real back ends loaded as plugins.
#include <gmock/gmock.h>

#include "isokern/c/plugin.h"
#include "isokern/isokern.hpp"
#include "runtime/process.hpp"

namespace {

namespace ik = isokern;

TEST(Plugin, ServesTheDevice) {
  const std::string backend = ik::default_device().backend();
  const std::string file =
      std::getenv("ISOKERN_PLUGIN_PATH") + ("/" + backend) + (is_windows ? ".dll" : ".so");
  ASSERT_TRUE(is_library_loaded(file));
  const ik_backend* table = reinterpret_cast<decltype(&ik_plugin)>(find_in_library(file, "ik_plugin"))();
  // The very same string, and not an equal one of the built-in back end.
  EXPECT_EQ(static_cast<const void*>(ik_device_describe(ik::default_device().handle())->backend),
            table->name);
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
