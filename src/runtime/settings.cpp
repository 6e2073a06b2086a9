#include "runtime/settings.hpp"

#include <map>
#include <utility>

#include "platform/failure.hpp"
#include "platform/fork_safe_mutex.hpp"
#include "platform/process.hpp"
#include "platform/text.hpp"

namespace isokern::runtime {
namespace {

struct Overrides {
  platform::ForkSafeMutex mutex;
  std::map<std::string, std::optional<std::string>> values{
      {"ISOKERN_CACHE_DIR", {}}, {"ISOKERN_CHECK", {}},   {"ISOKERN_CPU_LEVEL", {}},
      {"ISOKERN_DEVICE", {}},    {"ISOKERN_LIBLLVM", {}}, {"ISOKERN_PLUGIN_PATH", {}},
      {"ISOKERN_THREADS", {}},   {"ISOKERN_TRACE", {}}};
};

}  // namespace

std::optional<std::string> setting(const char* name) {
  auto& overrides = immortal<Overrides>();
  const std::lock_guard lock(overrides.mutex);
  const auto found = overrides.values.find(name);
  return found != overrides.values.end() && found->second ? found->second
                                                          : platform::environment_variable(name);
}

std::optional<std::string> override_setting(const std::string& name,
                                            const std::optional<std::string>& value) {
  auto& overrides = immortal<Overrides>();
  const std::lock_guard lock(overrides.mutex);
  const auto found = overrides.values.find(name);
  if (found == overrides.values.end()) {
    throw Failure(IK_ERROR_ARGUMENT,
                  format("there is no setting \"$\"; the settings are $", name,
                         join(overrides.values, ", ", [](const auto& entry) { return entry.first; })));
  }
  return std::exchange(found->second, value);
}

}  // namespace isokern::runtime
