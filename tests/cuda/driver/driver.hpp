// What the entry points share.
#pragma once

#include <algorithm>
#include <deque>
#include <mutex>

#include "cuda/driver/gpu.hpp"

namespace fake_cuda {

struct Driver {
  std::mutex mutex;
  std::deque<Gpu> gpus;  // empty until cuInit succeeds
  std::uint64_t calls_to_failure = 0;
  int planted_result = success;
  bool failure_stays = false;
};

Driver& driver();
std::uint64_t number_setting(const char* name, std::uint64_t otherwise);
int driver_version();
std::uint64_t memory_capacity();

// Each of these throws a Fault unless all is well.
void require_alive();
Gpu& gpu_numbered(int device);
Gpu& current_gpu();
// A stream of the current context.
Queue& queue_of(void* stream);

// What fake_cuda_fail_call has planned for this call.
int planted_result(std::string_view function);
int report(const char* function, const Fault& fault);

// The body of an entry point. It may give a Result, for a failure that is not its caller's fault.
template <class Body>
int serve(Body body, const char* function = __builtin_FUNCTION()) {
  try {
    require_alive();
    const std::lock_guard lock(driver().mutex);
    require(!driver().gpus.empty(), not_initialized, "cuInit has not succeeded");
    if (const int planted = planted_result(function)) return planted;
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
      return success;
    } else {
      return body();
    }
  } catch (const Fault& fault) {
    return report(function, fault);
  }
}

// The element whose address is `handle`.
template <class Container>
auto find_handle(Container& objects, const void* handle, const char* complaint) {
  const auto found = std::ranges::find_if(objects, [&](const auto& object) { return &object == handle; });
  require(found != objects.end(), invalid_handle, complaint);
  return found;
}

}  // namespace fake_cuda
