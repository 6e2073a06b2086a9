#include "backends/cuda/device.hpp"

#include <array>

#include "backends/common/services.hpp"
#include "platform/failure.hpp"
#include "platform/processor.hpp"
#include "platform/sha256.hpp"
#include "platform/text.hpp"

namespace isokern::backends::cuda {
namespace {
constexpr int oldest_capability = 5;
}  // namespace

Device::Current::Current(Device& device) : driver_(device.driver_) {
  const Context& context = device.context_.get([&] { return device.open_context(); });
  stream_ = context.stream;
  Handle current = nullptr;
  if (driver_.CtxGetCurrent(&current) == 0 && current == context.context) return;
  driver_.check(driver_.CtxPushCurrent(context.context), "use the GPU");
  pushed_ = true;
}

Device::Current::~Current() {
  Handle popped = nullptr;
  if (pushed_) driver_.CtxPopCurrent(&popped);
}

std::uint32_t Device::count() {
  const Driver& driver = Driver::instance();
  int count = 0;
  driver.check(driver.DeviceGetCount(&count), "count the GPUs");
  if (count == 0) throw Failure(IK_ERROR_NO_DEVICE, "the NVIDIA driver finds no GPU");
  return static_cast<std::uint32_t>(count);
}

Device::Device(std::uint32_t ordinal, ik_device_info& info) {
  std::array<char, 256> name{};
  std::size_t memory = 0;
  driver_.check(driver_.DeviceGet(&device_, static_cast<int>(ordinal)), "find the GPU");
  driver_.check(driver_.DeviceGetName(name.data(), name.size() - 1, device_), "name the GPU");
  driver_.check(driver_.DeviceTotalMem(&memory, device_), "measure the GPU's memory");
  multiprocessors_ = static_cast<unsigned>(attribute(Attribute::multiprocessor_count));
  const int major = attribute(Attribute::capability_major), minor = attribute(Attribute::capability_minor);
  description_ = format("$, compute capability $.$, CUDA $.$", name.data(), major, minor,
                        driver_.version / 1000, driver_.version % 1000 / 10);

  if (major < oldest_capability) {
    reason_ = format("it has compute capability $.$, and Isokern needs $.0 or later", major, minor,
                     oldest_capability);
  } else if (attribute(Attribute::compute_mode) == compute_mode_prohibited) {
    reason_ = "its compute mode is set to prohibited";
  }
  info.description = description_.c_str();
  info.reason = reason_.c_str();
  info.memory_bytes = memory;
  info.usable = reason_.empty() ? 1 : 0;
  info.is_gpu = info.same_bits = 1;
  is_volta_ = major >= 7;
  if (is_volta_) shared_bytes_ = attribute(Attribute::most_shared_bytes);
  info.group_items = 1024;
  info.native_warps = 1;
  info.ordered_groups = is_volta_ ? 1 : 0;
  info.shared_bytes = static_cast<std::uint32_t>(shared_bytes_);
}

int Device::attribute(Attribute which) const {
  int value = 0;
  driver_.check(driver_.DeviceGetAttribute(&value, which, device_), "query the GPU");
  return value;
}

// The primary context, so that memory can be shared with other users of CUDA in the process.
Device::Context Device::open_context() const {
  Context opened;
  driver_.check(driver_.DevicePrimaryCtxRetain(&opened.context, device_), "open the GPU");
  driver_.check(driver_.CtxPushCurrent(opened.context), "use the GPU");
  const int result = driver_.StreamCreate(&opened.stream, stream_non_blocking);
  Handle popped = nullptr;
  driver_.CtxPopCurrent(&popped);
  driver_.check(result, "make a stream");
  return opened;
}

void Device::allocate(std::uint64_t size, std::uint64_t* address) {
  const Current current(*this);
  driver_.check(driver_.MemAlloc(address, size), "allocate GPU memory");
}

void Device::release(std::uint64_t address) {
  const Current current(*this);
  synchronize();
  driver_.check(driver_.MemFree(address), "free GPU memory");
}

void Device::zero(std::uint64_t address, std::uint64_t size) { zero_in(nullptr, address, size); }

void Device::upload(std::uint64_t address, const void* source, std::uint64_t size) {
  upload_in(nullptr, address, source, size);
}

void Device::download(void* destination, std::uint64_t address, std::uint64_t size) {
  download_in(nullptr, destination, address, size);
}

// Not the whole context, which other users of CUDA in the process share.
void Device::synchronize() {
  if (context_.peek() == nullptr) return;
  std::unique_lock lock(streams_mutex_);
  const std::vector<Handle> others = other_streams_;
  lock.unlock();
  finish_queue(nullptr);
  for (Handle stream : others) finish_queue(stream);
}

// Only the driver's linker would hand back machine code for our cache, but it compiles for separate linking,
// with more registers and real calls. So caching is left to the driver.
Handle Device::compile(const std::string& kernel_name, const std::string& ptx) const {
  const platform::IeeeFloatMode ieee;  // the compiler folds constants
  std::array<char, 2048> log{};
  std::array options{option_error_log, option_error_log_size};
  std::array<void*, 2> values{log.data(), std::bit_cast<void*>(log.size() - 1)};
  Handle module = nullptr;
  const int result =
      driver_.ModuleLoadDataEx(&module, ptx.c_str(), options.size(), options.data(), values.data());
  if (result != 0)
    driver_.check(result, format("compile \"$\" (the driver's log: $)", kernel_name, log.data()));
  services().log_compilation(kernel_name.c_str());
  return module;
}

void Device::allow_shared_memory(const Code& code) {
  if (!is_volta_) return;
  const Current current(*this);
  int declared = 0;
  driver_.check(driver_.FuncGetAttribute(&declared, function_static_shared_bytes, code.function),
                "query a kernel");
  driver_.check(
      driver_.FuncSetAttribute(code.function, function_most_dynamic_shared_bytes, shared_bytes_ - declared),
      "give a kernel more shared memory");
}

std::shared_ptr<const Device::Code> Device::load(const std::string& kernel_name, const std::string& entry,
                                                 const std::string& ptx) {
  const Current current(*this);
  const auto load = [&] {
    Code code;
    code.module = compile(kernel_name, ptx);
    const int result = driver_.ModuleGetFunction(&code.function, code.module, entry.c_str());
    if (result != 0) driver_.ModuleUnload(code.module);
    driver_.check(result, "load a kernel");
    return std::make_shared<const Code>(code);
  };
  return loaded_.get(sha256(ptx), *this, load,
                     [&](const Code& code) { return driver_.ModuleUnload(code.module) == 0; });
}

}  // namespace isokern::backends::cuda
