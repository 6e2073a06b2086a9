#include "runtime/devices.hpp"

#include <algorithm>
#include <list>

#include "platform/failure.hpp"
#include "platform/lazy.hpp"
#include "platform/process.hpp"
#include "platform/text.hpp"
#include "runtime/plugins.hpp"
#include "runtime/services.hpp"
#include "runtime/settings.hpp"

namespace isokern::runtime {
namespace {

std::atomic<ik_device*> chosen_default{nullptr};

// The devices of one back end. If it has none, one rejected device carries the reason.
class Family {
 public:
  // If `backend` does not work, `substitute` runs the kernels that are sent to it.
  explicit Family(const ik_backend& backend, const ik_backend* substitute = nullptr)
      : backend_(backend), substitute_(substitute) {
    backend.attach(&services());
  }

  const ik_backend& backend() const { return backend_; }
  bool has_own_memory() const { return backend_.allocate != nullptr; }
  std::list<ik_device>& devices() {
    return devices_.get([&] { return open_all(); });
  }
  std::list<ik_device>* devices_if_started() const { return devices_.peek(); }

 private:
  std::list<ik_device> open_all() {
    platform::keep_library_loaded();
    std::list<ik_device> opened;
    std::uint32_t count = 0;
    if (backend_.count_devices(&count) != IK_OK) {
      ik_device& device = opened.emplace_back();
      device.name = backend_.name;
      device.reason = ik_last_error();
      device.backend = &backend_;
      count = 0;
    }
    for (std::uint32_t ordinal = 0; ordinal < count; ++ordinal) open(opened.emplace_back(), ordinal, count);
    for (ik_device& device : opened) {
      device.info.name = device.name.c_str();
      device.info.backend = device.backend->name;
      device.info.reason = device.reason.c_str();
      if (device.info.description == nullptr) device.info.description = "";
    }
    if (has_own_memory()) platform::note_exit_before_current_handlers();
    return opened;
  }

  void open(ik_device& device, std::uint32_t ordinal, std::uint32_t count) {
    device.name = has_own_memory() || count > 1 ? format("$:$", backend_.name, ordinal) : backend_.name;
    device.backend = &backend_;
    if (backend_.open_device(ordinal, &device.info, &device.handle) != IK_OK) {
      device.reason = ik_last_error();
      device.info = {};
      if (substitute_ != nullptr && substitute_->open_device(0, &device.info, &device.handle) == IK_OK) {
        device.backend = substitute_;
        device.reason = format("served by $, because $", substitute_->name, device.reason);
      }
    } else if (device.info.reason != nullptr) {
      device.reason = device.info.reason;
    }
    device.queues = &queues_.emplace_back(device);
    device.space = has_own_memory()
                       ? &spaces_.emplace_back(device.name, backend_, device.handle, *device.queues)
                       : &MemorySpace::host();
  }

  const ik_backend& backend_;
  const ik_backend* substitute_;
  std::list<MemorySpace> spaces_;
  std::list<Queues> queues_;
  Lazy<std::list<ik_device>> devices_;
};

struct Registry {
  Registry() {
    const auto interp = std::ranges::find_if(
        backends.tables, [](const ik_backend& table) { return table.name == std::string_view("interp"); });
    for (const ik_backend& table : backends.tables) {
      const bool has_substitute = table.name == std::string_view("cpu") && interp != backends.tables.end();
      families.emplace_back(table, has_substitute ? &*interp : nullptr);
    }
    for (const auto& [name, reason] : backends.rejected) {
      ik_device& device = rejected_plugins.emplace_back();
      device.name = name;
      device.reason = reason;
      device.info.name = device.info.backend = device.name.c_str();
      device.info.reason = device.reason.c_str();
      device.info.description = "";
    }
  }

