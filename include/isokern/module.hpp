#pragma once

#include <filesystem>
#include <string_view>

#include "isokern/lang/trace.hpp"

namespace isokern {

// Kernels in their stored, portable form: the text of an .ikm file.
class Module {
 public:
  explicit Module(detail::ModuleHandle handle) : handle_(std::move(handle)) {}

  static Module load(const std::filesystem::path& path) {
    ik_module* module = nullptr;
    detail::check(ik_module_load(utf8(path).c_str(), &module));
    return Module({module, ik_module_release});
  }

  static Module parse(std::string_view text, const std::string& origin = "module") {
    ik_module* module = nullptr;
    detail::check(ik_module_parse(text.data(), text.size(), origin.c_str(), &module));
    return Module({module, ik_module_release});
  }

  void save(const std::filesystem::path& path) const {
    detail::check(ik_module_save(handle(), utf8(path).c_str()));
  }

  std::string text() const {
    std::string result;
    detail::check(ik_module_text(handle(), detail::append_to_string, &result));
    return result;
  }

  std::vector<std::string> kernel_names() const {
    std::vector<std::string> names;
    while (const char* name = ik_module_kernel_name(handle(), names.size())) names.emplace_back(name);
    return names;
  }

  const ik_module* handle() const { return handle_.get(); }

 private:
  static std::string utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
  }

  detail::ModuleHandle handle_;
};

}  // namespace isokern
