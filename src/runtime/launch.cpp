#include "runtime/launch.hpp"

#include <algorithm>
#include <cstring>

#include "platform/failure.hpp"
#include "platform/text.hpp"
#include "runtime/address_arguments.hpp"
#include "runtime/snapshot.hpp"

namespace isokern::runtime {
namespace {

// An array that the kernel's code reads or writes. The others are left where they are.
struct Use {
  const ik_array* array;
  std::uint32_t parameter;
  bool writes;

  Storage* storage() const { return array->storage.get(); }
};

// Takes the locks in order of address, so that launches on several threads cannot deadlock.
class LockedArrays {
 public:
  explicit LockedArrays(std::span<Use> uses) : uses_(uses) {
    std::ranges::sort(uses, std::less(), &Use::storage);
    for_each_mutex([](std::mutex& mutex) { mutex.lock(); });
  }
  LockedArrays(const LockedArrays&) = delete;
  LockedArrays& operator=(const LockedArrays&) = delete;
  ~LockedArrays() {
    for_each_mutex([](std::mutex& mutex) { mutex.unlock(); });
  }

 private:
  template <class Visit>
  void for_each_mutex(Visit visit) {
    for (std::size_t i = 0; i < uses_.size(); ++i) {
      if (i == 0 || uses_[i].storage() != uses_[i - 1].storage()) visit(uses_[i].storage()->mutex);
    }
  }

  std::span<Use> uses_;
};

// As the user counts them: among the arrays, since a front end may add parameters of its own.
std::string array_name(const ik_kernel& kernel, std::size_t parameter) {
  const auto is_array = [](const ik_parameter_info& info) { return info.parameter.type == IK_PTR_GLOBAL; };
  return format("array argument $",
                std::ranges::count_if(std::span(kernel.parameters).first(parameter + 1), is_array));
}

bool is_address(const ik_argument& argument) {
  return argument.array == nullptr && argument.size == IK_ARGUMENT_IS_ADDRESS;
}

void check_argument(const ik_kernel& kernel, std::size_t i, const ik_argument& argument) {
  const ik_parameter& parameter = kernel.parameters[i].parameter;
  if (parameter.type != IK_PTR_GLOBAL) {
    if (argument.array == nullptr && argument.bytes != nullptr && argument.size == parameter.size) return;
    throw Failure(IK_ERROR_ARGUMENT, format("argument $ must be a value of $ bytes", i + 1, parameter.size));
  }
  if (is_address(argument)) {
    const bool is_used = kernel.parameters[i].reads != 0 || kernel.parameters[i].writes != 0;
    if (!is_used || (address_of(argument.bytes) & (parameter.alignment - 1)) == 0) return;
    throw Failure(IK_ERROR_ARGUMENT,
                  format("argument $ is not aligned to $ bytes", i + 1, parameter.alignment));
  }
  if (argument.array == nullptr)
    throw Failure(IK_ERROR_ARGUMENT, array_name(kernel, i) + " is missing, or has been moved from");
  if (((argument.array->storage->outside_address() + argument.array->offset) & (parameter.alignment - 1)) !=
      0) {
    throw Failure(IK_ERROR_ARGUMENT,
                  format("$ is not aligned to $ bytes", array_name(kernel, i), parameter.alignment));
  }
}

// The host sees the CPU's writes and not a GPU's, so both are refused, and a program behaves alike on each.
void check_guards(const ik_kernel& kernel, const Use& use) {
  const Storage& storage = *use.storage();
  if (storage.write_guards == 0 && (!use.writes || storage.read_guards == 0)) return;
  throw Failure(IK_ERROR_ARRAY_IN_USE,
                format("it $ $, on which the host still holds a $ guard; let the guard go out of scope first",
                       use.writes ? "writes" : "reads", array_name(kernel, use.parameter),
                       storage.write_guards != 0 ? "write()" : "read()"));
}

bool are_disjoint(const ik_kernel& kernel, std::span<const Use> uses) {
  bool disjoint = true;
  for (std::size_t i = 0; i < uses.size(); ++i) {
    for (const Use& other : uses.first(i)) {
      const Use& use = uses[i];
      const std::uint64_t wrapped = use.storage()->outside_address(),
                          other_wrapped = other.storage()->outside_address();
      const bool shared = use.storage() == other.storage();
      if (!(use.writes || other.writes) || !(shared || (wrapped != 0 && other_wrapped != 0))) continue;
      // Separate wrappers would be separate copies on a GPU, whose write-backs cover each other.
      const std::uint64_t start = shared ? use.array->offset : wrapped,
                          other_start = shared ? other.array->offset : other_wrapped;
      const std::uint64_t size = shared ? use.array->size : use.storage()->size(),
                          other_size = shared ? other.array->size : other.storage()->size();
      if (start + size <= other_start || other_start + other_size <= start) continue;
      if (!shared) {
        throw Failure(IK_ERROR_ARGUMENT,
                      format("$ and $ wrap the same memory; wrap it once, and pass slices",
                             array_name(kernel, std::min(use.parameter, other.parameter)),
                             array_name(kernel, std::max(use.parameter, other.parameter))));
      }
      disjoint = false;
    }
  }
  return disjoint;
}

}  // namespace

void launch(ik_kernel& kernel, const ik_device& device, const ik_grid& grid,
            std::span<const ik_argument> arguments) {
  device.space->require_reachable();
  ik_queue& queue = grid.queue != nullptr ? *grid.queue : device.queues->default_queue();
  if (&queue.device != &device) throw Failure(IK_ERROR_ARGUMENT, "the queue belongs to " + queue.device.name);
  if (arguments.size() != kernel.parameters.size()) {
    throw Failure(IK_ERROR_ARGUMENT, format("it takes $ arguments, and was given $", kernel.parameters.size(),
                                            arguments.size()));
  }

  // Neither is cleared whole: that would cost as much as the rest of a launch.
  alignas(16) std::array<char, ir::limits::parameter_bytes> block;
  std::array<Use, ir::limits::parameter_bytes / 8> all_uses;
  std::memset(block.data(), 0, kernel.layout.size);
  std::size_t use_count = 0;
  AddressArguments addresses(queue);
  for (std::uint32_t i = 0; i < arguments.size(); ++i) {
    const ik_argument& argument = arguments[i];
    const ik_parameter_info& info = kernel.parameters[i];
    check_argument(kernel, i, argument);
    const bool is_used = info.reads != 0 || info.writes != 0;
    if (is_address(argument)) {
      if (is_used)
        addresses.add(i, address_of(argument.bytes), info.writes != 0, &block[kernel.layout.offsets[i]]);
    } else if (argument.array == nullptr) {
      std::memcpy(&block[kernel.layout.offsets[i]], argument.bytes, argument.size);
    } else if (is_used && argument.array->size != 0) {
      all_uses[use_count++] = {argument.array, i, info.writes != 0};
    }
  }
  const std::span uses(all_uses.data(), use_count);

  ik_backend_launch request{.grid = {},
                            .parameters = block.data(),
                            .parameters_size = kernel.layout.size,
                            .largest_array = 0,
                            .disjoint = 0,
                            .group = {},
                            .shared_bytes = grid.group[0] != 0 ? grid.shared_bytes : 0,
                            .queue = queue.handle};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    request.grid[axis] = axis < grid.rank ? grid.size[axis] : 1;
    if (request.grid[axis] == 0) return;
    if (kernel.needs.groups) request.group[axis] = axis < grid.rank ? grid.group[axis] : 1;
  }
  void* const loaded = kernel.on(device);
  const bool is_timed = is_timeline_on();

