#include "runtime/clone.hpp"

#include <algorithm>
#include <cstring>

#include "isokern/lang/trace.hpp"
#include "platform/failure.hpp"
#include "platform/lazy.hpp"
#include "runtime/launch.hpp"
#include "runtime/make_kernel.hpp"

namespace isokern::runtime {
namespace {

template <class Word>
struct Copier {
  Lazy<ik_kernel*> kernel;
};

template <class Word>
void copy_on(const ik_device& device, ik_array from, ik_array& to) {
  ik_kernel* const kernel = immortal<Copier<Word>>().kernel.get([] {
    auto body = [](const View<const Word>& in, const View<Word>& out) { out[index()] = in[index()]; };
    const auto module =
        detail::trace_kernel<View<const Word>, View<Word>>(body, "clone", IK_FLOAT_EXACT, detail::here());
    return make_kernel(*module, "clone").release();
  });
  const std::uint64_t count = from.size / sizeof(Word);
  const ik_argument length{nullptr, &count, sizeof count};
  const std::array<ik_argument, 4> arguments{{{&from, nullptr, 0}, length, {&to, nullptr, 0}, length}};
  launch(*kernel, device, {1, {count, 1, 1}, {}, 0, nullptr}, arguments);
}

}  // namespace

ik_array clone(const ik_array& array) {
  Storage& source = *array.storage;
  std::unique_lock lock(source.mutex);
  const MemorySpace* const holder = array.size == 0 ? nullptr : source.holder();
  const auto contents = holder == nullptr ? Storage::Contents::zeros : Storage::Contents::unspecified;
  ik_array copy{std::make_shared<Storage>(array.size, contents), 0, array.size};
  if (holder == nullptr) return copy;

  if (holder->is_host()) {
    const std::uint64_t from = source.make_valid(MemorySpace::host(), {"a clone"}) + array.offset;
    std::memcpy(host_pointer(copy.storage->make_valid(MemorySpace::host(), {}, true)), host_pointer(from),
                array.size);
    return copy;
  }
  lock.unlock();
  const std::vector<ik_device*> devices = started_devices();
  const ik_device& device = **std::ranges::find(devices, holder, &ik_device::space);
  const bool in_words = (source.outside_address() | array.offset | array.size) % 4 == 0;
  (in_words ? copy_on<std::uint32_t> : copy_on<std::uint8_t>)(device, array, copy);
  return copy;
}

}  // namespace isokern::runtime
