#include "backends/cuda/loader.hpp"

#include "platform/failure.hpp"
#include "platform/lazy.hpp"
#include "platform/shared_library.hpp"
#include "platform/text.hpp"

namespace isokern::backends::cuda {
namespace {

constexpr int oldest_driver = 9000;
constexpr int error_out_of_memory = 2;

platform::SharedLibrary open_driver() {
  try {
    return platform::SharedLibrary(platform::cuda_driver_name());
  } catch (const Failure& failure) {
    throw Failure(IK_ERROR_NO_DEVICE, format("there is no NVIDIA driver ($)", failure.what()));
  }
}

}  // namespace

const Driver& Driver::instance() { return immortal<Lazy<Driver>>().get(start); }

Driver Driver::start() {
  const platform::SharedLibrary library = open_driver();
  Driver driver;
  // The version first: it explains a missing function better than that function's name does.
  library.require(driver.DriverGetVersion, "cuDriverGetVersion");
  if (driver.DriverGetVersion(&driver.version) == 0 && driver.version < oldest_driver) {
    throw Failure(IK_ERROR_NO_DEVICE,
                  format("the NVIDIA driver is for CUDA $.$, and Isokern needs $.0 or later",
                         driver.version / 1000, driver.version % 1000 / 10, oldest_driver / 1000));
  }
#define ISOKERN_ROW(function, suffix, ...) library.require(driver.function, "cu" #function suffix);
  ISOKERN_CUDA_FUNCTIONS(ISOKERN_ROW)
#undef ISOKERN_ROW
  driver.check(driver.Init(0), "start the NVIDIA driver");
  return driver;
}

void Driver::fail(int result, std::string_view action) const {
  const char* name = nullptr;
  const char* words = nullptr;
  GetErrorName(result, &name);
  GetErrorString(result, &words);
  throw Failure(result == error_out_of_memory ? IK_ERROR_OUT_OF_MEMORY : IK_ERROR_DEVICE,
                format("cannot $: $ ($)", action, words != nullptr ? words : "unknown error",
                       name != nullptr ? name : std::to_string(result)));
}

}  // namespace isokern::backends::cuda