  for (const Use& use : uses) {
    if (use.writes) Snapshot::detach_all(*use.array);
  }
  const LockedArrays locked(uses);
  request.disjoint = are_disjoint(kernel, uses) ? 1 : 0;
  for (const Use& use : uses) check_guards(kernel, use);
  for (const Use& use : uses) {
    // Even an array that is only written must be valid, as the kernel may not write all of it.
    const std::uint64_t address =
        use.storage()->make_valid(*device.space, {"for kernel ", kernel.name}, false, &queue) +
        use.array->offset;
    std::memcpy(&block[kernel.layout.offsets[use.parameter]], &address, sizeof address);
    request.largest_array = std::max(request.largest_array, use.array->size);
  }
  if (device.queues->are_several()) {
    for (const Use& use : uses) use.storage()->pending_in(*device.space).order(queue, use.writes);
  }
  addresses.before_launch(request);
  std::optional<TimedLaunch> timed;
  if (is_timed)
    timed.emplace(TimelineEvent{
        "launch", kernel.name, device.name, {}, request.grid[0] * request.grid[1] * request.grid[2]});
  if (const ik_status status = device.backend->launch(loaded, &request); status != IK_OK) {
    for (const Use& use : uses) {
      if (use.writes) use.storage()->note_failed_write(*device.space);
    }
    rethrow(status);
  }
  for (const Use& use : uses) {
    if (use.writes) use.storage()->note_write(*device.space);
  }
  if (device.queues->are_several()) {
    const std::uint64_t mark = queue.mark();
    for (const Use& use : uses) use.storage()->pending_in(*device.space).note(queue, mark, use.writes);
  }
  for (const Use& use : uses) use.storage()->update_shared_buffer();
  if (timed) {
    rethrow(ik_queue_synchronize(&queue));
    timed->finish();
  }
  addresses.after_launch();
}

}  // namespace isokern::runtime
