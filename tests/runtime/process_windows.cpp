#include <windows.h>

#include <bit>
#include <regex>

#include "runtime/process.hpp"

namespace fs = std::filesystem;

namespace {

std::wstring wide(const std::string& text) { return path_of(text).native(); }

std::wstring changed_environment(const Environment& changes) {
  std::wstring block;
  wchar_t* const present = GetEnvironmentStringsW();
  for (std::wstring_view entry = present; !entry.empty(); entry = entry.data() + entry.size() + 1) {
    if (!changes.contains(fs::path(entry.substr(0, entry.find('='))).string())) (block += entry) += L'\0';
  }
  FreeEnvironmentStringsW(present);
  for (const auto& [name, value] : changes) {
    if (value) (block += wide(name + "=" + *value)) += L'\0';
  }
  return block;
}

HANDLE create_inheritable(const std::string& path) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  return CreateFileW(wide(path).c_str(), GENERIC_WRITE,
                     FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited, CREATE_NEW, 0,
                     nullptr);
}

}  // namespace

// No test has a quotation mark in an argument, or ends one with a backslash.
Process::Process(std::vector<std::string> command, const Environment& changes) {
  std::wstring line, environment = changed_environment(changes);
  for (const std::string& word : command) line += L'"' + wide(word) + L"\" ";
  STARTUPINFOW start{};
  start.cb = sizeof start;
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdOutput = create_inheritable(streams_ / "output");
  start.hStdError = create_inheritable(streams_ / "errors");
  PROCESS_INFORMATION child{};
  BOOL started = FALSE;
  // Now and then Wine fails to start a program that is there.
  for (int attempt = 0; attempt < 3 && started == 0; ++attempt)
    started = CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_UNICODE_ENVIRONMENT,
                             environment.data(), nullptr, &start, &child);
  const DWORD error = GetLastError();
  for (void* handle : {start.hStdOutput, start.hStdError, child.hThread}) CloseHandle(handle);
  if (started == 0)
    throw std::runtime_error("cannot start " + command[0] + ": error " + std::to_string(error));
  id_ = reinterpret_cast<std::intptr_t>(child.hProcess);
}

Outcome Process::wait() const {
  void* const child = std::bit_cast<HANDLE>(id_);
  DWORD status = 0;
  WaitForSingleObject(child, INFINITE);
  GetExitCodeProcess(child, &status);
  CloseHandle(child);
  const auto lines_of = [&](const char* name) {
    return std::regex_replace(read_file(streams_ / name), std::regex("\r\n"), "\n");
  };
  return {static_cast<int>(status), lines_of("output"), lines_of("errors")};
}

fs::path this_program() {
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return path;
}

void set_variable(const std::string& name, const std::optional<std::string>& value) {
  _wputenv_s(wide(name).c_str(), wide(value.value_or("")).c_str());
}

void* find_in_library(const std::string& library, const char* symbol) {
  return reinterpret_cast<void*>(GetProcAddress(LoadLibraryW(wide(library).c_str()), symbol));
}

bool is_library_loaded(const std::string& library) {
  return GetModuleHandleW(wide(library).c_str()) != nullptr;
}
