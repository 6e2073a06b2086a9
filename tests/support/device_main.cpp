// Runs the tests on the device that ISOKERN_DEVICE names, or says why it cannot.
#include <gmock/gmock.h>

#include <cstdlib>
#include <iostream>

#include "isokern/device.hpp"

namespace {

// CI has no GPU, and may skip nothing else.
int skip(const std::string& reason, bool needs_gpu) {
  std::cout << "skipped: " << reason << '\n';
  return needs_gpu || std::getenv("CI") == nullptr ? 77 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  try {
    const isokern::Device device = isokern::default_device();
    if (!device.reason().empty()) return skip(device.name() + " is " + device.reason(), false);
    std::cout << "on " << device.name() << ": " << device.description() << '\n';
  } catch (const isokern::Error& error) {
    const char* wanted = std::getenv("ISOKERN_DEVICE");
    return skip(error.what(), wanted != nullptr && std::string_view(wanted).starts_with("cuda"));
  }
  return RUN_ALL_TESTS();
}
