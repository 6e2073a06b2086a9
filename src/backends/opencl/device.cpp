#include "backends/opencl/device.hpp"

#include <algorithm>

#include "backends/common/services.hpp"
#include "platform/sha256.hpp"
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

Owned Device::build_source(const std::string& kernel_name, const std::string& text) {
  const char* start = text.c_str();
  int result = 0;
  Owned program(driver_.CreateProgramWithSource(context().context, 1, &start, nullptr, &result),
                driver_.ReleaseProgram);
  check(result, "start the driver's compiler");
  result = driver_.BuildProgram(program.get(), 1, &hardware_.device, hardware_.build_options.c_str(), nullptr,
                                nullptr);
  if (result != 0) {
    // The build's own error is the cause, whatever becomes of its log.
    std::string log = "none";
    catching([&] {
      log = ask_for_text("read the log", [&](auto... rest) {
        return driver_.GetProgramBuildInfo(program.get(), hardware_.device, program_build_log, rest...);
      });
    });
    check(result, format("compile \"$\" (the driver's log: $)", kernel_name, log));
  }
  return program;
}

// Null if the driver does not take it.
Owned Device::build_binary(const std::string& binary) {
  const char* start = binary.data();
  const std::size_t size = binary.size();
  int result = 0;
  Owned program(driver_.CreateProgramWithBinary(context().context, 1, &hardware_.device, &size, &start,
                                                nullptr, &result),
                driver_.ReleaseProgram);
  if (result != 0 || driver_.BuildProgram(program.get(), 1, &hardware_.device,
                                          hardware_.build_options.c_str(), nullptr, nullptr) != 0) {
    program.reset();
  }
  return program;
}

// Empty if the driver gives none.
std::string Device::binary_of(Handle program) const {
  std::size_t size = 0;
  if (driver_.GetProgramInfo(program, program_binary_sizes, sizeof size, &size, nullptr) != 0) return "";
  std::string binary(size, '\0');
  std::array starts{binary.data()};
  return driver_.GetProgramInfo(program, program_binaries, sizeof starts, &starts, nullptr) == 0 ? binary
                                                                                                 : "";
}

Owned Device::build(const std::string& kernel_name, const std::string& text) {
  const platform::SignalHandlersKept handlers;
  const platform::IeeeFloatMode ieee;
  Owned program(nullptr, driver_.ReleaseProgram);
  const std::string binary =
      compile_through_cache(kernel_name, hardware_.identity + "\n" + sha256(text), [&] {
        program = build_source(kernel_name, text);
        return binary_of(program.get());
      });
  if (!program && !binary.empty()) program = build_binary(binary);
  if (!program) program = build_source(kernel_name, text);
  return program;
}

std::shared_ptr<Device::Code> Device::load(const std::string& kernel_name, const Source& source) {
  const auto load = [&] {
    const Owned program = build(kernel_name, source.text);
    int result = 0;
    Owned kernel(driver_.CreateKernel(program.get(), source.entry.c_str(), &result), driver_.ReleaseKernel);
    check(result, "load a kernel");
    return std::shared_ptr<Code>(
        new Code{std::move(kernel), read_only_copy(source.tables.data(), source.tables.size())});
  };
  // Its members release themselves.
  return loaded_.get(sha256(source.text) + sha256(source.tables), *this, load,
                     [](const Code&) { return true; });
}

}  // namespace isokern::backends::opencl
