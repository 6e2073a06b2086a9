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

void require_setting(const std::string& name) {
  const auto& values = immortal<Overrides>().values;  // whose names never change
  if (values.contains(name)) return;
  throw Failure(IK_ERROR_ARGUMENT, format("there is no setting \"$\"; the settings are $", name,
                                          join(values, ", ", [](const auto& entry) { return entry.first; })));
}

std::optional<std::string> override_setting(const std::string& name,
                                            const std::optional<std::string>& value) {
  require_setting(name);
  auto& overrides = immortal<Overrides>();
  const std::lock_guard lock(overrides.mutex);
  return std::exchange(overrides.values.at(name), value);
}

}  // namespace isokern::runtime
