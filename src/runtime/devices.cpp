#include "runtime/devices.hpp"

#include <algorithm>
#include <list>

#include "backends/backends.hpp"
#include "platform/failure.hpp"
#include "platform/lazy.hpp"
#include "platform/process.hpp"
#include "platform/text.hpp"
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
      opened.push_back({.name = backend_.name, .reason = ik_last_error(), .backend = &backend_});
      count = 0;
    }
    for (std::uint32_t ordinal = 0; ordinal < count; ++ordinal) open(opened.emplace_back(), ordinal);
    for (ik_device& device : opened) {
      device.info.name = device.name.c_str();
      device.info.backend = device.backend->name;
      device.info.reason = device.reason.c_str();
      if (device.info.description == nullptr) device.info.description = "";
    }
    if (has_own_memory()) platform::note_exit_before_current_handlers();
    return opened;
  }

  void open(ik_device& device, std::uint32_t ordinal) {
    device.name = has_own_memory() ? format("$:$", backend_.name, ordinal) : backend_.name;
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
    device.space =
        has_own_memory() ? &spaces_.emplace_back(device.name, backend_, device.handle) : &MemorySpace::host();
  }

  const ik_backend& backend_;
  const ik_backend* substitute_;
  std::list<MemorySpace> spaces_;
  Lazy<std::list<ik_device>> devices_;
};

struct Families {
  std::array<Family, 3> all{Family(backends::cuda_table()),
                            Family(backends::cpu_table(), &backends::interp_table()),
                            Family(backends::interp_table())};
};

auto& families() { return immortal<Families>().all; }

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
  throw Failure(IK_ERROR_NO_DEVICE, format("$ is not available ($)", what, reasons));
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
  return started_devices();
}

std::vector<ik_device*> started_devices() {
  std::vector<ik_device*> found;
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
                  format("there is no device \"$\"; the names are gpu, $, and numbered ones such as cuda:1",
                         name, backend_names()));
  }
  return first_usable(what, is_named,
                      [&](const ik_device& device) { return name == family_name || name == device.name; });
}

ik_device& default_device() {
  ik_device* device = chosen_default.load(std::memory_order_acquire);
  if (device != nullptr && device->space->is_reachable()) return *device;
  const std::optional<std::string> name = setting("ISOKERN_DEVICE");
  device = name ? &find_device(*name)
                : &first_usable(
                      "a device", [](const Family&) { return true; },
                      [](const ik_device& found) { return found.info.same_bits != 0; });
  chosen_default.store(device, std::memory_order_release);
  return *device;
}

void forget_default_device() { chosen_default = nullptr; }

}  // namespace isokern::runtime
