// Finds devices and chooses among them. A driver starts only when a name or the default choice leads to it.
#pragma once

#include <string>
#include <vector>

#include "platform/lazy.hpp"
#include "runtime/memory_space.hpp"

struct ik_device {
  // Whether a GPU opened when it was wanted as the default. One that did not can still be asked for by name,
  // since it may only have been busy.
  struct Trial {
    explicit Trial(const ik_device& device);

    bool opened = false;
    std::string reason;
    ik_device_info info;  // a copy with that reason, because other threads may be reading the original
  };

  std::string name, reason;
  ik_device_info info{};
  const ik_backend* backend = nullptr;
  void* handle = nullptr;
  isokern::runtime::MemorySpace* space = nullptr;
  isokern::runtime::Queues* queues = nullptr;
  isokern::Lazy<Trial> trial;
};

namespace isokern::runtime {

// Throws, naming the back ends that there are.
const ik_backend& find_backend(std::string_view name);

bool have_searched_for_plugins();

// In order of preference, with the rejected ones.
std::vector<ik_device*> all_devices();
// Only those whose driver has already started.
std::vector<ik_device*> started_devices();

// Throws, with the reason, unless this process can use it.
ik_device& working(ik_device* device);

// These throw, with the reason, unless they find a usable device.
ik_device& find_device(std::string_view name);
ik_device& default_device();
// What default_device would try first. It opens no GPU.
ik_device& preferred_device();
// Call it when ISOKERN_DEVICE has changed.
void forget_default_device();

// What ik_queue_choose has set for this thread, or null.
inline thread_local ik_queue* chosen_queue = nullptr;
// Where this thread's work goes if it names no device.
inline ik_device& current_device() {
  return chosen_queue != nullptr ? chosen_queue->device : default_device();
}

}  // namespace isokern::runtime
