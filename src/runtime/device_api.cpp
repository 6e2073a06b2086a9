// The devices and settings of runtime.h.
#include "platform/failure.hpp"
#include "runtime/checked_kernel.hpp"
#include "runtime/devices.hpp"
#include "runtime/settings.hpp"
#include "runtime/thread_pool.hpp"
#include "runtime/timeline.hpp"

using namespace isokern;
using namespace isokern::runtime;

namespace {

void change_setting(const std::string& name, std::optional<std::string>& value) {
  value = override_setting(name, value);
  if (name == "ISOKERN_DEVICE") forget_default_device();
  if (name == "ISOKERN_THREADS") forget_thread_count();
  if (name == "ISOKERN_TRACE") forget_timeline();
}

// These are read once, so a later change would silently do nothing.
void require_cpu_not_started(const std::string& name) {
  for (const ik_device* device : started_devices()) {
    if (device->space == &MemorySpace::host())
      throw Failure(IK_ERROR_ARGUMENT, name + " must be set before the first use of cpu or interp");
  }
}

}  // namespace

ik_status ik_configure(const char* name, const char* value) {
  return catching([&] {
    const std::string key = not_null(name, "the name");
    if (key == "ISOKERN_LIBLLVM" || key == "ISOKERN_CPU_LEVEL") require_cpu_not_started(key);
    if (key == "ISOKERN_PLUGIN_PATH" && have_searched_for_plugins())
      throw Failure(IK_ERROR_ARGUMENT, key + " must be set before the first use of a device");
    std::optional<std::string> swapped;
    if (value != nullptr && *value != '\0') swapped = value;
    const bool sets = swapped.has_value();
    change_setting(key, swapped);
    try {
      if (sets && key == "ISOKERN_DEVICE") default_device();
      if (sets && key == "ISOKERN_THREADS") thread_count();
      if (sets && key == "ISOKERN_CHECK") checks_are_on();
      if (sets && key == "ISOKERN_TRACE") start_timeline();
    } catch (const Failure&) {
      change_setting(key, swapped);
      throw;
    }
  });
}

ik_status ik_setting(const char* name, ik_sink sink, void* context) {
  return catching([&] {
    not_null(sink, "the sink");
    require_setting(not_null(name, "the name"));
    if (const auto value = setting(name)) sink(context, value->data(), value->size());
  });
}

ik_status ik_device_at(size_t index, ik_device** device) {
  return catching([&] {
    const std::vector<ik_device*> devices = all_devices();
    *not_null(device, "the result") = index < devices.size() ? devices[index] : nullptr;
  });
}

ik_status ik_device_find(const char* name, ik_device** device) {
  return catching([&] { *not_null(device, "the result") = &find_device(not_null(name, "the name")); });
}

ik_status ik_device_default(ik_device** device) {
  return catching([&] { *not_null(device, "the result") = &current_device(); });
}

ik_status ik_device_preferred(ik_device** device) {
  return catching([&] {
    *not_null(device, "the result") = chosen_queue != nullptr ? &chosen_queue->device : &preferred_device();
  });
}

const ik_device_info* ik_device_describe(const ik_device* device) {
  if (device == nullptr) return nullptr;
  const ik_device::Trial* trial = device->trial.peek();
  return trial != nullptr && !trial->opened ? &trial->info : &device->info;
}

ik_status ik_device_synchronize(ik_device* device) {
  return catching([&] {
    if (not_null(device, "the device")->info.usable == 0 || device->backend->synchronize == nullptr) return;
    device->space->require_reachable();
    rethrow(device->backend->synchronize(device->handle));
  });
}
