// Makes a back end's C table from its Device and Kernel classes.
#pragma once

#include "backends/common/services.hpp"
#include "ir/parse.hpp"
#include "passes/pipeline.hpp"
#include "platform/failure.hpp"

namespace isokern::backends {

template <class Body>
ik_status reporting(Body&& body) noexcept {
  const ik_status status = catching(body);
  return status == IK_OK ? status : services().fail(status, ik_last_error());
}

inline passes::Program read_program(const char* module, std::size_t size, const char* name) {
  return passes::prepare(ir::parse({module, size}, "module"), name);
}

// Gives a member function the signature that the table has for it.
template <auto member>
struct Entry;
template <class Object, class... Arguments, void (Object::*member)(Arguments...)>
struct Entry<member> {
  static ik_status call(void* object, Arguments... arguments) {
    return reporting([&] { (static_cast<Object*>(object)->*member)(arguments...); });
  }
};

template <class Device, class Kernel>
constexpr ik_backend make_table(const char* name) {
  ik_backend table{};
  table.version = IK_PLUGIN_VERSION;
  table.size = sizeof table;
  table.name = name;
  table.attach = attach_services;
  table.count_devices = [](std::uint32_t* count) { return reporting([&] { *count = Device::count(); }); };
  table.open_device = [](std::uint32_t ordinal, ik_device_info* info, void** device) {
    return reporting([&] { *device = new Device(ordinal, *info); });
  };
  table.load_kernel = [](void* device, const char* module, std::size_t size, const char* kernel_name,
                         void** kernel) {
    return reporting([&] {
      *kernel = new Kernel(*static_cast<Device*>(device), read_program(module, size, kernel_name));
    });
  };
  table.unload_kernel = [](void* kernel) { delete static_cast<Kernel*>(kernel); };
  table.launch = [](void* kernel, const ik_backend_launch* launch) {
    return reporting([&] { static_cast<Kernel*>(kernel)->launch(*launch); });
  };
  table.show = [](const char* module, std::size_t size, const char* kernel_name, ik_sink sink,
                  void* context) {
    return reporting([&] {
      const std::string text = Kernel::show(read_program(module, size, kernel_name));
      sink(context, text.data(), text.size());
    });
  };
  if constexpr (requires { &Device::allocate; }) {
    table.allocate = Entry<&Device::allocate>::call;
    table.release = Entry<&Device::release>::call;
    table.zero = Entry<&Device::zero>::call;
    table.upload = Entry<&Device::upload>::call;
    table.download = Entry<&Device::download>::call;
    table.synchronize = Entry<&Device::synchronize>::call;
    table.copy = Entry<&Device::copy>::call;
    table.fill = Entry<&Device::fill>::call;
    table.query = Entry<&Device::query>::call;
  }
  if constexpr (requires { &Device::map; }) {
    table.allocate_mapped = Entry<&Device::allocate_mapped>::call;
    table.map = Entry<&Device::map>::call;
    table.release_mapped = Entry<&Device::release_mapped>::call;
  }
  if constexpr (requires { &Device::create_queue; }) {
    table.create_queue = Entry<&Device::create_queue>::call;
    table.finish_queue = Entry<&Device::finish_queue>::call;
    table.zero_in = Entry<&Device::zero_in>::call;
    table.upload_in = Entry<&Device::upload_in>::call;
    table.download_in = Entry<&Device::download_in>::call;
    table.create_event = Entry<&Device::create_event>::call;
    table.record_event = Entry<&Device::record_event>::call;
    table.wait_in = Entry<&Device::wait_in>::call;
    table.finish_event = Entry<&Device::finish_event>::call;
    table.query_event = Entry<&Device::query_event>::call;
    table.query_queue = Entry<&Device::query_queue>::call;
    table.time_events = Entry<&Device::time_events>::call;
  }
  if constexpr (requires { &Device::borrow_queue; }) {
    table.borrow_queue = Entry<&Device::borrow_queue>::call;
    table.lend_queue = Entry<&Device::lend_queue>::call;
    table.check_memory = Entry<&Device::check_memory>::call;
    table.finish_all = Entry<&Device::finish_all>::call;
  }
  return table;
}

}  // namespace isokern::backends
