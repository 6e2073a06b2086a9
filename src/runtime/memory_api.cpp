// The functions of memory.h.
#include "platform/failure.hpp"
#include "platform/memory.hpp"
#include "runtime/kernel.hpp"
#include "runtime/plain_copies.hpp"
#include "runtime/plain_memory.hpp"
#include "runtime/thread_pool.hpp"

using namespace isokern;
using namespace isokern::runtime;

namespace {

ik_queue& working_queue(ik_queue* queue) {
  working(&not_null(queue, "the queue")->device);
  return *queue;
}

std::uint64_t host_fact(ik_device_fact fact) {
  switch (fact) {
    case IK_FACT_TOTAL_BYTES: return platform::total_host_bytes();
    case IK_FACT_FREE_BYTES: return platform::free_host_bytes();
    case IK_FACT_MAPS_HOST_MEMORY:
    case IK_FACT_CONCURRENT_MANAGED: return 1;
    case IK_FACT_PROCESSORS: return thread_count();
    default: return 0;
  }
}

std::uint64_t fact_of(const ik_device& device, ik_device_fact fact) {
  if (device.space->is_host()) return host_fact(fact);
  if (fact == IK_FACT_TOTAL_BYTES) return device.info.memory_bytes;
  if (fact == IK_FACT_MAPS_HOST_MEMORY) return device.backend->map != nullptr ? 1 : 0;
  if (fact == IK_FACT_FREE_BYTES) device.space->trim();
  std::uint64_t value = 0;
  if (device.backend->query != nullptr) rethrow(device.backend->query(device.handle, fact, &value));
  return value;
}

}  // namespace

ik_status ik_memory_allocate(ik_device* device, ik_memory_kind kind, uint64_t size, void** address) {
  return catching([&] {
    not_null(address, "the result");
    *address = host_pointer(allocate_plain_memory(working(device), kind, size));
  });
}

ik_status ik_memory_register(ik_device* device, void* address, uint64_t size) {
  return catching(
      [&] { register_plain_memory(working(device), address_of(not_null(address, "the address")), size); });
}

ik_status ik_memory_of_array(ik_device* device, ik_array* array, void** address) {
  return catching([&] {
    not_null(address, "the result");
    *address = host_pointer(plain_memory_of(working(device), *not_null(array, "the array")));
  });
}

ik_status ik_memory_release(void* address) {
  return catching([&] { release_plain_memory(address_of(address)); });
}

ik_status ik_memory_find(const void* address, ik_memory_info* info) {
  return catching([&] {
    const PlainMemory found = find_plain_memory(address_of(address));
    *not_null(info, "the result") = {found.kind, found.device, host_pointer(found.start), found.size,
                                     host_pointer(found.start_in_kernels)};
  });
}

ik_status ik_memory_copy(ik_queue* queue, void* to, const void* from, uint64_t size) {
  return catching([&] { copy_plain_memory(working_queue(queue), address_of(to), address_of(from), size); });
}

ik_status ik_memory_fill(ik_queue* queue, void* address, uint8_t byte, uint64_t size) {
  return catching([&] { fill_plain_memory(working_queue(queue), address_of(address), byte, size); });
}

ik_status ik_queue_query(ik_queue* queue, int32_t* done) {
  return catching([&] {
    const ik_device& device = working_queue(queue).device;
    *not_null(done, "the result") = 1;
    rethrow(device.backend->query_queue != nullptr
                ? device.backend->query_queue(device.handle, queue->handle, done)
                : ik_queue_synchronize(queue));
  });
}

ik_status ik_device_query(ik_device* device, ik_device_fact fact, uint64_t* value) {
  return catching([&] { *not_null(value, "the result") = fact_of(working(device), fact); });
}

ik_status ik_kernel_shared_memory(const ik_kernel* kernel, uint64_t* static_bytes, int32_t* uses_dynamic) {
  return catching([&] {
    const ir::GroupNeeds& needs = not_null(kernel, "the kernel")->needs;
    *not_null(static_bytes, "the result") = needs.shared_bytes;
    *not_null(uses_dynamic, "the result") = needs.dynamic_shared ? 1 : 0;
  });
}
