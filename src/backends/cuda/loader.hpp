// The CUDA driver, opened at run time. These declarations are ours, so that building needs no toolkit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace isokern::backends::cuda {

using Handle = void*;  // a context, stream, event, module or function
using DevicePointer = std::uint64_t;

// The numbers that the driver API gives these.
enum class Attribute : int {
  clock_khz = 13,
  multiprocessor_count = 16,
  compute_mode = 20,
  memory_clock_khz = 36,
  memory_bus_bits = 37,
  cache_bytes = 38,
  multiprocessor_threads = 39,
  capability_major = 75,
  capability_minor = 76,
  multiprocessor_shared_bytes = 81,
  concurrent_managed_access = 89,
  most_shared_bytes = 97,
  multiprocessor_blocks = 106,
  reserved_shared_bytes = 111
};
inline constexpr int compute_mode_prohibited = 2;
inline constexpr unsigned stream_non_blocking = 1, event_without_timing = 2;
inline constexpr unsigned portable_and_mapped = 3, attach_globally = 1;
inline constexpr std::uintptr_t stream_legacy = 1, stream_per_thread = 2;
inline constexpr int pointer_device_ordinal = 9;
inline constexpr int error_not_ready = 600;
inline constexpr int option_error_log = 5, option_error_log_size = 6;
inline constexpr int function_static_shared_bytes = 1, function_most_dynamic_shared_bytes = 8;

// clang-format off
#define ISOKERN_CUDA_FUNCTIONS(X)                                                                          \
  X(Init,                   "",    unsigned)                                                               \
  X(DriverGetVersion,       "",    int*)                                                                   \
  X(GetErrorName,           "",    int, const char**)                                                      \
  X(GetErrorString,         "",    int, const char**)                                                      \
  X(DeviceGetCount,         "",    int*)                                                                   \
  X(DeviceGet,              "",    int*, int)                                                              \
  X(DeviceGetName,          "",    char*, int, int)                                                        \
  X(DeviceGetAttribute,     "",    int*, Attribute, int)                                                   \
  X(DeviceTotalMem,         "_v2", std::size_t*, int)                                                      \
  X(DevicePrimaryCtxRetain, "",    Handle*, int)                                                           \
  X(CtxGetCurrent,          "",    Handle*)                                                                \
  X(CtxPushCurrent,         "_v2", Handle)                                                                 \
  X(CtxPopCurrent,          "_v2", Handle*)                                                                \
  X(CtxSynchronize,         "",    void)                                                                   \
  X(PointerGetAttribute,    "",    void*, int, DevicePointer)                                              \
  X(StreamCreate,           "",    Handle*, unsigned)                                                      \
  X(StreamSynchronize,      "",    Handle)                                                                 \
  X(StreamQuery,            "",    Handle)                                                                 \
  X(StreamWaitEvent,        "",    Handle, Handle, unsigned)                                               \
  X(EventCreate,            "",    Handle*, unsigned)                                                      \
  X(EventRecord,            "",    Handle, Handle)                                                         \
  X(EventSynchronize,       "",    Handle)                                                                 \
  X(EventQuery,             "",    Handle)                                                                 \
  X(EventElapsedTime,       "",    float*, Handle, Handle)                                                 \
  X(MemHostAlloc,           "",    void**, std::size_t, unsigned)                                          \
  X(MemAlloc,               "_v2", DevicePointer*, std::size_t)                                            \
  X(MemFree,                "_v2", DevicePointer)                                                          \
  X(MemAllocManaged,        "",    DevicePointer*, std::size_t, unsigned)                                  \
  X(MemFreeHost,            "",    void*)                                                                  \
  X(MemHostRegister,        "_v2", void*, std::size_t, unsigned)                                           \
  X(MemHostUnregister,      "",    void*)                                                                  \
  X(MemHostGetDevicePointer, "_v2", DevicePointer*, void*, unsigned)                                       \
  X(MemGetInfo,             "_v2", std::size_t*, std::size_t*)                                             \
  X(MemcpyAsync,            "",    DevicePointer, DevicePointer, std::size_t, Handle)                      \
  X(MemsetD8Async,          "",    DevicePointer, unsigned char, std::size_t, Handle)                      \
  X(MemcpyHtoDAsync,        "_v2", DevicePointer, const void*, std::size_t, Handle)                        \
  X(MemcpyDtoHAsync,        "_v2", void*, DevicePointer, std::size_t, Handle)                              \
  X(ModuleLoadDataEx,       "",    Handle*, const void*, unsigned, int*, void**)                           \
  X(ModuleUnload,           "",    Handle)                                                                 \
  X(ModuleGetFunction,      "",    Handle*, Handle, const char*)                                           \
  X(FuncGetAttribute,       "",    int*, int, Handle)                                                      \
  X(FuncSetAttribute,       "",    Handle, int, int)                                                       \
  X(LaunchKernel,           "",    Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,     \
                                   unsigned, Handle, void**, void**)
// clang-format on

class Driver {
 public:
  // Throws IK_ERROR_NO_DEVICE, with the reason.
  static const Driver& instance();

  // Throws unless `result` is success. The message reads "cannot <action>: <the driver's words>".
  void check(int result, std::string_view action) const {
    if (result != 0) fail(result, action);
  }

  int version = 0;  // 1000 * major + 10 * minor
#define ISOKERN_ROW(function, suffix, ...) int (*function)(__VA_ARGS__) = nullptr;
  ISOKERN_CUDA_FUNCTIONS(ISOKERN_ROW)
#undef ISOKERN_ROW

 private:
  static Driver start();
  [[noreturn]] void fail(int result, std::string_view action) const;
};

}  // namespace isokern::backends::cuda
