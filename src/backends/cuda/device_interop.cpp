// The members of Device for other libraries' streams and memory.
#include <bit>

#include "backends/cuda/device.hpp"
#include "platform/failure.hpp"
#include "platform/text.hpp"

namespace isokern::backends::cuda {

// A null queue is our own stream, so the legacy one goes by its other name.
void Device::borrow_queue(void* stream, void** queue) {
  if (stream == std::bit_cast<void*>(stream_per_thread))
    throw Failure(IK_ERROR_ARGUMENT, "the per-thread stream cannot be a queue, which any thread may use");
  *queue = stream != nullptr ? stream : std::bit_cast<void*>(stream_legacy);
}

void Device::lend_queue(void* queue, void** stream) { *stream = Current(*this).stream(queue); }

void Device::check_memory(std::uint64_t address, std::uint64_t size) {
  const Current current(*this);
  for (const std::uint64_t byte : {address, address + size - 1}) {
    int owner = -1;
    if (driver_.PointerGetAttribute(&owner, pointer_device_ordinal, byte) == 0 && owner == device_) continue;
    throw Failure(IK_ERROR_ARGUMENT, format("the $ bytes at 0x$ are not all in the memory of cuda:$", size,
                                            hex_digits(address, 16), device_));
  }
}

void Device::finish_all() {
  const Current current(*this);
  driver_.check(driver_.CtxSynchronize(), "finish the GPU's work");
}

}  // namespace isokern::backends::cuda
