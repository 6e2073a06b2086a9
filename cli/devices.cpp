#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "isokern/device.hpp"

namespace isokern::cli {
namespace {

void print_json(const std::vector<Device>& devices, const Device* chosen) {
  auto list = nlohmann::ordered_json::array();
  for (const Device& device : devices) {
    list.push_back({{"name", device.name()},
                    {"backend", device.backend()},
                    {"description", device.description()},
                    {"usable", device.usable()},
                    {"default", chosen != nullptr && device == *chosen},
                    {"gpu", device.is_gpu()},
                    {"same_bits", device.same_bits()},
                    {"memory_bytes", device.memory_bytes()},
                    {"group_items", device.most_group_items()},
                    {"shared_bytes", device.most_shared_bytes()},
                    {"reason", device.reason()}});
  }
  const nlohmann::ordered_json document{{"version", ik_version()}, {"devices", list}};
  std::cout << document.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) << '\n';
}

void print_table(const std::vector<Device>& devices, const Device* chosen) {
  for (const Device& device : devices) {
    const char* state = !device.usable()                         ? "rejected"
                        : chosen != nullptr && device == *chosen ? "default"
                                                                 : "usable";
    std::string details = device.description();
    if (device.memory_bytes() != 0) details += ", " + std::to_string(device.memory_bytes() >> 20) + " MiB";
    if (device.usable() && !device.same_bits()) details += "; does not keep the same-bits promise";
    if (!device.reason().empty()) details += (details.empty() ? "" : "; ") + device.reason();
    std::cout << std::left << std::setw(9) << device.name() << std::setw(10) << state << details << '\n';
  }
}

// A bad value would fail every launch, though the devices are usable. Not ISOKERN_TRACE, whose file this
// would empty.
void check_environment() {
  for (const char* name : {"ISOKERN_THREADS", "ISOKERN_CHECK"}) {
    if (const char* value = std::getenv(name)) configure(name, value);
  }
}

}  // namespace

void list_devices(bool as_json) {
  const auto print = as_json ? print_json : print_table;
  const std::vector<Device> found = all_devices();
  try {
    const Device chosen = detail::preferred_device();
    print(found, &chosen);
  } catch (const Error&) {
    // ISOKERN_DEVICE names one that is absent, and the list is what explains that.
    print(found, nullptr);
    throw;
  }
  check_environment();
}

}  // namespace isokern::cli
