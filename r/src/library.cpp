// Devices, settings and counters.
#include "library.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include "isokern/c/print.h"
#include "r_thread.hpp"

using namespace isokern::r;

ik_type isokern::r::type_named(std::string_view name) {
  static constexpr std::array<std::string_view, 14> names{"void", "bool", "i8",  "u8",        "i16",
                                                          "u16",  "i32",  "u32", "i64",       "u64",
                                                          "f32",  "f64",  "ptr", "ptr.global"};
  const auto index = std::ranges::find(names, name) - names.begin();
  if (index == std::ssize(names)) cpp11::stop("there is no type \"%s\"", std::string(name).c_str());
  return static_cast<ik_type>(index);
}

std::size_t isokern::r::size_of(ik_type type) {
  return type <= IK_U8 ? 1 : type <= IK_U16 ? 2 : type <= IK_U32 || type == IK_F32 ? 4 : 8;
}

namespace {

cpp11::writable::list described(const ik_device* device) {
  using namespace cpp11::literals;
  const ik_device_info& info = *ik_device_describe(device);
  const auto text = [](const char* given) { return cpp11::writable::strings{utf8(given)}; };
  return {"name"_nm = text(info.name),          "description"_nm = text(info.description),
          "usable"_nm = info.usable != 0,       "gpu"_nm = info.is_gpu != 0,
          "same_bits"_nm = info.same_bits != 0, "reason"_nm = text(info.reason)};
}

}  // namespace

[[cpp11::register]] void configure_library(std::string name, cpp11::strings value) {
  check(ik_configure(name.c_str(), value.size() == 0 ? nullptr : std::string(value[0]).c_str()));
}

[[cpp11::register]] cpp11::list describe_devices() {
  cpp11::writable::list all;
  for (ik_device* device = nullptr;;) {
    check(ik_device_at(all.size(), &device));
    if (device == nullptr) return all;
    all.push_back(described(device));
  }
}

// The default one, if the name is empty.
[[cpp11::register]] cpp11::list describe_device(std::string name) {
  ik_device* device = nullptr;
  check(name.empty() ? ik_device_default(&device) : ik_device_find(name.c_str(), &device));
  return described(device);
}

// In the order of ik_counter.
[[cpp11::register]] cpp11::doubles read_counters() {
  cpp11::writable::doubles counts;
  for (int counter = IK_COUNT_UPLOADS; counter <= IK_COUNT_CACHE_HITS; ++counter)
    counts.push_back(static_cast<double>(ik_count(static_cast<ik_counter>(counter))));
  return counts;
}

[[cpp11::init]] void send_output_to_r(DllInfo* dll) {
  static_cast<void>(dll);
  ik_set_print_sink(
      [](void*, const char* bytes, size_t size) {
        if (is_on_r_thread()) return Rprintf("%.*s", static_cast<int>(size), bytes);
        static_cast<void>(std::fwrite(bytes, 1, size, stdout));
        static_cast<void>(std::fflush(stdout));
      },
      nullptr);
}
