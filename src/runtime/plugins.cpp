#include "runtime/plugins.hpp"

#include <algorithm>
#include <cstring>
#include <set>
#include <sstream>

#include "backends/backends.hpp"
#include "platform/failure.hpp"
#include "platform/files.hpp"
#include "platform/shared_library.hpp"
#include "platform/text.hpp"
#include "runtime/settings.hpp"

namespace isokern::runtime {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t shortest_table = offsetof(ik_backend, show) + sizeof(ik_backend::show);

[[noreturn]] void refuse(const std::string& reason) { throw Failure(IK_ERROR_NO_DEVICE, reason); }

template <class... Members>
bool all_or_none(Members... members) {
  return ((members != nullptr) && ...) || ((members == nullptr) && ...);
}

void check_members(const ik_backend& table) {
  const auto require = [](auto member, const char* name) {
    if (member == nullptr) refuse(format("its table lacks $", name));
  };
  require(table.name, "name");
  require(table.attach, "attach");
  require(table.count_devices, "count_devices");
  require(table.open_device, "open_device");
  require(table.load_kernel, "load_kernel");
  require(table.unload_kernel, "unload_kernel");
  require(table.launch, "launch");
  require(table.show, "show");
  if (!all_or_none(table.allocate, table.release, table.zero, table.upload, table.download))
    refuse("its table has only some of the members for memory");
  if (!all_or_none(table.create_queue, table.finish_queue, table.zero_in, table.upload_in, table.download_in,
                   table.create_event, table.record_event, table.wait_in, table.finish_event,
                   table.query_event, table.time_events))
    refuse("its table has only some of the members for queues");
  if (!all_or_none(table.allocate_mapped, table.map, table.release_mapped))
    refuse("its table has only some of the members for mapped memory");
  if (!all_or_none(table.borrow_queue, table.lend_queue, table.check_memory, table.finish_all) ||
      (table.borrow_queue != nullptr && table.create_queue == nullptr))
    refuse("its table has only some of the members for sharing streams");
  if (table.create_queue != nullptr && table.allocate == nullptr)
    refuse("it has queues, but no memory of its own");
  const std::string_view name = table.name;
  if (name.empty() || name == "gpu" || name.find(':') != std::string_view::npos)
    refuse(format("a back end cannot be named \"$\"", name));
}

ik_backend load(const fs::path& file) {
  decltype(&ik_plugin) entry = nullptr;
  platform::SharedLibrary(platform::utf8_of(file)).require(entry, "ik_plugin");
  const ik_backend* given = entry();
  if (given == nullptr) refuse("it gives no table");
  if (given->version != IK_PLUGIN_VERSION)
    refuse(format("it is of version $, and this library takes version $", given->version, IK_PLUGIN_VERSION));
  if (given->size < shortest_table)
    refuse(format("its table has $ bytes, and needs at least $", given->size, shortest_table));
  ik_backend table{};
  std::memcpy(&table, given, std::min<std::size_t>(given->size, sizeof table));
  check_members(table);
  return table;
}

// In order of name, so that the choice does not depend on the file system.
std::set<fs::path> libraries_in(const fs::path& folder) {
  if (!folder.is_absolute()) refuse("it is not an absolute path");
  std::error_code error;
  const fs::directory_iterator entries(folder, error);
  if (error) refuse(error.message());
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : entries) {
    if (entry.path().extension() == platform::plugin_extension()) files.insert(entry.path());
  }
  return files;
}

}  // namespace

Backends find_backends() {
  Backends found;
#ifdef ISOKERN_WITH_CUDA
  found.tables.push_back(backends::cuda_table());
#endif
#ifdef ISOKERN_WITH_OPENCL
  found.tables.push_back(backends::opencl_table());
#endif
#ifdef ISOKERN_WITH_CPU
  found.tables.push_back(backends::cpu_table());
#endif
#ifdef ISOKERN_WITH_INTERP
  found.tables.push_back(backends::interp_table());
#endif

  std::set<std::string> loaded;
  const auto add = [&](const fs::path& file) {
    const ik_backend table = load(file);
    if (!loaded.insert(table.name).second) return;  // as in PATH, the first wins
    const auto built_in = std::ranges::find_if(
        found.tables, [&](const ik_backend& other) { return std::strcmp(other.name, table.name) == 0; });
    (built_in != found.tables.end() ? *built_in : found.tables.emplace_back()) = table;
  };
  const auto reject = [&](const std::string& what) {
    found.rejected.push_back({"plugin", format("$: $", what, ik_last_error())});
  };

  const std::optional<std::string> path = setting("ISOKERN_PLUGIN_PATH");
  std::istringstream folders(path ? *path + platform::path_list_separator : "");
  for (std::string folder; std::getline(folders, folder, platform::path_list_separator);) {
    std::set<fs::path> files;
    if (catching([&] { files = libraries_in(platform::path_from_utf8(folder)); }) != IK_OK)
      reject(format("\"$\" in ISOKERN_PLUGIN_PATH is ignored", folder));
    for (const fs::path& file : files) {
      if (catching([&] { add(file); }) != IK_OK) reject(platform::utf8_of(file) + " is no usable plugin");
    }
  }
  return found;
}

}  // namespace isokern::runtime
