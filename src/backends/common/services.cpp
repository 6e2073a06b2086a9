#include "backends/common/services.hpp"

#include <algorithm>
#include <atomic>

#include "platform/failure.hpp"
#include "platform/text.hpp"

namespace isokern::backends {
namespace {
std::atomic<const ik_services*> attached{nullptr};
constexpr std::array<std::string_view, 3> level_names{"baseline", "avx2", "avx512"};
}  // namespace

void attach_services(const ik_services* table) { attached = table; }

const ik_services& services() {
  // A plugin has an ik_last_error of its own, to which the library's message must be brought.
  static const ik_services adapted = [] {
    ik_services table = *attached;
    table.parallel_for = [](std::uint64_t count, void (*run)(void*, std::uint64_t), void* context) {
      const ik_status status = attached.load()->parallel_for(count, run, context);
      return status == IK_OK ? status : record_failure(status, attached.load()->last_error());
    };
    return table;
  }();
  return adapted;
}

std::optional<std::string> setting(const char* name) {
  std::optional<std::string> value;
  services().setting(name, collect_text, &value);
  return value;
}

std::optional<std::string> load_from_cache(std::string_view key) {
  std::optional<std::string> entry;
  services().cache_load(key.data(), key.size(), collect_text, &entry);
  return entry;
}

std::string_view name_of(platform::VectorLevel level) { return level_names[static_cast<std::size_t>(level)]; }

platform::VectorLevel chosen_vector_level() {
  const std::string wanted = setting("ISOKERN_CPU_LEVEL").value_or("avx512");
  const auto index = std::ranges::find(level_names, wanted) - level_names.begin();
  if (index == std::ssize(level_names)) {
    throw Failure(IK_ERROR_ARGUMENT,
                  format("ISOKERN_CPU_LEVEL is \"$\"; it must be baseline, avx2 or avx512", wanted));
  }
  return std::min(static_cast<platform::VectorLevel>(index), platform::vector_level());
}

}  // namespace isokern::backends
