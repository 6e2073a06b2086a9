#include <array>
#include <sstream>

#include "platform/failure.hpp"
#include "platform/process.hpp"
#include "platform/shared_library.hpp"
#include "platform/text.hpp"
#include "platform/windows/system.hpp"

namespace isokern::platform {
namespace {

namespace fs = std::filesystem;

std::string describe(DWORD error) {
  std::array<wchar_t, 512> text{};
  const DWORD size = FormatMessageW(
      FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK, nullptr,
      error, 0, text.data(), text.size(), nullptr);
  const std::string words = narrow({text.data(), size});
  return format("$ (error $)", words.substr(0, words.find_last_not_of(" .\r\n") + 1), error);
}

// Neither it nor what it needs is looked for in the current folder, and a failure opens no dialog.
HMODULE load(fs::path file, DWORD& error) {
  DWORD mode = 0;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
  const HMODULE library = LoadLibraryExW(
      file.make_preferred().c_str(), nullptr,
      LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | (file.is_absolute() ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR : 0));
  if (error == ERROR_MOD_NOT_FOUND) error = GetLastError();
  SetThreadErrorMode(mode, nullptr);
  return library;
}

}  // namespace

void* SharedLibrary::open(const std::string& name) {
  const fs::path file = path_from_utf8(name);
  DWORD error = ERROR_MOD_NOT_FOUND;
  if (const HMODULE library = load(file.has_parent_path() ? fs::absolute(file) : file, error)) return library;
  std::istringstream folders(file.has_parent_path() ? "" : environment_variable("PATH").value_or(""));
  for (std::string entry; std::getline(folders, entry, path_list_separator);) {
    const fs::path folder = path_from_utf8(entry);
    if (const HMODULE library = folder.is_absolute() ? load(folder / file, error) : nullptr) return library;
  }
  throw Failure(IK_ERROR_NO_DEVICE, format("$: $", name, describe(error)));
}

void* SharedLibrary::find(const char* symbol) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), symbol));
}

std::string plugin_extension() { return ".dll"; }
std::string cuda_driver_name() { return "nvcuda.dll"; }
std::string opencl_loader_name() { return "OpenCL.dll"; }
std::vector<std::string> llvm_library_names(int /*version*/) { return {}; }

}  // namespace isokern::platform
