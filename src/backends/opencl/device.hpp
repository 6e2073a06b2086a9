#pragma once

#include "backends/common/loaded_code.hpp"
#include "backends/opencl/addresses.hpp"
#include "backends/opencl/emitter.hpp"
#include "backends/opencl/hardware.hpp"
#include "isokern/c/plugin.h"
#include "platform/lazy.hpp"

namespace isokern::backends::opencl {

// One device. All its work goes through one queue, and so happens in order.
class Device {
 public:
  struct Code {
    Owned kernel, tables;
    std::mutex mutex{};  // a kernel holds its arguments, from the first that is set to the launch
    bool has_run = false;
  };

  static std::uint32_t count() { return static_cast<std::uint32_t>(all_hardware().size()); }
  Device(std::uint32_t ordinal, ik_device_info& info);

  void allocate(std::uint64_t size, std::uint64_t* address);
  void release(std::uint64_t address);
  void zero(std::uint64_t address, std::uint64_t size);
  void upload(std::uint64_t address, const void* source, std::uint64_t size);
  void download(void* destination, std::uint64_t address, std::uint64_t size);
  void synchronize();

  void copy(void* queue, std::uint64_t to, std::uint64_t from, std::uint64_t size);
  void fill(void* queue, std::uint64_t address, std::uint8_t byte, std::uint64_t size);
  void query(ik_device_fact fact, std::uint64_t* value);

  // The device keeps a pointer too, so dropping this one never calls the driver.
  std::shared_ptr<Code> load(const std::string& kernel_name, const Source& source);
  Owned read_only_copy(const void* bytes, std::size_t size);

  const Driver& driver() const { return driver_; }
  const Target& target() const { return hardware_.target; }
  Place place_of(std::uint64_t address) const { return addresses_.find(address); }
  Handle queue() { return context().queue; }

 private:
  struct Context {
    Handle context = nullptr;
    Handle queue = nullptr;
  };

  const Context& context();
  Owned build_source(const std::string& kernel_name, const std::string& text);
  Owned build_binary(const std::string& binary);
  Owned build(const std::string& kernel_name, const std::string& text);
  std::string binary_of(Handle program) const;

  const Driver& driver_ = Driver::instance();
  const Hardware& hardware_;
  Lazy<Context> context_;
  AddressMap addresses_;
  LoadedCode<Code> loaded_;
};

}  // namespace isokern::backends::opencl