  const Backends backends = find_backends();
  std::list<Family> families;
  std::list<ik_device> rejected_plugins;
};

Registry& registry() {
  return immortal<Lazy<Registry>>().get([] { return Registry(); });
}

std::list<Family>& families() { return registry().families; }

// For the end of a message: the device that is missing may be in one of these.
std::string plugin_faults() {
  return join(registry().rejected_plugins, "", [](const ik_device& device) { return "; " + device.reason; });
}

std::string backend_names() {
  return join(families(), ", ", [](const Family& family) { return family.backend().name; });
}

// The first usable device that is wanted. `family_may_have` keeps needless drivers from starting.
template <class FamilyMayHave, class Wanted>
ik_device& first_usable(std::string_view what, FamilyMayHave family_may_have, Wanted wanted) {
  std::string reasons;
  for (Family& family : families()) {
    if (!family_may_have(family)) continue;
    for (ik_device& device : family.devices()) {
      const bool usable = device.info.usable != 0;
      if (usable && device.space->is_reachable() && wanted(device)) return device;
      const std::string reason = !usable                        ? device.reason
                                 : device.space->is_reachable() ? "is present"
                                                                : "cannot be used after fork()";
      reasons += format("$$$ $", reasons.empty() ? "" : "; ", device.name, usable ? "" : ":", reason);
    }
  }
  throw Failure(IK_ERROR_NO_DEVICE, format("$ is not available ($)$", what, reasons, plugin_faults()));
}

// A GPU that keeps the same-bits promise and `works`, or else our own code on the processor.
ik_device& best_device(bool (*works)(ik_device&)) {
  // NVIDIA's CUDA and OpenCL are one driver, so a child cannot start either once its parent has used the
  // other.
  const bool has_inherited_a_driver = std::ranges::any_of(started_devices(), [](const ik_device* device) {
    return device->info.is_gpu != 0 && !device->space->is_reachable();
  });
  for (Family& family : families()) {
    if (!family.has_own_memory() || has_inherited_a_driver) continue;
    for (ik_device& device : family.devices()) {
      const ik_device_info& info = device.info;
      const bool is_fit = info.usable != 0 && info.is_gpu != 0 && info.same_bits != 0;
      if (is_fit && device.space->is_reachable() && works(device)) return device;
    }
  }
  const auto is_named = [](std::string_view name) {
    return [name](const Family& family) { return name == family.backend().name; };
  };
  return first_usable("a device",
                      is_named(std::ranges::any_of(families(), is_named("cpu")) ? "cpu" : "interp"),
                      [](const ik_device&) { return true; });
}

bool opens(ik_device& device) {
  return device.trial.get([&] { return ik_device::Trial(device); }).opened;
}

bool may_open(ik_device& device) { return device.trial.peek() == nullptr || opens(device); }

ik_device& named_or_best(bool (*works)(ik_device&)) {
  const std::optional<std::string> name = setting("ISOKERN_DEVICE");
  return name ? find_device(*name) : best_device(works);
}

}  // namespace

const ik_backend& find_backend(std::string_view name) {
  for (const Family& family : families()) {
    if (name == family.backend().name) return family.backend();
  }
  throw Failure(IK_ERROR_ARGUMENT,
                format("there is no back end \"$\"; the back ends are $", name, backend_names()));
}

std::vector<ik_device*> all_devices() {
  for (Family& family : families()) family.devices();
  std::vector<ik_device*> found = started_devices();
  for (ik_device& device : registry().rejected_plugins) found.push_back(&device);
  return found;
}

bool have_searched_for_plugins() { return immortal<Lazy<Registry>>().peek() != nullptr; }

std::vector<ik_device*> started_devices() {
  std::vector<ik_device*> found;
  if (!have_searched_for_plugins()) return found;
  for (const Family& family : families()) {
    if (std::list<ik_device>* devices = family.devices_if_started()) {
      for (ik_device& device : *devices) found.push_back(&device);
    }
  }
  return found;
}

ik_device& find_device(std::string_view name) {
  const std::string what = format("the device \"$\"", name);
  if (name == "gpu") {
    return first_usable(
        what, [](const Family& family) { return family.has_own_memory(); },
        [](const ik_device& device) { return device.info.is_gpu != 0; });
  }
  const std::string_view family_name = name.substr(0, name.find(':'));
  const auto is_named = [&](const Family& family) { return family_name == family.backend().name; };
  if (std::ranges::none_of(families(), is_named)) {
    throw Failure(IK_ERROR_NO_DEVICE,
                  format("there is no device \"$\"; the names are gpu, $, and numbered ones such as cuda:1$",
                         name, backend_names(), plugin_faults()));
  }
  return first_usable(what, is_named,
                      [&](const ik_device& device) { return name == family_name || name == device.name; });
}

ik_device& working(ik_device* device) {
  if (not_null(device, "the device")->info.usable == 0)
    throw Failure(IK_ERROR_NO_DEVICE, format("$ was rejected: $", device->name, device->reason));
  device->space->require_reachable();
  return *device;
}

ik_device& default_device() {
  ik_device* device = chosen_default.load(std::memory_order_acquire);
  if (device != nullptr && device->space->is_reachable()) return *device;
  device = &named_or_best(opens);
  chosen_default.store(device, std::memory_order_release);
  return *device;
}

ik_device& preferred_device() { return named_or_best(may_open); }

void forget_default_device() { chosen_default = nullptr; }

}  // namespace isokern::runtime

// A back end takes hold of its hardware at the first use, and an allocation is one that every GPU has.
ik_device::Trial::Trial(const ik_device& device) : info(device.info) {
  std::uint64_t address = 0;
  opened = device.backend->allocate(device.handle, 1, &address) == IK_OK &&
           device.backend->release(device.handle, address) == IK_OK;
  if (!opened) reason = std::string("passed over as the default: ") + ik_last_error();
  info.reason = reason.c_str();
}
