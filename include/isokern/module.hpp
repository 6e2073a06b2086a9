#pragma once

#include <filesystem>
#include <string_view>

#include "isokern/array.hpp"
#include "isokern/lang/kernel_source.hpp"
#include "isokern/lang/print.hpp"
#include "isokern/lang/variable.hpp"

namespace isokern {

// Kernels in their stored, portable form: the text of an .ikm file.
class Module {
 public:
  explicit Module(detail::ModuleHandle handle) : handle_(std::move(handle)) {}

  // Several kernels in one module, so that they share its variables.
  static Module trace(const std::vector<KernelSource>& kernels) {
    return Module(detail::build_module([&] {
      for (const KernelSource& kernel : kernels) kernel.add_to_module_in_progress();
    }));
  }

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

  // Shares the elements that this object's kernels use. So do the object's copies; a new load has its own.
  template <class T>
  Array<T> variable(const std::string& name, const ik_position& position = detail::here()) const {
    ik_module_variable found{};
    ik_array* shared = nullptr;
    detail::check(ik_module_find_variable(handle(), name.c_str(), &found, &shared));
    Array<T> array = Array<T>::view_of_handle(shared, found.length);
    bool same_element = found.element == detail::element_type<T>();
    // CUDA C++ does not record whether a variable is signed.
    if constexpr (std::is_unsigned_v<T> && !std::is_same_v<T, bool>)
      same_element = same_element || found.element == detail::element_type<std::make_signed_t<T>>();
    if (!same_element || found.element_size != sizeof(T) || found.alignment != alignof(T))
      detail::reject(position, "the variable \"" + name + "\" has elements of another type");
    return array;
  }

  const ik_module* handle() const { return handle_.get(); }

 private:
  static std::string utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
  }

  detail::ModuleHandle handle_;
};

namespace detail {

inline std::shared_ptr<ik_kernel> create_kernel(const Module& module, const std::string& name) {
  ik_kernel* kernel = nullptr;
  check(ik_kernel_create(module.handle(), name.c_str(), &kernel));
  return {kernel, ik_kernel_release};
}

}  // namespace detail

}  // namespace isokern
