#include "backends/opencl/device.hpp"

#include <algorithm>

#include "backends/common/services.hpp"
#include "platform/signal_handlers.hpp"
#include "platform/text.hpp"

namespace isokern::backends::opencl {
namespace {
constexpr unsigned blocking = 1;
}  // namespace

Device::Device(std::uint32_t ordinal, ik_device_info& info) : hardware_(all_hardware().at(ordinal)) {
  info.description = hardware_.description.c_str();
  info.reason = hardware_.reason.c_str();
  info.memory_bytes = hardware_.memory_bytes;
  info.usable = hardware_.reason.empty() ? 1 : 0;
  info.is_gpu = target().is_gpu ? 1 : 0;
  info.same_bits = hardware_.same_bits ? 1 : 0;
  info.group_items = hardware_.reason.empty() ? target().group_items : 0;
  info.shared_bytes = hardware_.shared_bytes;
  info.native_warps = target().takes_ptx ? 1 : 0;
}

const Device::Context& Device::context() {
  return context_.get([&] {
    const platform::SignalHandlersKept handlers;
    const platform::IeeeFloatMode ieee;  // the threads that a driver starts inherit the mode
    const std::array<std::intptr_t, 3> properties{context_platform,
                                                  reinterpret_cast<std::intptr_t>(hardware_.platform), 0};
    int result = 0;
    Owned opened(driver_.CreateContext(properties.data(), 1, &hardware_.device, nullptr, nullptr, &result),
                 driver_.ReleaseContext);
    check(result, "open the OpenCL device");
    Handle made = driver_.CreateCommandQueue(opened.get(), hardware_.device, 0, &result);
    check(result, "make an OpenCL queue");
    return Context{opened.release(), made};
  });
}

void Device::allocate(std::uint64_t size, std::uint64_t* address) {
  // Drivers put allocation off until the first use, when it is too late to empty the pool and try again.
  if (size > hardware_.memory_bytes || addresses_.bytes() > hardware_.memory_bytes - size)
    throw Failure(IK_ERROR_OUT_OF_MEMORY, "the OpenCL device's memory is full");
  int result = 0;
  Handle buffer = driver_.CreateBuffer(context().context, memory_read_write, size, nullptr, &result);
  check(result, "allocate OpenCL memory");
  *address = addresses_.add(buffer, size);
}

void Device::release(std::uint64_t address) {
  Owned buffer(addresses_.remove(address), driver_.ReleaseMemObject);
  synchronize();
  check(driver_.ReleaseMemObject(buffer.release()), "free OpenCL memory");
}

void Device::zero(std::uint64_t address, std::uint64_t size) { fill(nullptr, address, 0, size); }

void Device::fill(void* /*queue*/, std::uint64_t address, std::uint8_t byte, std::uint64_t size) {
  std::array<std::uint8_t, 16> bytes{};
  bytes.fill(byte);
  const auto fill_part = [&](Handle buffer, std::uint64_t offset, std::uint64_t length) {
    // Some drivers write one pattern at a time.
    const std::size_t pattern = std::size_t{1} << std::countr_zero(offset | length | bytes.size());
    check(driver_.EnqueueFillBuffer(queue(), buffer, bytes.data(), pattern, offset, length, 0, nullptr,
                                    nullptr),
          "clear OpenCL memory");
  };
  if (size == 0) return;
  const Place place = place_of(address);
  // NVIDIA's driver hangs or faults on a fill that reaches past 2 GiB into its buffer. Its copies do not.
  if (place.offset + size <= INT32_MAX) return fill_part(place.buffer, place.offset, size);
  const std::uint64_t piece = std::min<std::uint64_t>(size, 32 << 20);
  int result = 0;
  const Owned filled(driver_.CreateBuffer(context().context, memory_read_write, piece, nullptr, &result),
                     driver_.ReleaseMemObject);
  check(result, "allocate OpenCL memory");
  fill_part(filled.get(), 0, piece);
  for (std::uint64_t done = 0; done < size; done += piece) {
    check(driver_.EnqueueCopyBuffer(queue(), filled.get(), place.buffer, 0, place.offset + done,
                                    std::min(piece, size - done), 0, nullptr, nullptr),
          "clear OpenCL memory");
  }
}

void Device::upload(std::uint64_t address, const void* source, std::uint64_t size) {
  if (size == 0) return;
  auto [buffer, offset] = place_of(address);
  check(driver_.EnqueueWriteBuffer(queue(), buffer, blocking, offset, size, source, 0, nullptr, nullptr),
        "copy to the OpenCL device");
}

void Device::download(void* destination, std::uint64_t address, std::uint64_t size) {
  if (size == 0) return;
  auto [buffer, offset] = place_of(address);
  check(driver_.EnqueueReadBuffer(queue(), buffer, blocking, offset, size, destination, 0, nullptr, nullptr),
        "copy from the OpenCL device");
}

void Device::copy(void* /*queue*/, std::uint64_t to, std::uint64_t from, std::uint64_t size) {
  const Place target = place_of(to), source = place_of(from);
  check(driver_.EnqueueCopyBuffer(queue(), source.buffer, target.buffer, source.offset, target.offset, size,
                                  0, nullptr, nullptr),
        "copy OpenCL memory");
}

void Device::query(ik_device_fact fact, std::uint64_t* value) {
  const auto number = [&](Query which) -> std::uint64_t {
    unsigned answer = 0;
    check(driver_.GetDeviceInfo(hardware_.device, which, sizeof answer, &answer, nullptr),
          "query the OpenCL device");
    return answer;
  };
  *value = fact == IK_FACT_FREE_BYTES
               ? hardware_.memory_bytes - std::min(hardware_.memory_bytes, addresses_.bytes())
           : fact == IK_FACT_PROCESSORS ? number(device_compute_units)
           : fact == IK_FACT_CLOCK_KHZ  ? 1000 * number(device_clock_mhz)
                                        : 0;
}

void Device::synchronize() {
  if (context_.peek() != nullptr) check(driver_.Finish(queue()), "finish the OpenCL device's work");
}

Owned Device::read_only_copy(const void* bytes, std::size_t size) {
  int result = 0;
  Owned buffer(size == 0 ? nullptr
                         : driver_.CreateBuffer(context().context, memory_read_only | memory_copied, size,
                                                bytes, &result),
               driver_.ReleaseMemObject);
  check(result, "allocate OpenCL memory");
  return buffer;
}

}  // namespace isokern::backends::opencl
