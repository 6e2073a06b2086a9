#include "backends/opencl/loader.hpp"

#include "platform/failure.hpp"
#include "platform/lazy.hpp"
#include "platform/shared_library.hpp"
#include "platform/text.hpp"

namespace isokern::backends::opencl {
namespace {

constexpr int error_allocation = -4, error_buffer_size = -61;

platform::SharedLibrary open_loader() {
  try {
    return platform::SharedLibrary(platform::opencl_loader_name());
  } catch (const Failure& failure) {
    throw Failure(IK_ERROR_NO_DEVICE, format("there is no OpenCL loader ($)", failure.what()));
  }
}

std::string error_name(int result) {
  switch (result) {
    case -2: return "CL_DEVICE_NOT_AVAILABLE";
    case -3: return "CL_COMPILER_NOT_AVAILABLE";
    case error_allocation: return "CL_MEM_OBJECT_ALLOCATION_FAILURE";
    case -5: return "CL_OUT_OF_RESOURCES";
    case -6: return "CL_OUT_OF_HOST_MEMORY";
    case -11: return "CL_BUILD_PROGRAM_FAILURE";
    case error_invalid_value: return "CL_INVALID_VALUE";
    case -36: return "CL_INVALID_COMMAND_QUEUE";
    case -43: return "CL_INVALID_BUILD_OPTIONS";
    case -54: return "CL_INVALID_WORK_GROUP_SIZE";
    case -55: return "CL_INVALID_WORK_ITEM_SIZE";
    case error_buffer_size: return "CL_INVALID_BUFFER_SIZE";
    default: return format("OpenCL error $", result);
  }
}

}  // namespace

const Driver& Driver::instance() { return immortal<Lazy<Driver>>().get(start); }

Driver Driver::start() {
  const platform::SharedLibrary library = open_loader();
  Driver driver;
#define ISOKERN_ROW(result, function, ...) library.require(driver.function, "cl" #function);
  ISOKERN_OPENCL_FUNCTIONS(ISOKERN_ROW)
#undef ISOKERN_ROW
  return driver;
}

void check(int result, std::string_view action) {
  if (result == 0) return;
  const bool no_room = result == error_allocation || result == error_buffer_size;
  throw Failure(no_room ? IK_ERROR_OUT_OF_MEMORY : IK_ERROR_DEVICE,
                format("cannot $: $", action, error_name(result)));
}

}  // namespace isokern::backends::opencl
