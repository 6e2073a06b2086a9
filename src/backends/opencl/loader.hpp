// The OpenCL loader, opened at run time. These declarations are ours, so that building needs no SDK.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

namespace isokern::backends::opencl {

using Handle = void*;  // a platform, device, context, queue, buffer, program, kernel or event
using Owned = std::unique_ptr<void, int (*)(Handle)>;
using Bits = std::uint64_t;

// The numbers that the OpenCL API gives these.
enum Query : unsigned {
  platform_version = 0x0901,
  platform_name = 0x0902,
  device_type = 0x1000,
  device_compute_units = 0x1002,
  device_group_items = 0x1004,
  device_group_extents = 0x1005,
  device_clock_mhz = 0x100c,
  device_parameter_bytes = 0x1017,
  device_f32_features = 0x101b,
  device_memory_bytes = 0x101f,
  device_local_bytes = 0x1023,
  device_little_endian = 0x1026,
  device_available = 0x1027,
  device_has_compiler = 0x1028,
  device_name = 0x102b,
  device_driver_version = 0x102d,
  device_profile = 0x102e,
  device_extensions = 0x1030,
  device_language_version = 0x103d,
  device_nvidia_capability = 0x4000,
  program_binary_sizes = 0x1165,
  program_binaries = 0x1166,
  program_build_log = 0x1183,
};
inline constexpr Bits type_cpu = 2, type_gpu = 4, type_any = 0xffffffff;
inline constexpr Bits float_subnormals = 1, float_infinities = 2, float_nearest = 4, float_fma = 32,
                      float_exact_division = 128;
inline constexpr Bits memory_read_write = 1, memory_read_only = 4, memory_copied = 32;
inline constexpr std::intptr_t context_platform = 0x1084;
inline constexpr int error_no_device = -1, error_invalid_value = -30, error_no_platform = -1001;

// The last three of each command are the events to wait for, and its own.
// clang-format off
#define ISOKERN_OPENCL_FUNCTIONS(X)                                                                        \
  X(int,    GetPlatformIDs,          unsigned, Handle*, unsigned*)                                         \
  X(int,    GetPlatformInfo,         Handle, unsigned, std::size_t, void*, std::size_t*)                   \
  X(int,    GetDeviceIDs,            Handle, Bits, unsigned, Handle*, unsigned*)                           \
  X(int,    GetDeviceInfo,           Handle, unsigned, std::size_t, void*, std::size_t*)                   \
  X(Handle, CreateContext,           const std::intptr_t*, unsigned, const Handle*, void*, void*, int*)    \
  X(int,    ReleaseContext,          Handle)                                                               \
  X(Handle, CreateCommandQueue,      Handle, Handle, Bits, int*)                                           \
  X(int,    Flush,                   Handle)                                                               \
  X(int,    Finish,                  Handle)                                                               \
  X(Handle, CreateBuffer,            Handle, Bits, std::size_t, const void*, int*)                         \
  X(int,    ReleaseMemObject,        Handle)                                                               \
  X(Handle, CreateProgramWithSource, Handle, unsigned, const char**, const std::size_t*, int*)             \
  X(Handle, CreateProgramWithBinary, Handle, unsigned, const Handle*, const std::size_t*, const char**,    \
                                     int*, int*)                                                           \
  X(int,    BuildProgram,            Handle, unsigned, const Handle*, const char*, void*, void*)           \
  X(int,    GetProgramInfo,          Handle, unsigned, std::size_t, void*, std::size_t*)                   \
  X(int,    GetProgramBuildInfo,     Handle, Handle, unsigned, std::size_t, void*, std::size_t*)           \
  X(int,    ReleaseProgram,          Handle)                                                               \
  X(Handle, CreateKernel,            Handle, const char*, int*)                                            \
  X(int,    SetKernelArg,            Handle, unsigned, std::size_t, const void*)                           \
  X(int,    ReleaseKernel,           Handle)                                                               \
  X(int,    EnqueueFillBuffer,       Handle, Handle, const void*, std::size_t, std::size_t, std::size_t,   \
                                     unsigned, const Handle*, Handle*)                                     \
  X(int,    EnqueueCopyBuffer,       Handle, Handle, Handle, std::size_t, std::size_t, std::size_t,        \
                                     unsigned, const Handle*, Handle*)                                     \
  X(int,    EnqueueWriteBuffer,      Handle, Handle, unsigned, std::size_t, std::size_t, const void*,      \
                                     unsigned, const Handle*, Handle*)                                     \
  X(int,    EnqueueReadBuffer,       Handle, Handle, unsigned, std::size_t, std::size_t, void*,            \
                                     unsigned, const Handle*, Handle*)                                     \
  X(int,    EnqueueNDRangeKernel,    Handle, Handle, unsigned, const std::size_t*, const std::size_t*,     \
                                     const std::size_t*, unsigned, const Handle*, Handle*)
// clang-format on

class Driver {
 public:
  // Throws IK_ERROR_NO_DEVICE, with the reason.
  static const Driver& instance();

#define ISOKERN_ROW(result, function, ...) result (*function)(__VA_ARGS__) = nullptr;
  ISOKERN_OPENCL_FUNCTIONS(ISOKERN_ROW)
#undef ISOKERN_ROW

 private:
  static Driver start();
};

// Throws unless `result` is success. The message reads "cannot <action>: <the error's name>".
void check(int result, std::string_view action);

// For the calls that give text of any length: query(size, bytes, size_needed).
template <class Ask>
std::string ask_for_text(std::string_view action, Ask query) {
  std::size_t size = 0;
  check(query(std::size_t{0}, nullptr, &size), action);
  std::string text(size + 1, '\0');
  check(query(size, text.data(), nullptr), action);
  text.resize(text.find('\0'));
  text.resize(text.find_last_not_of(" \n") + 1);
  return text;
}

}  // namespace isokern::backends::opencl
